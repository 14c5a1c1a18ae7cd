"""Works out which player a browser is, and renames, merges and erases players."""
