"""The Panel components, and how a visitor's messages reach the store."""
