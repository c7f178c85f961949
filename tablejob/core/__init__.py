"""What every other package stands on: documents, grids, hashes and counts."""
