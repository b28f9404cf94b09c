"""R's syntax, and the graph notations of its packages."""
