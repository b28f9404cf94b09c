"""The page and the `admg` command."""
