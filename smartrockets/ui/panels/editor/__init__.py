"""The panels of the level editor."""
