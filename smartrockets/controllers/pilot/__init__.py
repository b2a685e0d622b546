"""Pilots: rockets that choose each gene as they fly, from what they sense."""
