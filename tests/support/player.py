"""A client of the table socket, as an outside program would write it."""

import json
import queue
import threading
import urllib.request
import uuid
from contextlib import suppress
from http.cookiejar import CookieJar

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from .programs import until

PATIENCE = 60


def browser_cookies(server, code):
    jar = CookieJar()
    urllib.request.build_opener(urllib.request.HTTPCookieProcessor(jar)).open(
        f"{server.url}/t/{code}/"
    ).close()
    return {cookie.name: cookie.value for cookie in jar}


class Player:
    """A thread keeps `state` current and answers pings. Every other frame waits in the inbox."""

    def __init__(self, server, code, name=None, *, cookies=None, headers=None):
        self.server, self.code, self.name = server, code, name
        self.cookies = {"swipe_browser": uuid.uuid4().hex} | (cookies or {})
        self.headers = headers or {}
        self.tab = uuid.uuid4().hex
        self.answers_pings = True
        self.frames = []
        self.socket = None

    def connect(self, server=None):
        self.server = server or self.server
        self.state, self.close_code, self.inbox = None, None, queue.Queue()
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self.socket = connect(
            f"ws://127.0.0.1:{self.server.port}/ws/table/{self.code}/",
            origin=self.server.url,
            additional_headers={"Cookie": cookie, **self.headers},
            proxy=None,
            legacy=True,
            ping_interval=None,
            open_timeout=PATIENCE,
        )
        self.reader = threading.Thread(target=self._read, args=[self.socket, self.inbox], daemon=True)
        self.reader.start()
        return self

    def _read(self, socket, inbox):
        with suppress(ConnectionClosed):
            for text in socket:
                frame = json.loads(text)
                if frame["type"] == "ping":
                    if self.answers_pings:
                        socket.send('{"type": "pong"}')
                    continue
                self.frames.append(frame)
                if frame["type"] == "state" and socket is self.socket:
                    self.state = frame
                inbox.put(frame)
        if socket is self.socket:
            self.close_code = socket.close_code or 1006
        inbox.put({"type": "hung_up"})

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def knock(self, server=None, **fields):
        """Connects and asks to join, without waiting for the answer."""
        self.connect(server).send("join", **{"name": self.name, "tab": self.tab} | fields)
        return self

    def join(self, server=None, **fields):
        frame = self.knock(server, **fields).next("state", "error")
        assert frame["type"] == "state", frame
        return self

    def next(self, *types):
        """The next frame of one of these types, passing over any others."""
        while (frame := self.inbox.get(timeout=PATIENCE))["type"] not in types:
            assert frame["type"] != "hung_up", f"closed with {self.close_code} while waiting for {types}"
        return frame

    def ask(self, type, **fields):
        """Sends a message and waits until it has been dealt with. Returns its error code, if any."""
        self.send(type, **fields)
        errors = [frame["code"] for frame in self.drain() if frame["type"] == "error"]
        return errors[-1] if errors else None

    def do(self, type, **fields):
        assert (code := self.ask(type, **fields)) is None, code
        return self.state

    def drain(self):
        """The frames that have come by the time all that was sent has been answered."""
        self.send("ping")
        frames = []
        while (frame := self.inbox.get(timeout=PATIENCE))["type"] != "pong":
            if frame["type"] == "hung_up":
                raise ConnectionClosed(None, None)
            frames.append(frame)
        return frames

    def sees(self, check):
        until(lambda: self.state and check(self.state), "a state")
        return self.state

    def hung_up(self):
        return until(lambda: self.close_code, "the socket to close")

    def close(self):
        if self.socket:
            self.socket.close()
            self.reader.join()

    def tell_call(self, peer, number, **side):
        """Signals as a page would, to one on its first visit. By default no connection follows."""
        side = {"attempt": 0, "candidates": [], "unable": True} | side
        note = {"side": side, "number": number, "heard": 0, "confirm": True, "visit": 1, "for": 1}
        self.do("signal", to=peer, data=note)

    def act(self):
        """Makes a move or gets ready, if the table is waiting for that. Returns whether it did."""
        state = self.state
        if state["legal"]:
            self.ask(**simple_move(state))
        elif state["phase"] == "round_over" and not state["seats"][state["you"]]["ready"]:
            self.ask("ready", round=state["round"])
        else:
            return False
        return True


def simple_move(state):
    """A legal move: the highest rank that fits, else a swipe card, a turned card or the pile."""
    legal, order = state["legal"], "A23456789TJQKX"
    plays = sorted(
        legal["plays"],
        key=lambda p: (p["takes"] > 0, p["rank"] in state["swipe_ranks"], -order.index(p["rank"])),
    )
    if legal["flips"] and (not plays or plays[0]["takes"]):
        return {"type": "flip", "move": state["move"], "slot": legal["flips"][0]}
    if not plays:
        return {"type": "pick_up", "move": state["move"]}
    rank, most = plays[0]["rank"], plays[0]["most"]
    ups = [slot["up"] for slot in state["seats"][state["you"]]["table"]]
    slots = [slot for slot, card in enumerate(ups) if card and card[0] == rank][:most]
    hand = [card for card in state["hand"] if card[0] == rank][: most - len(slots)]
    return {"type": "play", "move": state["move"], "hand": hand, "table": slots}


def play_until(players, done):
    """Everyone plays until `done` is true of the first one's state."""

    def play_on():
        while not done(players[0].state):
            if not any(player.act() for player in players):
                return False
        return True

    until(play_on, "play to get there", seconds=240)


def is_over(state):
    return state["phase"] == "game_over"
