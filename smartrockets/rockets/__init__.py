"""Rockets: flight, fitness, the route, and runs of evolution."""
