"""dagitty's text, old and new, and plain lines such as `a -> b`."""
