"""Refusals. Each has its code in the protocol, and a text for a person to read."""


class Refusal(Exception):
    code: str


class BadOptions(Refusal):
    code = "bad_options"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class IllegalMove(Refusal):
    code = "illegal_move"
