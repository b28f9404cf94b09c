"""Graphs in rows and columns: edge lists and adjacency matrices."""
