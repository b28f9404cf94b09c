"""P-values: χ² corrected for small cells, and the bootstrap."""
