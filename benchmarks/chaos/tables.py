"""A table of two people who answer every state at once, and come back after every kill.

At some there is a third, who watches each game's first round, is dealt in, and gives the seat up afterwards.
"""

import asyncio
import json
import uuid
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from tests.support.accounts import Visitor, sign_up
from tests.support.player import Player, simple_move

from .ledger import Frame, Ledger
from .pages import RETRY_SECONDS
from .site import Site

# No robot covers, so a person's move is in the game only if this program sent it.
OPTIONS = {"rounds": 2, "robot_pace": "fast", "cover_after": None}


class Table:
    def __init__(self, site: Site, number: int) -> None:
        """Tables differ by their number: kept or not, with a robot or a latecomer, with a guest or not."""
        self.site, self.code, self.ledger = site, f"CHAOS{number}", Ledger()
        self.is_kept, self.has_robot, self.has_guest = number % 2 == 0, number % 3 == 0, number % 5 < 2
        self.is_last_game, self.reopened = False, 0
        server = site.any_server()
        self.host = sign_up(server, f"Ann{number}")
        other = Visitor(server, f"Bob{number}") if self.has_guest else sign_up(server, f"Bob{number}")
        other.get("/")
        self.people = [self.host, other, *([sign_up(server, f"Cy{number}")] if number % 3 == 1 else [])]
        self.size = 2 + self.has_robot
        players = [
            Player(server, self.code, each.name, cookies=each.cookies.get_dict()).join()
            for each in self.people
        ]
        players[0].do("configure", options=OPTIONS | {"players": max(self.size, len(players))})
        if self.is_kept:
            players[0].do("keep", name=f"Family {number}")
        self.seats = [Seat(self, each) for each in self.people]
        for player in players:
            player.close()

    async def play(self) -> None:
        """Until the host has seen the last game end."""
        tasks = [asyncio.create_task(seat.play()) for seat in self.seats]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()


class Seat:
    def __init__(self, table: Table, visitor: Any) -> None:
        self.table, self.ledger, self.visitor = table, table.ledger, visitor
        self.tab = uuid.uuid4().hex
        self.in_doubt: int | None = None
        """The counter of a move that has been sent and not answered."""
        self.is_done = False

    async def play(self) -> None:
        while not self.is_done:
            server = self.table.site.any_server()
            with suppress(OSError, WebSocketException):
                async with connect(
                    f"ws://127.0.0.1:{server.port}/ws/table/{self.table.code}/",
                    origin=server.url,
                    additional_headers={"Cookie": self.visitor.cookie_header},
                    proxy=None,
                    ping_interval=None,
                    close_timeout=1,
                ) as socket:
                    await self._visit(socket)
            await asyncio.sleep(RETRY_SECONDS)

    async def _visit(self, socket: ClientConnection) -> None:
        """Nothing is sent twice unless the server asks for it, so silence leaves the table stuck."""
        seen_before = self.ledger.move
        await socket.send(json.dumps({"type": "join", "tab": self.tab, "resume": True}))
        state: Frame | None = None
        asked, has_log = None, False
        async for text in socket:
            frame = json.loads(text)
            if frame["type"] == "ping":
                await socket.send('{"type": "pong"}')
            elif frame["type"] == "state":
                self._see(frame, state, seen_before)
                state = frame
            elif frame["type"] == "log":
                has_log = True
                for each in frame["moves"]:
                    self.ledger.see_move(each["move"], each["events"])
            elif frame["type"] == "error" and frame["code"] == "unavailable":
                if state is None:
                    return
                self.ledger.unanswered["unavailable"] += 1
                await asyncio.sleep(RETRY_SECONDS)
                asked = None
            if state is None:
                continue
            if state["result"] and not self.ledger.close_round(state):
                # Moves that came several to a state are told one by one in a new socket's log.
                if has_log:
                    return
            elif state["phase"] == "game_over" and self.table.is_last_game and self._may_stop(state):
                self.is_done = True
                return
            elif (answer := self._answer(state)) and (state["game"], answer) != asked:
                asked = state["game"], answer
                if "move" in answer:
                    self.in_doubt, self.ledger.sent[answer["move"] + 1] = answer["move"], answer
                await socket.send(json.dumps(answer))

    def _see(self, state: Frame, before: Frame | None, seen_before: int) -> None:
        if before is None:
            self.ledger.see_return(state, seen_before)
            if self.in_doubt is not None:
                self.ledger.unanswered["stored" if state["move"] > self.in_doubt else "not stored"] += 1
                self.in_doubt = None
        elif state["move"] == before["move"] + 1:
            self.ledger.see_move(state["move"], state["events"])
        if self.in_doubt is not None and state["move"] > self.in_doubt:
            self.in_doubt = None
        self.ledger.move = max(self.ledger.move, state["move"])

    def _may_stop(self, state: Frame) -> bool:
        """The host alone begins games, and may have asked for another just before the last was called."""
        return self is self.table.seats[0] and state["game"] != self.table.reopened

    def _answer(self, state: Frame) -> Frame | None:
        is_host = self is self.table.seats[0]
        if state["legal"]:
            return dict(simple_move(state))
        if is_host and (watchers := state["may"].get("add_seat")) and state["round"] == 1:
            return {"type": "add_seat", "peer": watchers[0]}
        if state["may"].get("ready"):
            return {"type": "ready", "round": state["round"]}
        if state["phase"] == "game_over" and is_host:
            self.table.reopened = state["game"]
            return {"type": "play_again", "game": state["game"]}
        return self._answer_in_lobby(state, is_host) if state["phase"] == "lobby" else None

    def _answer_in_lobby(self, state: Frame, is_host: bool) -> Frame | None:
        added = state["seats"][self.table.size :]
        if state["you"] == self.table.size:
            return {"type": "sit_out"}
        if not (is_host and state["may"].get("configure")) or any(seat["peer"] for seat in added):
            return None
        return {"type": "configure", "options": {"players": self.table.size}} if added else {"type": "start"}
