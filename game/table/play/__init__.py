"""The lobby, and the course of a game."""
