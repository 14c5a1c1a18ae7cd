"""Site check, the page that the admin opens on: what it tries, the mail settings, and a backup to keep."""
