"""Exercises: questions about the graph, which a student answers on the canvas."""
