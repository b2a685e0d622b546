"""The parts of the mission screen."""
