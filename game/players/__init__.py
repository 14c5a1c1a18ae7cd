"""Which player a browser is, and all that changes who is who."""
