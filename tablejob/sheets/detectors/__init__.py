"""The ways to find the tables on a sheet. Each goes from its planes to their ranges."""
