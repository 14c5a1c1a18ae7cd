"""What a kept table already holds of a score sheet that is being saved."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from django.core.signing import BadSignature, Signer

from game.score_keeper.sheet import add_up

from . import record, unfinished
from .models import KeptTable, UnfinishedSheet


class Save(NamedTuple):
    at: datetime
    is_finished: bool
    rounds: int
    totals: list[tuple[str, int]]
    """Each seat's name and total."""
    members: list[str]
    """By seat, with an empty string for a visitor."""


def ticket_for(key: str) -> str:
    """Lets the device that takes a sheet up save it as the same game."""
    return Signer(salt=__name__).sign(key)


def key_of(browser: str, given: Mapping[str, Any]) -> str:
    """Without a ticket, the key includes the browser's secret, so that no other can replace the game."""
    with suppress(BadSignature):
        return Signer(salt=__name__).unsign(given.get("ticket", ""))
    return hashlib.sha256(f"{browser} {given.get('sheet_id', '')}".encode()).hexdigest()[:32]


def with_key(table: KeptTable, key: str) -> list[Save]:
    """The latest first. There are two if the players went on after a game that was saved as over."""
    saves = [of_unfinished(each) for each in unfinished.at(table).filter(key=key)]
    for game, scores in record.with_scores(table, table.games.filter(key=key, real_cards=True)):
        totals, members = [(str(s), s.total) for s in scores], [s.member or "" for s in scores]
        saves.append(Save(game.played_at, True, len(game.sheet), totals, members))
    return saves


def of_unfinished(saved: UnfinishedSheet) -> Save:
    scores = add_up(unfinished.sheet_of(saved))
    totals = list(zip(scores.names, scores.totals, strict=True))
    members = [seat.member_id or "" for seat in saved.seats.all()]
    return Save(saved.saved_at, False, len(scores.rows), totals, members)


def stamp(saves: list[Save]) -> str:
    """Stands for what the player was shown, and so agreed to replace."""
    return hashlib.sha256(repr(saves).encode()).hexdigest()[:16] if saves else ""
