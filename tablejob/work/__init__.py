"""Work units: how inputs are grouped, read in a watched process and committed."""
