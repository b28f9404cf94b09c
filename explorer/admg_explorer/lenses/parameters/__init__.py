"""The Parameters lens."""
