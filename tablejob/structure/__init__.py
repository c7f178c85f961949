"""What a table's rows and columns mean: roles, kind, names, types, labels, title and notes."""
