"""How fast the leaderboard and a player's page answer on a large site. See docs/developers/performance.md."""
