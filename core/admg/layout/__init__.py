"""Where vertices go on the canvas, and how edges run between them."""
