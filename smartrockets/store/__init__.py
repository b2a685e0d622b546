"""What is kept on disk: runs, autosaves, progress, preferences and tables."""
