"""A quiet table beside a crowd of each costly kind of request."""
