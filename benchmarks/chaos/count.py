"""Funtistics and standings worked out from a ledger, with none of the server's code."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby, zip_longest

from .ledger import Frame, Ledger, Round


def _totals(rounds: Iterable[Round]) -> list[int]:
    totals: list[int] = []
    for each in rounds:
        start = int(sum(totals) / len(totals) + 0.5) if totals else 0
        totals = [total + points for total, points in zip_longest(totals, each.points, fillvalue=start)]
    return totals


def seats_in_finished_games(ledger: Ledger) -> list[int]:
    return [len(_totals(ledger.games[game_id].values())) for game_id in ledger.finished]


def figures(ledger: Ledger, seat: int, *, full_table: bool) -> Frame:
    rounds = [round for game in ledger.games.values() for round in game.values() if seat < len(round.points)]
    finished = (
        _totals(game.values()) for game_id, game in ledger.games.items() if game_id in ledger.finished
    )
    totals = [each for each in finished if seat < len(each)]
    wins = [each[seat] == min(each) for each in totals]
    streaks = [len(list(run)) * (1 if won else -1) for won, run in groupby(wins)]
    events = [
        event
        for round in rounds
        for move in round.moves
        for event in ledger.events[move]
        if event["seat"] == seat
    ]
    swipes = Counter(event["by"] for event in events if event["type"] == "swipe")
    piles = [event["count"] for event in events if event["type"] == "pick_up"]
    return {
        "games": len(wins),
        "wins": sum(wins),
        "win_rate": sum(wins) / len(wins) if wins else None,
        "streak": streaks[-1] if wins else None,
        "best_streak": max(0, *streaks) if wins else None,
        "best_winning_score": min((each[seat] for each in totals if each[seat] == min(each)), default=None),
        "rounds": len(rounds),
        "went_out": sum(round.out == seat for round in rounds),
        "ten_swipes": swipes["ten"] + swipes["wild"],
        "four_swipes": swipes["four"],
        "pick_ups": len(piles),
        "cards_picked_up": sum(piles),
        "points_per_round": sum(round.points[seat] for round in rounds) / len(rounds) if rounds else None,
        "full_tables": len(wins) * full_table,
        "full_table_wins": sum(wins) * full_table,
    }


def standing(figures: Frame) -> Frame:
    return {name: figures[name] for name in ("games", "wins", "points_per_round")}
