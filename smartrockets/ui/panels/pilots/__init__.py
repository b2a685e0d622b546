"""The panels that show pilots."""
