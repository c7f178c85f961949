"""Tell genuine tables from layout."""
