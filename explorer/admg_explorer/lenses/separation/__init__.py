"""The Separation lens."""
