from game.engine.errors import Refusal


class NotAllowed(Refusal):
    code = "not_allowed"


class Stale(Refusal):
    code = "stale"


class Replaced(Refusal):
    """An automatic reconnect found another tab in its seat."""

    code = "replaced"
