"""The Fixing lens."""
