"""What can be taken away: figures, formulas, tables, scripts and files."""
