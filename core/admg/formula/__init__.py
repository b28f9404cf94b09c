"""Formulas: a frozen tree, and its printers."""
