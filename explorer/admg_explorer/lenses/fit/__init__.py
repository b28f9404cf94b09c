"""The Fit lens."""
