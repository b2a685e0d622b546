"""Two more problems for the same genetic algorithm. Each adds only its genes and its fitness."""
