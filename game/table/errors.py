from game.engine.errors import Refusal

from .people import Farewell


class NotAllowed(Refusal):
    code = "not_allowed"


class Stale(Refusal):
    code = "stale"


class RateLimited(Refusal):
    code = "rate_limited"


class Nameless(Refusal):
    code = "bad_message"


class Dismissed(Refusal):
    """Raised when a join is answered with a farewell in place of the table."""

    code = "not_allowed"

    def __init__(self, farewell: Farewell) -> None:
        super().__init__(farewell)
        self.farewell: Farewell = farewell
