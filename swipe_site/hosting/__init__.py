"""What a host needs to run a site: the server, backups, sharing, Site check and monitoring."""
