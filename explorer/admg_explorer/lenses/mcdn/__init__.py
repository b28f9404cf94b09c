"""The MCDN lens."""
