"""A later release's migrations. With LATER set to `fails` or `dies`, the last does so."""
