"""A stored table whose people each have a browser, and arrive as a socket would bring them."""

import uuid

from django.apps import apps
from django.core.cache import cache
from django.test import Client

from accounts.identity import identity_of
from accounts.models import User
from game.models import SavedTable
from game.store.format import encode
from game.table import commands
from social.families.models import KeptTable, Member

from .results import StoredSitting
from .rigging import holding


class Family(StoredSitting):
    def __init__(self, *names, **options):
        # Every test's first account has the same id, and would share one allowance.
        cache.clear()
        self.browsers, self.users = {}, {}
        self.sign_in(names[0])
        super().__init__(*names, accounts=self.users.values(), **{"rounds": 1} | options)

    def browser(self, who):
        if who not in self.browsers:
            self.browsers[who] = Client()
            self.browsers[who].cookies["swipe_browser"] = uuid.uuid4().hex
        return self.browsers[who]

    def sign_in(self, who):
        self.users[who] = User.objects.filter(username=who).first() or User.objects.create_user(
            who, f"{who}@example.org"
        )
        self.browser(who).force_login(self.users[who])

    def identity(self, who):
        cookies = {name: cookie.value for name, cookie in self.browser(who).cookies.items()}
        return identity_of(cookies, self.users.get(who))

    def apply(self, command):
        self.reload()
        super().apply(command)

    def keep(self, name="Sunday cards"):
        self.ask(next(iter(self.users)), commands.Keep(name))

    @property
    def kept(self):
        return KeptTable.objects.get(code=self.code)

    def member(self, name):
        return Member.objects.get(table=self.code, name=name)

    def get(self, who, page, **query):
        return self.browser(who).get(f"/t/{self.code}/{page}", query)

    def post(self, who, page, **fields):
        return self.browser(who).post(f"/t/{self.code}/{page}", fields)

    def manage(self, name, action, /, **fields):
        """As the organiser."""
        return self.post("Ann", f"members/{self.member(name).pk}/", action=action, **fields)

    def api(self, who):
        return self.browser(who).get(f"/api/tables/{self.code}/")

    def standings(self, who="Ann"):
        return [tuple(each.values()) for each in self.api(who).json()["standings"]]

    def game_won_by(self, winner):
        """One round, which leaves each other seat with two points more than the one before."""
        self.reload()
        if self.table.phase == "game_over":
            self.ask(winner, commands.PlayAgain(self.table.game_number))
        self.start()
        seat = self.person(winner).seat
        hands = [
            holding("AS" if at == seat else "2C " * (at + 1)) for at in range(self.table.options.players)
        ]
        self.plant(*hands, turn=seat)
        self.play(winner, "AS")
        return self.table.game.id

    def plant(self, *holdings, **rest):
        self.deal(*holdings, **rest)
        SavedTable.objects.filter(code=self.code).update(state=encode(self.table))


def everything_stored():
    return str([list(model.objects.values()) for model in apps.get_models()])
