"""The real site in one process: browsers with cookies, and pages whose sockets do as a consumer's would."""

import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random

from django.conf import settings
from django.test import Client
from msgspec.structs import replace

from accounts import sessions
from accounts.identity import identity_of
from game.engine.errors import Refusal
from game.models import SavedTable
from game.players import arriving
from game.players.who import device_of
from game.protocol.incoming import Join
from game.store import tables
from game.store.format import encode
from game.table import commands
from game.table.machine import advance
from game.table.people import Connection
from tests.support.rigging import holding, position


@dataclass(eq=False)
class Page:
    browser: str
    code: str
    session: str
    joining: arriving.Joining

    @property
    def socket(self):
        return self.joining.link.socket

    def __repr__(self):
        return f"{self.browser} at {self.code} on {self.socket}"


class Site:
    def __init__(self, browsers, codes, clock):
        self.clock = clock
        self.browsers = {name: Client() for name in browsers}
        for number, client in enumerate(self.browsers.values()):
            client.cookies["swipe_browser"] = f"{number:032x}"
        self.browser_on = {device_of(self.identity(name)): name for name in browsers}
        self.tables = {code: tables.load(code) for code in codes}
        self.pages = []
        self.chance, self._sockets = Random(0), count()

    def session(self, browser):
        cookie = self.browsers[browser].cookies.get(settings.SESSION_COOKIE_NAME)
        return cookie.value if cookie else ""

    def identity(self, browser):
        cookies = {name: cookie.value for name, cookie in self.browsers[browser].cookies.items()}
        return identity_of(cookies, sessions.user_of(key) if (key := self.session(browser)) else None)

    def post(self, browser, path, **fields):
        answer = self.browsers[browser].post(path, fields)
        self.reload()
        return answer

    def reload(self):
        for code, (version, _) in tables.progress(self.tables).items():
            if version != self.tables[code].version:
                self.tables[code] = tables.load(code)

    def apply(self, code, command):
        before = self.tables[code]
        step = advance(before, command, time.time(), self.chance)
        assert step.table is before or tables.save(before, step)
        self.tables[code] = step.table

    def wait(self, seconds):
        """Only a table that has a page open notices."""
        self.clock.shift(seconds)
        for code in sorted({page.code for page in self.pages}):
            self.apply(code, commands.Tick())

    def ask(self, page, request):
        self.apply(page.code, commands.Asked(page.socket, request))

    def person(self, page):
        return self.tables[page.code].on_socket(page.socket)

    def page_of(self, person):
        return next((each for each in self.pages if person and self.person(each) is person), None)

    def new_page(self, browser, code, **fields):
        link = Connection(f"s{next(self._sockets)}", "process")
        joining = arriving.Joining(self.identity(browser), Join(tab=link.socket, **fields), link, browser)
        return Page(browser, code, self.session(browser), joining)

    def follow_link(self, page):
        """Returns the player that the page's token lets it be."""
        player = arriving.follow_link(page.joining, self.tables[page.code])
        self.reload()
        self._change_join(page, token=None, player=player)
        return player

    def join(self, page):
        arrival = arriving.arrival(page.joining, self.tables[page.code])
        self.reload()
        self.apply(page.code, arrival)
        self.pages.append(page)
        self._change_join(page, resume=True, player=self.person(page).player)
        return page

    def _change_join(self, page, **fields):
        page.joining = page.joining._replace(join=replace(page.joining.join, **fields))

    def close(self, page):
        self.pages.remove(page)
        self.apply(page.code, commands.Drop(page.socket, time.time()))

    def close_signed_out_pages(self):
        for page in list(self.pages):
            if page.joining.identity.user_id and not sessions.user_of(page.session):
                self.close(page)

    def repair(self):
        """A page that its table has lost tries to come back, with the cookies that it first had."""
        for page in list(self.pages):
            if person := self.person(page):
                self._change_join(page, player=person.player)
                continue
            self.pages.remove(page)
            with suppress(Refusal):
                self.join(page)

    def go_out(self, page, others_hold):
        """The page's player wins the round, and the other seats are left with so many twos."""
        table, seat = self.tables[page.code], self.person(page).seat
        hands = [holding("AS" if at == seat else "2C " * cards) for at, cards in enumerate(others_hold)]
        position(*hands, turn=seat)(table)
        SavedTable.objects.filter(code=page.code).update(state=encode(table))
        self.ask(page, commands.PlayCards(table.move, ("AS",)))
