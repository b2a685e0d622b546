"""Runs, and all that scores and compares them."""
