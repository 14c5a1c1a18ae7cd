"""Reads and writes tables, chat and results. What is stored is always the true state of a table."""
