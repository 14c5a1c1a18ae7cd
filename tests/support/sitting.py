"""The pure table with a fake clock, driven by people's names."""

import json
from itertools import count
from random import Random

from game import robots
from game.protocol.states import States
from game.table import commands, deadlines
from game.table.machine import advance
from game.table.people import Connection, Profile
from game.table.play import rounds
from game.table.state import Table

ROBOT_SECONDS = 1


class Sitting:
    def __init__(self, *names, seed=0, now=1_000_000.0, **options):
        self.table = Table("TEST")
        self.now = now
        self.chance = Random(seed)
        self.sockets = {}
        self.finished = []
        self.events = []
        self._ids = count()
        for name in names:
            self.arrive(name)
            self.now += 1
        if options:
            self.ask(names[0], commands.Configure(options=options))

    def apply(self, command):
        step = advance(self.table, command, self.now, self.chance)
        self.table, self.events = step.table, step.events
        self.finished += step.finished

    def arrive(self, who, *, process="p1", player=None, name=None, account=False, watch=False, **fields):
        """On the device `who`, as `player`. Both go by that name unless told otherwise."""
        link, player = Connection(f"s{next(self._ids)}", process), player or who
        profile = fields.pop("profile", None) or Profile(player, name or player, has_account=account)
        usual = {"tab": link.socket, "device": f"b-{who}", "is_signed_in": account}
        self.apply(commands.Arrive(link, profile=profile, tv_name=who if watch else None, **usual | fields))
        self.sockets[who] = link.socket
        return self.person(who)

    def drop(self, who):
        self.apply(commands.Drop(self.sockets[who], self.now))

    def ask(self, who, request):
        self.apply(commands.Asked(self.sockets[who], request))

    def start(self, *changes):
        self.apply(commands.Asked(self.table.acting_host().link.socket, commands.Start()))
        return self.rig(*changes)

    def rig(self, *changes):
        for change in changes:
            change(self.table)
            self.table.running_since = self.now
        return self

    def play(self, who, hand):
        self.ask(who, commands.PlayCards(self.table.move, tuple(hand.split())))

    def person(self, who):
        linked = self.table.on_socket(self.sockets[who])
        return linked or self.table.with_player(who)

    def state(self, who):
        return json.loads(bytes(States(self.table, self.events, self.now).seen_by(self.person(who))))

    def names(self):
        return [
            person.name
            if (person := self.table.in_seat(seat))
            else "robot"
            if seat in self.table.robots
            else ""
            for seat in range(self.table.options.players)
        ]

    def next_wake(self):
        robot = self.table.running_since + ROBOT_SECONDS if rounds.robot_is_on_turn(self.table) else None
        return min(filter(None, (robot, deadlines.next_deadline(self.table))), default=None)

    def wake(self):
        """What a consumer does when its timer fires."""
        self.apply(commands.Tick())
        if rounds.robot_is_on_turn(self.table) and self.now >= self.table.running_since + ROBOT_SECONDS:
            move = robots.choose(rounds.view_on_turn(self.table), "standard")
            self.apply(commands.RobotMove(self.table.move, move, self.table.game_number))

    def wait(self, seconds):
        end = self.now + seconds
        while (at := self.next_wake()) is not None and at <= end:
            self.now = max(self.now, at)
            version = self.table.version
            self.wake()
            assert self.table.version > version, "a deadline passed and nothing came of it"
        self.now = end
