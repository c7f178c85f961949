"""Score and train what finds the tables of a sheet and the roles of their rows."""
