"""Maximum-likelihood fits, what is read from them, and the search for better ones."""
