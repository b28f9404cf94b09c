"""The Effect lens."""
