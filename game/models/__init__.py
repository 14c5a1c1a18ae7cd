from .results import GameResult, PlayedGame, PlayedRound, RoundResult
from .summary import StandingCount, Summary
from .tables import ChatLine, SavedTable, Sitter

__all__ = [
    "ChatLine",
    "GameResult",
    "PlayedGame",
    "PlayedRound",
    "RoundResult",
    "SavedTable",
    "Sitter",
    "StandingCount",
    "Summary",
]
