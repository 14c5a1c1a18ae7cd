"""A guest who is merged into a member in mid-game, or makes an account, or both."""

import random
import re
import time

from tests.support.accounts import PASSWORD, email_of

from .pages import Pages
from .tables import Table

LONGEST_WAIT_SECONDS = 15


class Guest:
    def __init__(self, table: Table, pages: Pages, *, signs_up: bool) -> None:
        self.table, self.pages, self.visitor = table, pages, table.people[1]
        self.signs_up, self.is_merged = signs_up, table.is_kept
        if self.is_merged:
            self.new_name = self.visitor.name.replace("Bob", "Robert")
            page = table.host.submit(f"/t/{table.code}/members/", name=self.new_name)
            self.member_page = page.history[0].headers["Location"]
            [self.twin] = re.findall(rf'<option value="([\w-]+)"[^>]*>{self.visitor.name}<', page.text)

    def change(self) -> None:
        if self.is_merged:
            time.sleep(random.uniform(0, LONGEST_WAIT_SECONDS))
            merge = {"action": "merge", "twin": self.twin}
            self.pages.insist(self.table.host, "POST", self.member_page, data=merge)
            self.visitor.name = self.new_name
        if self.signs_up:
            time.sleep(random.uniform(0, LONGEST_WAIT_SECONDS))
            self._sign_up()
            self.table.has_guest = False

    def _players(self) -> dict[str, str]:
        players = self.pages.insist(self.visitor, "GET", "/api/me/").json()["players"]
        return {each["id"]: each["name"] for each in players}

    def _sign_up(self) -> None:
        """With no answer, the account may or may not exist, and may or may not have taken the guest."""
        visitor, pages, name = self.visitor, self.pages, self.visitor.name
        [player] = (each for each, called in self._players().items() if called == name)
        account = {"username": name, "email": email_of(name), "password1": PASSWORD, "player": player}
        pages.insist(visitor, "GET", "/accounts/signup/")
        pages.insist(visitor, "POST", "/accounts/signup/", data=account)
        if "swipe_session" not in visitor.cookies:
            pages.insist(visitor, "POST", "/accounts/login/", data={"login": name, "password": PASSWORD})
        while player in self._players():
            pages.ask(visitor, "POST", "/me/account/", data={"player": player})
