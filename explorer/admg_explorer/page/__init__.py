"""The Panel components, each a view of the store."""
