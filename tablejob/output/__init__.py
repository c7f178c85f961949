"""The output folder: its schemas, its files and its metrics."""
