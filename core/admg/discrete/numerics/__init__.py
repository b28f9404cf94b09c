"""Tables of numbers, linear algebra and the optimizer."""
