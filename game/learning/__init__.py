"""The lesson and Look back. Both feed the table on screen with views of a table that is not live."""
