"""What a graph says by its edges alone: ancestry, separation, projection and equivalence."""
