"""How fast the leaderboard and a player's page answer on a large site. See docs/funtistics.md."""
