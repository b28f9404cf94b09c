"""One visitor's session: a message goes in, and a scene comes out. It knows no host."""
