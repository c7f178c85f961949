"""The table that its author meant: records with named, typed fields."""
