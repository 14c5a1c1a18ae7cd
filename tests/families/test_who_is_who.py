"""Browsers, accounts, links and organisers act in any order, and the site must agree with a model.

The runs are the same every time. To search further, set WHO_IS_WHO_RUNS or WHO_IS_WHO_SEED and pass
`--timeout 0`.
"""

import os
from collections import Counter
from contextlib import ExitStack, suppress

import hypothesis
import time_machine
from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, note, seed
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from game.engine.errors import Refusal
from game.models import Player
from game.store import tables
from game.table import commands
from game.table.seating import claims
from social.families import devices
from social.families.models import Member
from tests.families.who_is_who.acts import AWAY, BROWSERS, CODES, HOME, Acts
from tests.families.who_is_who.checks import Checks
from tests.families.who_is_who.model import Pass

RUNS = int(os.environ.get("WHO_IS_WHO_RUNS", "7"))
SEED = int(os.environ.get("WHO_IS_WHO_SEED", "26"))
STEPS = 50
ALSO_SEEN = [
    "a join as somebody else",
    "a game's end",
    "a dead personal link",
    "a visitor who turns out to be a member",
    "an account taking a player",
    "the end of a kept table",
    "a search for an erased name",
]
ACTS = []
done = Counter()


def act(choices, *, weight=2):
    """Something that can be done while `choices` lists any, and that is given one of them."""

    def register(carry_out):
        ACTS.extend([(carry_out, choices)] * weight)
        return carry_out

    return register


