"""The ways to find the tables on a sheet. Each goes from a grid to the ranges of its tables."""
