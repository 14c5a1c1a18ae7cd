"""What must hold after every step: the site agrees with the model."""

from game.models import Summary
from game.players.who import choices_at
from game.store import tables
from social.families import standings
from social.families.models import KeptTable
from tests.support.family import everything_stored


class Checks:
    def __init__(self, site, model, done):
        self.site, self.model, self.done, self.erased = site, model, done, []

    def all(self, organisers, browser):
        self.nobody_is_a_player_without_a_pass()
        # One browser at a time, since asking about all would take longer than the rest of the test.
        self.a_browser_may_be_just_its_own_players(browser)
        assert organisers.keys() == self.model.members.keys()
        self.each_round_counts_once()
        self.no_erased_name_is_stored()

    def nobody_is_a_player_without_a_pass(self):
        """A TV too, since it can sit down as its player."""
        for page in self.site.pages:
            person = self.site.person(page)
            assert person.profile.is_new or person.player in self.model.may_be(page.browser, page.code), page
            assert not person.organises or self.model.signed_in[page.browser] == person.player
        for code, table in self.site.tables.items():
            for person in table.people:
                assert (person.profile.role != "visitor") == (person.player in self.model.current(code))

    def a_browser_may_be_just_its_own_players(self, browser):
        identity = self.site.identity(browser)
        for code, table in self.site.tables.items():
            choices = choices_at(identity, tables.with_deadlines_applied(table))
            assert {each.id for each in choices} == self.model.may_be(browser, code), (browser, code)

    def each_round_counts_once(self):
        figures = Summary.objects.values_list("user__player", "rounds", "points", "games", "wins")
        expected = {each: self.model.funtistics(each) for each in self.model.accounts}
        assert {row[0]: row[1:] for row in figures} == {
            each: row for each, row in expected.items() if any(row)
        }
        for table in KeptTable.objects.all():
            names = {member.pk: str(member) for member in table.members.all()}
            counted = standings.standings_of(table).all_time
            rows = [(names[each.member], each.games, each.wins, each.rounds, each.points) for each in counted]
            assert sorted(rows) == self.model.standings(table.code)
            assert sorted(names.values()) == sorted(
                each.name for each in self.model.members[table.code].values()
            )

    def no_erased_name_is_stored(self):
        if (erased := self.model.erased_names()) != self.erased:
            self.erased, stored = erased, everything_stored().lower()
            assert [
                stored[at - 200 : at + 20] for name in erased if (at := stored.find(name.lower())) >= 0
            ] == []
            self.done["a search for an erased name"] += 1