class WhoIsWho(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.undo = ExitStack()
        self.undo.enter_context(transaction.atomic())
        self.undo.callback(transaction.set_rollback, True)
        self.do = Acts(self.undo.enter_context(time_machine.travel(2_000_000_000, tick=False)), done)
        self.site, self.model = self.do.site, self.do.model
        self.checks = Checks(self.site, self.model, done)
        self.steps, self.picks, self.organisers = 0, 0, {}

    @initialize()
    def a_family_is_in_mid_game(self):
        self.do.sign_up("laptop", "new")
        pages = [self.do.type_name(browser, HOME, self.do.new_name()) for browser in BROWSERS[:3]]
        self.do.keep(HOME)
        visitor = self.do.type_name("old phone", HOME, self.do.new_name())
        self.site.ask(pages[0], commands.Admit(self.site.person(visitor).peer))
        self.do.type_name("tablet", AWAY, self.site.person(pages[2]).name)
        self.do.win_round(pages[1])
        self.settle()

    @rule(data=st.data())
    def somebody_acts(self, data):
        """One rule for all, since Hypothesis would leave most out of each run, and these need each other."""
        self.data, choices = data, None
        while not choices:
            carry_out, list_choices = self.pick(ACTS)
            choices = list_choices(self)
        chosen = self.pick(choices)
        note(f"{carry_out.__name__} {chosen}"[:120])
        with suppress(Refusal):
            carry_out(self, chosen)
            done[carry_out.__name__] += 1
        self.settle()
        self.checks.all(self.organisers, BROWSERS[self.steps % len(BROWSERS)])

    def pick(self, among):
        """From a point that moves, or Hypothesis's plainest runs would do one thing over and over."""
        self.picks += 1
        chosen = among[(self.picks + self.data.draw(st.integers(0, len(among) - 1))) % len(among)]
        if isinstance(chosen, str | bool):
            note(f"    {chosen}")
        return chosen

    def teardown(self):
        with self.undo:
            connection.check_constraints()

    # What can be chosen from

    def browsers(self):
        return BROWSERS

    def guests_browsers(self):
        return [each for each in BROWSERS if each not in self.model.signed_in]

    def signed_in(self):
        return [each for each in BROWSERS if each in self.model.signed_in]

    def pages(self):
        return self.site.pages

    def inside(self):
        return [each for each in self.site.pages if not self.site.person(each).knocking]

    def playing(self):
        return [each for each in self.site.pages if self.site.person(each).seat is not None]

    def hosts(self):
        return list(filter(None, map(self.do.host, CODES)))

    def hosts_with(self, is_wanted):
        return [
            (host, person)
            for host in self.hosts()
            for person in self.site.tables[host.code].people
            if person is not self.site.person(host) and is_wanted(self.site.person(host), person)
        ]

    def organising_hosts(self):
        return [each for each in self.hosts() if self.site.person(each).organises]

    def a_visitor(self, host):
        """One who is there already, or who comes now."""
        there = [each for each in self.site.tables[host.code].people if not (each.is_member or each.is_tv)]
        if person := self.pick([*there, None]):
            return person
        browser = self.pick([each for each in BROWSERS if each != host.browser])
        page = self.do.type_name(browser, host.code, self.do.new_name())
        self.do.note_newcomers()
        return self.site.person(page)

    def organising(self):
        return [
            (browser, code)
            for browser in self.signed_in()
            for code in CODES
            if self.model.signed_in[browser] in self.organisers.get(code, ())
        ]

    def managed(self):
        return [(*by, player) for by in self.organising() for player in self.model.current(by[1])]

    def named_members(self, code):
        return [player for player in self.model.members[code] if player in self.model.names]

    def own_members(self):
        """Those whom a browser may be, and not only for a sitting."""
        return [
            (browser, code, player)
            for browser in BROWSERS
            for code in CODES
            for player in self.model.current(code)
            if self.model.signed_in.get(browser) == player
            or self.model.passes & {Pass(browser, player), Pass(browser, player, code)}
        ]

    def a_player_of(self, browser):
        """Mostly one that it has a pass for, of any reach."""
        held = {each.player for each in self.model.passes if each.browser == browser}
        everyone = list(self.model.names)
        return self.pick([*(each for each in everyone if each in held), *everyone[-1:], "new"])

    # Coming and going

    @act(browsers)
    def type_a_new_name(self, browser):
        self.do.type_name(browser, self.pick(CODES), self.do.new_name())

    @act(lambda self: self.guests_browsers() and [code for code in CODES if self.model.current(code)])
    def type_a_members_name(self, code):
        member = self.model.members[code][self.pick(self.model.current(code))]
        self.do.type_name(self.pick(self.guests_browsers()), code, member.name)

    @act(browsers)
    def come_back(self, browser):
        self.do.join_as(
            browser, self.pick(CODES), self.model.signed_in.get(browser) or self.a_player_of(browser)
        )

    @act(browsers, weight=1)
    def try_to_be_anyone(self, browser):
        with suppress(Refusal):
            self.do.join_as(browser, self.pick(CODES), self.pick([*self.model.names, "nobody"]))

    @act(browsers)
    def watch_on_a_tv(self, browser):
        self.do.watch(browser, self.pick(CODES))

    @act(browsers, weight=3)
    def sit_down(self, browser):
        watching = [each for each in self.inside() if self.site.person(each).seat is None]
        page = self.pick(watching) if watching else self.do.watch(browser, self.pick(CODES))
        self.site.ask(page, commands.Sit())

    @act(pages)
    def leave_or_close_the_page(self, page):
        self.site.ask(page, commands.Leave()) if self.pick([True, False]) else self.site.close(page)

    @act(lambda self: [code for code in CODES if any(page.code == code for page in self.site.pages)])
    def all_go_away_for_an_hour(self, code):
        pages = [page for page in self.site.pages if page.code == code]
        players = [(page.browser, self.site.person(page).player) for page in pages]
        for page in pages:
            self.site.close(page)
        self.site.wait(3600)
        self.settle()
        for browser, player in players:
            with suppress(Refusal):
                self.do.join_as(browser, code, player)

    @act(lambda self: self.hosts_with(lambda host, person: person.knocking), weight=4)
    def admit(self, chosen):
        self.site.ask(chosen[0], commands.Admit(chosen[1].peer))

    @act(lambda self: self.hosts_with(lambda host, person: True))
    def send_away(self, chosen):
        self.site.ask(chosen[0], commands.Remove(chosen[1].peer))

    @act(pages)
    def rename_oneself(self, page):
        self.do.rename_self(page)

    # Playing

    @act(playing)
    def win_a_round(self, page):
        self.do.win_round(page)

    @act(playing)
    def play_to_the_end(self, page):
        self.do.win_round(page)
        if self.site.tables[page.code].in_game:
            self.do.win_round(page) if self.pick([True, False]) else self.do.end_game(page.code)

    @act(lambda self: [each for each in self.own_members() if len(self.model.current(each[1])) > 1])
    def save_a_score_sheet(self, chosen):
        browser, code, player = chosen
        rival = self.pick([each for each in self.model.current(code) if each != player])
        self.do.save_sheet(browser, code, [player, rival])

    # A seat on another device

    @act(playing)
    def move_to_another_device(self, page):
        self.do.make_move_link(page)
        if self.pick([True, True, False]):
            self.do.follow_move_link(self.pick(BROWSERS), *self.do.move_links[-1])

    @act(lambda self: self.do.move_links)
    def try_an_earlier_move_link(self, link):
        with suppress(Refusal):
            self.do.follow_move_link(self.pick(BROWSERS), *link)

    @act(lambda self: self.hosts_with(lambda host, person: person.seat is not None))
    def claim_a_seat(self, chosen):
        host, owner = chosen
        if page := self.site.page_of(owner):
            self.site.close(page)
        claimant = self.do.type_name(self.pick(BROWSERS), host.code, self.do.new_name())
        self.site.ask(claimant, commands.Claim(owner.seat))
        judge = claims.who_confirms(self.site.tables[host.code], self.site.person(claimant))
        if judge and judge.link:
            self.do.confirm_claim(self.site.page_of(judge), claimant)

    # Members

    @act(lambda self: [each for each in self.hosts() if each.code not in self.model.members])
    def keep_the_table(self, host):
        if host.browser not in self.model.signed_in:
            account = self.do.sign_up(host.browser, self.site.person(host).player)
            self.do.join_as(host.browser, host.code, account)
        if self.do.host(host.code):
            self.do.keep(host.code)

    @act(lambda self: self.do.personal_links, weight=3)
    def open_a_personal_link(self, link):
        self.do.follow_personal_link(self.pick(BROWSERS), *link, keeps_seat=self.pick([True, True, False]))

    @act(lambda self: [each for each in self.hosts() if each.code in self.model.members], weight=3)
    def sit_as_a_visitor_and_open_a_link(self, host):
        code, visitor = host.code, self.a_visitor(host)
        self.site.ask(host, commands.Admit(visitor.peer))
        token = self.pick([token for token, to in self.model.links.items() if to[0] == code])
        theirs = self.site.page_of(self.site.tables[code].with_player(self.model.links[token][1]))
        if theirs and self.pick([True, True, False]):
            self.site.ask(theirs, commands.Leave())
            self.settle()
        self.do.follow_personal_link(self.site.browser_on[visitor.device], code, token, keeps_seat=True)

    @act(organising_hosts, weight=3)
    def make_a_member(self, host):
        self.do.make_member(host, self.a_visitor(host))

    @act(organising_hosts, weight=3)
    def thats_lucia(self, host):
        self.do.recognise(host, self.a_visitor(host), self.pick(self.model.current(host.code)))

    @act(lambda self: self.guests_browsers() and self.managed())
    def answer_a_waiting_request(self, chosen):
        browser, code, player = chosen
        page = self.do.type_name(
            self.pick(self.guests_browsers()), code, self.model.members[code][player].name
        )
        if self.pick([True, False]):
            self.site.close(page)
        if requests := list(devices.waiting(code)):
            self.do.answer_request(browser, code, self.pick(requests))

    @act(organising)
    def add_a_member(self, chosen):
        self.do.add_member(*chosen)

    @act(managed)
    def rename_a_member(self, chosen):
        self.do.rename_member(*chosen)

    @act(managed)
    def replace_a_link(self, chosen):
        self.do.replace_link(*chosen)

    @act(lambda self: [each for each in self.managed() if each[2] in self.model.accounts])
    def make_an_organiser(self, chosen):
        self.do.manage(*chosen, "promote")

    @act(
        lambda self: [
            (browser, code, twin, into)
            for browser, code, into in self.managed()
            for twin in self.named_members(code)
            if twin != into and not {twin, into} <= set(self.model.accounts)
        ]
    )
    def merge(self, chosen):
        self.do.merge(*chosen)

    @act(lambda self: [each for each in self.managed() if self.model.signed_in[each[0]] != each[2]])
    def remove_a_member(self, chosen):
        self.do.remove(*chosen, erase=False)

    @act(
        lambda self: [
            (browser, code, player)
            for browser, code in self.organising()
            for player in self.named_members(code)
            if player != self.model.signed_in[browser]
        ]
    )
    def erase_a_member(self, chosen):
        self.do.remove(*chosen, erase=True)

    @act(
        lambda self: [
            (browser, code, player)
            for browser, code, player in self.own_members()
            if player not in self.model.accounts or self.model.signed_in.get(browser) == player
        ],
        weight=1,
    )
    def leave_the_kept_table(self, chosen):
        self.do.leave_table(*chosen, erase=self.pick([True, False]))

    @act(
        lambda self: [
            (b, code) for b in BROWSERS for code in self.model.members if (b, code) not in self.organising()
        ]
    )
    def meddle_with_no_say(self, chosen):
        browser, code = chosen
        member = Member.objects.get(table=code, player=self.pick(self.model.current(code)))
        answer = self.site.post(browser, f"/t/{code}/members/{member.pk}/", action="erase")
        assert answer.status_code == (403 if chosen in [each[:2] for each in self.own_members()] else 404)

    # Accounts

    @act(guests_browsers)
    def sign_up(self, browser):
        self.do.sign_up(browser, self.a_player_of(browser))

    @act(lambda self: self.model.accounts and self.guests_browsers())
    def sign_in(self, browser):
        self.do.sign_in(browser, self.pick(self.model.accounts), self.a_player_of(browser))

    @act(signed_in, weight=1)
    def accept_an_offer(self, browser):
        self.do.accept_offer(browser, self.a_player_of(browser))

    @act(signed_in, weight=1)
    def sign_out(self, browser):
        self.do.sign_out(browser)

    @act(signed_in)
    def change_password(self, browser):
        self.do.change_password(browser)

    @act(signed_in, weight=1)
    def delete_account(self, browser):
        self.do.delete_account(browser)

    # After every step

    def settle(self):
        """Pages catch up, a second passes, and somebody writes in the chat."""
        self.site.reload()
        self.do.note_newcomers()
        self.end_sittings()
        self.site.repair()
        self.site.wait(1)
        self.site.repair()
        self.do.note_newcomers()
        self.end_sittings()
        stored = set(Player.objects.values_list("pk", flat=True))
        for player in self.model.names.keys() - stored:
            self.model.forget(player)
        self.steps += 1
        if inside := [page for page in self.inside() if not self.site.person(page).is_tv]:
            self.do.say(inside[self.steps % len(inside)])
        self.organisers = {}
        for code, player in Member.objects.filter(is_organiser=True).values_list("table", "player"):
            self.organisers.setdefault(code, set()).add(player)

    def end_sittings(self):
        for code in CODES:
            table = tables.with_deadlines_applied(self.site.tables[code])
            self.model.end_sittings(code, [each for each in self.model.names if not table.with_player(each)])


def test_the_site_agrees_with_the_model_whatever_is_done_in_whatever_order(db, settings):
    settings.SWIPE_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    chosen = hypothesis.settings(
        max_examples=RUNS,
        stateful_step_count=STEPS,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(SEED)(WhoIsWho), settings=chosen)
    assert [
        name for name in [*(carry_out.__name__ for carry_out, _ in ACTS), *ALSO_SEEN] if not done[name]
    ] == []
