"""Operators, fitness and optimisers that users write themselves."""
