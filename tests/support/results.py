"""Games whose results reach the database by the real path, for tests that use the ORM."""

import time
import uuid
from random import Random

import msgspec
from msgspec.structs import replace

from accounts.identity import identity_of
from game.engine.options import Options
from game.models import Player
from game.players import accounts, arriving
from game.players.who import player_of
from game.protocol.incoming import Join
from game.robots import easy, yardstick
from game.store import results, tables
from game.table import commands
from game.table.machine import advance
from game.table.people import Connection
from game.table.play import rounds
from game.table.play.finished import FinishedGame, FinishedRound, SeatResult
from game.table.state import Appearance, Tally

from .rigging import position
from .sitting import Sitting


class StoredSitting(Sitting):
    """A Sitting that stores every step, and whose people arrive with cookies, as a socket would bring them.

    Whoever is named in `accounts` arrives signed in.
    """

    def __init__(self, *names, accounts, **options):
        self.users = {user.username: user for user in accounts}
        self.cookies, self.players = {}, {}
        self.code = uuid.uuid4().hex[:10].upper()
        size = {"players": max(2, len(names))} if names else {}
        super().__init__(*names, seed=self.code, now=time.time(), **size | options)

    def reload(self):
        """Pages change the table too."""
        self.table = tables.load(self.code)
        return self

    def apply(self, command):
        if self.table.version != tables.progress([self.code]).get(self.code, [None])[0]:
            self.reload()
        step = advance(self.table, command, self.now, self.chance)
        assert step.table is self.table or tables.save(self.table, step)
        self.table, self.events = step.table, step.events

    def identity(self, who):
        return identity_of(
            {"swipe_browser": self.cookies.setdefault(who, uuid.uuid4().hex)}, self.users.get(who)
        )

    def arrive(self, who, *, browser=None, address="", **fields):
        """The fields are those of `join`."""
        if browser:
            self.cookies[who] = browser
        link = Connection(f"s{next(self._ids)}", "p1")
        join = Join(**{"name": who, "tab": link.socket} | fields)
        joining = arriving.Joining(self.identity(who), join, link, address or self.code)
        if join.token is not None:
            player = arriving.follow_link(joining, tables.load(self.code))
            joining = joining._replace(join=replace(join, token=None, player=player))
        self.apply(arriving.arrival(joining, tables.load(self.code)))
        self.sockets[who] = link.socket
        self.players[who] = self.table.on_socket(link.socket).player
        return self.person(who)

    def sign_in_as(self, who, user):
        """A guest signs in from the table's page, and comes back."""
        player, self.users[who] = self.person(who).player, user
        assert accounts.take(self.identity(who), player)
        return self.arrive(who)

    def person(self, who):
        return self.table.on_socket(self.sockets[who]) or self.table.with_player(self.players[who])

    def deal(self, *holdings, **rest):
        """Begins the game or its next round, with these cards."""
        if self.table.phase == "lobby":
            self.start()
        elif self.table.phase == "round_over":
            self.wait(self.table.running_since + self.table.deal_after - self.now)
        return self.rig(position(*holdings, **rest))

    def flip(self, who, slot):
        self.ask(who, commands.TurnOver(self.table.move, slot))

    def end_game(self, host):
        self.ask(host, commands.EndGame(self.table.game_number))


def one_round_game(scores):
    """The records of a game, from pairs of a player (an account, "guest" or "robot") and their points."""
    players = [_player(who) for who, _ in scores]
    points = tuple(total for _, total in scores)
    game, tallies, robots = (
        uuid.uuid4().hex,
        (Tally(),) * len(players),
        ["" if p else "Gort" for p in players],
    )
    held = tuple(Appearance(1, 0, seat, player, robots[seat]) for seat, player in enumerate(players))
    seats = tuple(
        SeatResult(player, robot, total, total == min(points), (total,) if player else ())
        for player, robot, total in zip(players, robots, points, strict=True)
    )
    return [
        FinishedRound(game, Options(), 1, 0, "", "", points.index(min(points)), points, tallies, held),
        FinishedGame(game, all(players), seats),
    ]


def _player(who):
    if who == "robot":
        return None
    return (Player.objects.create(guest_name=who) if who == "guest" else player_of(who.pk)).pk


def record_game(*scores):
    for finished in one_round_game(scores):
        results.record(finished, "")


def play_round(sitting, player=yardstick.choose):
    """Plays the round to its end from a real deal, so that its record replays. Returns the moves."""
    moves = []
    while sitting.table.phase == "playing":
        moves.append(make_move(sitting, player))
    return moves


def make_move(sitting, player=yardstick.choose):
    table = sitting.table
    seat, move = table.turn, player(rounds.view_on_turn(table))
    if rounds.robot_is_on_turn(table):
        sitting.apply(commands.RobotMove(table.move, move, table.game_number))
    else:
        request = msgspec.convert(msgspec.to_builtins(move) | {"move": table.move}, commands.Request)
        sitting.apply(commands.Asked(table.in_seat(seat).link.socket, request))
    return seat, move


def record_round_for(browser, *, seed=0, preset="swipe", **options):
    """A round that a guest with this cookie played carelessly against robots. Returns its game's id."""
    sitting = StoredSitting(accounts=[])
    sitting.chance = Random(seed)
    sitting.arrive("Ann", browser=browser)
    sitting.ask("Ann", commands.Configure(preset, options))
    sitting.start()
    # The seed would give the same id again.
    sitting.table.game = replace(sitting.table.game, id=uuid.uuid4().hex)
    play_round(sitting, easy.choose)
    return sitting.table.game.id
