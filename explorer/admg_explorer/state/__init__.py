"""What the user has made and is asking: the document, the edits on it, the query, and undo."""
