"""How long things take at a table, in seconds."""

ROBOT_SECONDS = {"slow": 2.4, "normal": 1.3, "fast": 0.5}
# These two are assumed, and serve only to say how long a game will be.
PERSON_SECONDS = 5
BETWEEN_ROUNDS_SECONDS = 15
