"""Runs as the window drives them: computed on a thread, then played back."""
