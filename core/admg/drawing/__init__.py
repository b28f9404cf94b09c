"""Where things go in a picture of a graph. Lengths are pixels at the page's natural zoom."""
