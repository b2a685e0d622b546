"""Editing levels: edits, handles, tools, undo and saving, with no window in sight."""
