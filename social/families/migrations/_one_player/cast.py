"""The players and passes that the migration has found so far."""

import secrets
from collections import defaultdict
from collections.abc import Hashable, Iterable
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit


class Member(NamedTuple):
    player: str
    table: str
    name: str
    role: str
    """A former member is a visitor."""


def design_in(avatar: str) -> str:
    return parse_qs(urlsplit(avatar).query).get("design", [""])[0]


def browsers_in(keys: Iterable[str]) -> list[str]:
    """The old keys began with b for a browser, m for a member and u for an account."""
    return [key for key in keys if key.startswith("b")]


class Cast:
    def __init__(self, now: datetime) -> None:
        self.now = now
        self.players: dict[str, dict[str, Any]] = {}
        self.passes: dict[Hashable, dict[str, Any]] = {}
        self.members: dict[str, Member] = {}
        self.guests_on: dict[str, set[str]] = defaultdict(set)
        self._lent: set[tuple[str, str]] = set()
        self._known: dict[Hashable, str] = {}

    def new(self, name: str = "", design: str = "", user_id: int | None = None) -> str:
        player = secrets.token_hex(8)
        self.players[player] = {"guest_name": name, "guest_design": design, "user_id": user_id}
        return player

    def once(self, key: Hashable, name: str = "", design: str = "", user_id: int | None = None) -> str:
        if key not in self._known:
            self._known[key] = self.new(name, design, user_id)
        return self._known[key]

    def account(self, user_id: int) -> str:
        return self.once(user_id, user_id=user_id)

    def known_account(self, user_id: int) -> str | None:
        """None if it has been deleted."""
        return self._known.get(user_id)

    def has_account(self, player: str) -> bool:
        return self.players[player]["user_id"] is not None

    def guest(self, browsers: list[str], name: str, avatar: str, at: datetime) -> str:
        """Each name that a browser played under is one player.

        Rounds that several browsers could read get a player of their own, unless all but one still borrow the
        seat. So no browser loses a round, and none gains another's.
        """
        for owner in browsers:
            known = self._known.get((frozenset([owner]), name))
            if known and all(each == owner or (each, known) in self._lent for each in browsers):
                browsers = [owner]
                break
        player = self.once((frozenset(browsers), name), name, design_in(avatar))
        for browser in browsers:
            if self.give_pass(browser, player, at):
                self.players[player]["guest_design"] = design_in(avatar)
            self.guests_on[browser].add(player)
        return player

    def first_came_on(self, browser: str, member: Member) -> None:
        """That browser's guest of the same name is this member."""
        self._known.setdefault((frozenset([browser]), member.name), member.player)

    def give_pass(self, browser: str, player: str, at: datetime, table: str = "", **rest: Any) -> bool:
        """Says whether this is its latest use."""
        key = browser, player, table
        if key in self.passes and self.passes[key]["chosen_at"] >= at:
            return False
        self.passes[key] = {"device": browser, "player_id": player, "table": table, "chosen_at": at, **rest}
        return True

    def lend(self, browser: str, player: str, table: str, since: datetime) -> None:
        if (browser, player, table) not in self.passes:
            self.give_pass(browser, player, since, table, is_borrowed=True, made_at=since)
            self._lent.add((browser, player))

    def note_round_on(self, browser: str, player: str, table: str, ended_at: datetime) -> None:
        """Nobody noted when a seat was borrowed, so a loan dates from its first finished round."""
        held = self.passes.get((browser, player, table))
        if held and held.get("is_borrowed"):
            held["made_at"] = min(held["made_at"], ended_at)
