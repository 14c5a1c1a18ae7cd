from .results import GameResult, PlayedGame, PlayedRound, RoundResult
from .stints import RoundBrowser, Stint
from .summary import StandingCount, Summary
from .tables import ChatLine, SavedTable, Sitter

__all__ = [
    "ChatLine",
    "GameResult",
    "PlayedGame",
    "PlayedRound",
    "RoundBrowser",
    "RoundResult",
    "SavedTable",
    "Sitter",
    "StandingCount",
    "Stint",
    "Summary",
]
