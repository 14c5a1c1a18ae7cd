"""Backups that need no database tools, and that either kind of database can read."""
