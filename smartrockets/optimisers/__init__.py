"""How genomes improve: each optimiser is asked for a generation, and told how it flew."""
