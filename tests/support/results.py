"""Games whose results reach the database by the real path, for tests that use the ORM."""

import uuid
from random import Random

import msgspec
from msgspec.structs import replace

from game.engine.options import Options
from game.robots import easy, yardstick
from game.store import results, tables
from game.table import commands, rounds
from game.table.machine import advance
from game.table.record import FinishedGame, FinishedRound, Player
from game.table.state import Tally

from .rigging import position
from .sitting import Sitting


class StoredSitting(Sitting):
    """A Sitting that stores every step. Whoever is named in `accounts` arrives signed in."""

    def __init__(self, *names, accounts, **options):
        self.accounts = {user.username: user.pk for user in accounts}
        self.code = uuid.uuid4().hex[:10].upper()
        size = {"players": max(2, len(names))} if names else {}
        super().__init__(*names, seed=self.code, **size | options)

    def apply(self, command):
        self.table.code = self.code
        step = advance(self.table, command, self.now, self.chance)
        assert step.table is self.table or tables.save(self.table, step)
        self.table, self.events = step.table, step.events

    def arrive(self, who, **fields):
        return super().arrive(who, **{"user_id": self.accounts.get(who)} | fields)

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
    players = tuple(Player(str(who), getattr(who, "pk", None), who == "robot") for who, _ in scores)
    points = tuple(total for _, total in scores)
    winners = tuple(seat for seat, total in enumerate(points) if total == min(points))
    game, tallies = uuid.uuid4().hex, (Tally(),) * len(players)
    full_table = not any(player.robot for player in players)
    return [
        FinishedRound(game, Options(), 1, 0, "", "", winners[0], players, points, tallies),
        FinishedGame(game, full_table, winners, players, points, (True,) * len(players)),
    ]


def record_game(*scores):
    for finished in one_round_game(scores):
        results.record(finished)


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
    sitting.arrive("Ann", browser=tables.browser_key(browser))
    sitting.ask("Ann", commands.Configure(preset, options))
    sitting.start()
    # The seed would give the same id again.
    sitting.table.game = replace(sitting.table.game, id=uuid.uuid4().hex)
    play_round(sitting, easy.choose)
    return sitting.table.game.id
