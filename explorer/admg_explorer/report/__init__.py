"""What a lens may say: blocks of text and mathematics, and highlights on the canvas."""
