"""The ordinary model: Möbius blocks for districts, log-linear ones for the undirected part."""
