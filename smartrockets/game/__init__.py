"""The rules of the game: stars, advice, progress and runs in the background. It has no window."""
