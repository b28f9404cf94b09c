"""The nested model: its parameters, and its formulas and constraints in numbers."""
