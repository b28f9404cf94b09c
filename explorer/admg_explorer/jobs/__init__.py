"""Work that may be slow: how it is declared, what runs it, and the cache of its results."""
