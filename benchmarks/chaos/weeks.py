"""A kept table's members, who play its deal of the week one after another, over HTTP."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from tests.support.accounts import Visitor
from tests.support.player import simple_move

from .ledger import Frame
from .pages import Pages
from .tables import Table

MEMBERS = 30


@dataclass
class Try:
    member: Any
    id: str
    sent: dict[int, tuple[int, Frame]] = field(default_factory=dict)
    """Each move with its round, by the counter that it answered."""
    total: int | None = None


class Week:
    def __init__(self, table: Table, pages: Pages) -> None:
        self.table, self.pages, self.path = table, pages, f"/t/{table.code}"
        self.tries: list[Try] = []
        self.moves = self.lost = 0
        self.unanswered: Counter[str] = Counter()
        self.is_done = False
        for number in range(MEMBERS):
            table.host.submit(f"{self.path}/members/", name=f"Cousin {number}")
        members = table.host.get(f"/api/tables/{table.code}/").json()["members"]
        self.tokens = [each["token"] for each in members[len(table.people) :]]

    def play(self) -> None:
        for token in self.tokens:
            member = Visitor(self.table.site.any_server())
            self.pages.insist(member, "GET", f"{self.path}/me/")
            self.pages.insist(member, "POST", f"{self.path}/me/", data={"token": token, "yes": ""})
            self.pages.insist(member, "POST", f"{self.path}/week/")
            page = self.pages.insist(member, "GET", f"{self.path}/week/play/").text
            [try_id] = re.findall(r'"moves": "[^"]+/(\w+)/"', page)
            self.tries.append(Try(member, try_id))
            self._play_try(self.tries[-1])
            if self.table.is_last_game:
                break
        self.is_done = True

    def _play_try(self, a_try: Try) -> None:
        path = f"{self.path}/week/play/{a_try.id}/"
        view = self.pages.insist(a_try.member, "GET", path).json()["views"][-1]
        while view["phase"] != "game_over":
            before = view["move"]
            move = simple_move(view) if view["legal"] else {"type": "ready", "move": before}
            if view["legal"]:
                a_try.sent[before] = view["round"], move
            answer = self.pages.ask(a_try.member, "POST", path, json=move)
            view = (answer or self.pages.insist(a_try.member, "GET", path)).json()["views"][-1]
            if answer is None:
                self.unanswered["stored" if view["move"] > before else "not stored"] += 1
            self.lost += max(0, before - view["move"])
            self.moves += view["move"] > before and move["type"] != "ready"
        a_try.total = sum(points[0] for points in view["sheet"])
