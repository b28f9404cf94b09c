"""Mixed cumulative distribution networks: their structure, and their copula form."""
