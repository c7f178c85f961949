"""A written output as a corpus: read it, filter it, compare its tables, export it."""
