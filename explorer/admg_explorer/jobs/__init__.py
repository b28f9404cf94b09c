"""Work that may be slow, as functions that take `stop`, and the processes that run them."""
