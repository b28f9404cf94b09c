"""What the user has made, the edits on it, undo, and the link."""
