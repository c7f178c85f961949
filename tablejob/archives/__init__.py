"""From the bytes of an input to its documents: compression, records and HTTP bodies."""
