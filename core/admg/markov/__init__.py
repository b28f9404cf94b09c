"""Heads, partitions and comparisons in either Markov model, which `model=` chooses."""
