"""One sign-in for sister games, by OpenID Connect in both directions."""
