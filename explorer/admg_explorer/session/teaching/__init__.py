"""The gallery of examples, and the guided tour."""
