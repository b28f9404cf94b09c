"""The ordinary Markov model: heads and tails, the partition, the factorization and its size."""
