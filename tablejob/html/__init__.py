"""From the bytes of a page to its tables: charset, parse, rows, grid and context."""
