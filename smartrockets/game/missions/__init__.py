"""Playing a mission: placing pieces, launching them and watching the result."""
