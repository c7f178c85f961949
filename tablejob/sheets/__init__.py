"""Read workbooks, and find the tables on their sheets."""
