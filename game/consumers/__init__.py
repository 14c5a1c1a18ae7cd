"""The live side of a table: a PlayerConsumer for each socket, and a TableConsumer for each table that
has a socket in this process."""
