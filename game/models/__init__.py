from .players import Pass, Player
from .results import Appearance, GameResult, PlayedGame, PlayedRound, RoundResult
from .summary import StandingCount, Summary
from .tables import ChatLine, Place, SavedTable

__all__ = [
    "Appearance",
    "ChatLine",
    "GameResult",
    "Pass",
    "Place",
    "PlayedGame",
    "PlayedRound",
    "Player",
    "RoundResult",
    "SavedTable",
    "StandingCount",
    "Summary",
]
