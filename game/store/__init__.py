"""The database, which is the only truth about a table."""
