"""Panels that show evolution at work, and the breeder's tools."""
