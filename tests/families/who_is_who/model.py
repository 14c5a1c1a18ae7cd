"""Who is who, worked out with none of the site's code. Players are known only by their ids.

It does not decide who sits where. It is told who held each seat when a round ended.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

FORMER = "A former player"
EVERYWHERE = ""


class Pass(NamedTuple):
    browser: str
    player: str
    table: str = EVERYWHERE
    for_a_sitting: bool = False


@dataclass
class Member:
    name: str
    is_current: bool = True
    games: frozenset[str] = frozenset()
    """For a former member, the games that the record had when they went."""


@dataclass
class Held:
    """A seat at the end of a round, or with `own_points` at the end of a game."""

    table: str
    game: str
    round: int | None
    seat: int
    player: str
    points: int
    won: bool = False
    own_points: tuple[int, ...] = ()
    is_live: bool = True


class Model:
    def __init__(self):
        self.names = {}
        """Every player's own, in the order that they came."""
        self.accounts = []
        self.signed_in = {}
        self.passes = set()
        self.members = {}
        """By kept table, and then by player."""
        self.links = {}
        """The table and player of each personal link that works. A move link is a pass of its token's."""
        self.held = []
        self.records = defaultdict(set)
        self.counted = defaultdict(dict)
        """What each account's Funtistics has, by game and round."""
        self.bearers = defaultdict(set)
        """For each name, the players who have had it, each with the table."""

    def may_be(self, browser, code):
        held = {each.player for each in self.passes if each.browser == browser and each.table in ("", code)}
        return held | {self.signed_in.get(browser)} - {None}

    def current(self, code):
        return [player for player, member in self.members.get(code, {}).items() if member.is_current]

    def erased_names(self):
        return [name for name, bearers in self.bearers.items() if not bearers]

    def funtistics(self, account):
        rounds = [each for each in self.counted[account].values() if each.round]
        games = [each for each in self.counted[account].values() if not each.round]
        return len(rounds), sum(each.points for each in rounds), len(games), sum(each.won for each in games)

    def standings(self, code):
        games = defaultdict(list)
        for game in self.records[code]:
            seats = _best_first(each for each in self.held if each.game == game and each.own_points)
            people = {each.player: each for each in reversed(seats)}
            for player in people.keys() & self.members[code].keys() if len(people) > 1 else ():
                if self.members[code][player].is_current or game in self.members[code][player].games:
                    games[player].append(people[player])
        return sorted(
            (
                self.members[code][player].name,
                len(seats),
                sum(each.won for each in seats),
                sum(len(each.own_points) for each in seats),
                sum(sum(each.own_points) for each in seats),
            )
            for player, seats in games.items()
        )

    def new_guest(self, browser, player, name):
        self.names[player] = name
        self.passes.add(Pass(browser, player))

    def new_account(self, player, name):
        self.names[player] = name
        self.accounts.append(player)
        self.bearers[name].add((player, EVERYWHERE))

    def comes_to(self, player, code):
        self.bearers[self.names[player]].add((player, code))

    def rename_guest(self, player, name):
        self.bearers[name] |= {each for each in self.bearers[self.names[player]] if each[0] == player}
        self.names[player] = name

    def name_member(self, code, player, name):
        self.members[code][player] = Member(name)
        self.bearers[name].add((player, code))

    def grant(self, browser, player, code):
        self.passes.add(Pass(browser, player, code))

    def lend(self, browser, player, code):
        self.passes.add(Pass(browser, player, code, for_a_sitting=True))

    def end_passes(self, is_over):
        self.passes = {each for each in self.passes if not is_over(each)}

    def end_sittings(self, code, players):
        self.end_passes(lambda each: each.for_a_sitting and each.table == code and each.player in players)

    def round_ends(self, code, game, number, holders, points):
        self.held += [Held(code, game, number, seat, each, points[seat]) for seat, each in holders.items()]
        self._count(holders.values())

    def game_ends(self, code, game, holders, totals):
        """A round counts once, even for someone who turned out to have had two seats in it."""
        for seat, player in holders.items():
            own = _best_first(each for each in self.held if (each.game, each.player) == (game, player))
            points = tuple({each.round: each.points for each in reversed(own)}.values())
            self.held.append(
                Held(code, game, None, seat, player, totals[seat], totals[seat] == min(totals), points)
            )
        self._count(holders.values())
        if code in self.members:
            self.records[code].add(game)

    def _count(self, players):
        for each in _best_first(self.held):
            counts = each.is_live and (each.round or each.own_points)
            if counts and each.player in players and each.player in self.accounts:
                self.counted[each.player].setdefault((each.game, each.round), each)

    def move(self, old, new, code):
        """All that `old` has at one table becomes that of `new`."""
        members = self.members.get(code, {})
        if old in self.current(code):
            self.passes |= {Pass(each.browser, new, code) for each in self.passes if each[1:3] == (old, "")}
        self.passes = {
            each._replace(player=new) if each[1:3] == (old, code) else each for each in self.passes
        }
        if (member := members.pop(old, None)) and (
            new not in members or member.is_current > members[new].is_current
        ):
            members[new] = member
        elif member:
            members[new].games |= member.games
        self.links = {token: (code, new) if to == (code, old) else to for token, to in self.links.items()}
        for each in self.held:
            if (each.table, each.player) == (code, old):
                each.player = new
        self._count([new])
        for bearers in self.bearers.values():
            if (old, code) in bearers:
                bearers ^= {(old, code)}
                bearers.add((new, code))

    def take(self, browser, player, seats):
        """The browser's account takes a player, if it may, as far as the browser reaches them.

        `seats` has those who are seated at each table. Returns the tables that it reached.
        """
        account = self.signed_in[browser]
        reach = {
            each.table for each in self.passes if each[:2] == (browser, player) and not each.for_a_sitting
        }
        codes = [code for code in seats if reach & {EVERYWHERE, code}]
        are_two = any(
            {player, account} <= set(both) for at in codes for both in (seats[at], self.current(at))
        )
        if player in self.accounts or are_two or not codes:
            return []
        self.end_passes(lambda each: each[:2] == (browser, player))
        for code in codes:
            self.move(player, account, code)
        return codes

    def forget(self, player):
        """A guest of whom nothing is left."""
        assert player not in self.accounts
        assert not [each for each in self.held if each.player == player], "a guest's rounds are lost"
        assert not any(player in members for members in self.members.values())
        del self.names[player]
        self.end_passes(lambda each: each.player == player)

    def cut_off(self, player, code):
        self.end_passes(lambda each: each[1:3] == (player, code))
        self.links = {token: to for token, to in self.links.items() if to != (code, player)}

    def replace_link(self, player, code, now_is):
        """Even the browser that they first came on is cut off, and so they may have a new id."""
        self.cut_off(player, code)
        assert now_is != player or not any(each[1:3] == (player, EVERYWHERE) for each in self.passes)
        if now_is != player:
            self.names[now_is] = self.members[code][player].name
            self._move_alone(player, now_is, code)

    def _move_alone(self, old, new, code):
        passes = set(self.passes)
        self.move(old, new, code)
        self.passes = passes

    def remove(self, player, code):
        self.cut_off(player, code)
        self._step_down(player, code)

    def _step_down(self, player, code):
        if (member := self.members[code][player]).is_current:
            member.is_current, member.games = False, frozenset(self.records[code])

    def erase(self, player, code):
        nobody = object()
        self.cut_off(player, code)
        self._move_alone(player, nobody, code)
        if nobody in self.members.get(code, {}):
            self._step_down(nobody, code)
            self.members[code][nobody].name = FORMER
        for bearers in self.bearers.values():
            bearers.discard((nobody, code))

    def end_keeping(self, code):
        del self.members[code]
        self.held = [each for each in self.held if each.is_live or each.table != code]
        self.records[code] = set()
        self.links = {token: to for token, to in self.links.items() if to[0] != code}
        self.passes = {
            each._replace(for_a_sitting=True) if each.table == code else each for each in self.passes
        }

    def new_password(self, browser):
        account = self.signed_in[browser]
        self.end_passes(lambda each: each.player == account)
        self.links = {token: to for token, to in self.links.items() if to[1] != account}
        self.signed_in = {b: each for b, each in self.signed_in.items() if each != account or b == browser}

    def delete(self, account, codes):
        for code in (*codes, EVERYWHERE):
            self.erase(account, code)
        self.signed_in = {browser: each for browser, each in self.signed_in.items() if each != account}
        self.accounts.remove(account)
        del self.names[account]


def _best_first(seats):
    return sorted(seats, key=lambda each: (each.points, each.seat))
