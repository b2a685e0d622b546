"""Screens turn input into intents, and place panels."""
