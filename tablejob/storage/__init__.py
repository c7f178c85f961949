"""Addresses, listings, and one way to read and write files, wherever they are."""
