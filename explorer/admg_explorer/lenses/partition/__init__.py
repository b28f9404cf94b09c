"""The Partition lens."""
