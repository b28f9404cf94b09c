"""From a file or a DataFrame to counts: tables, columns and levels."""
