"""Refusals. `code` is the kind, as the protocol names it, and `why` says what exactly was wrong."""

from wording import Problem


class Refusal(Problem):
    code: str


class BadOptions(Refusal):
    code = "bad_options"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class IllegalMove(Refusal):
    code = "illegal_move"
