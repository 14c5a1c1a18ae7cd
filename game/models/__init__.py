from .results import GameResult, PlayedGame, PlayedRound, RoundResult
from .summary import Summary
from .tables import ChatLine, SavedTable, Sitter

__all__ = ["ChatLine", "GameResult", "PlayedGame", "PlayedRound", "RoundResult", "SavedTable", "Sitter", "Summary"]
