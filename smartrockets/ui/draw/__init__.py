"""Putting marks and text on the screen."""
