"""Text on its way in and out: decoding it, splitting it, and making it safe."""
