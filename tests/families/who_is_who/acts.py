"""What people do, done to the site and to the model alike. Any of them may raise a Refusal."""

import json
from itertools import count

from game.engine.errors import Refusal
from game.models import Player
from game.players import merging, passes
from game.players.who import choices_at, who
from game.store import chat, tables
from game.table import commands
from social.families import devices
from social.families.models import KeptTable, Member
from tests.support.accounts import PASSWORD

from .model import Held, Model, Pass
from .site import Site

BROWSERS = ["laptop", "phone", "tablet", "old phone", "new phone"]
CODES = HOME, AWAY = ["HOME", "AWAY"]
SEATS = 5


class Acts:
    def __init__(self, clock, done):
        self.site, self.model = Site(BROWSERS, CODES, clock), Model()
        self.done = done
        self.personal_links, self.move_links = [], []
        """Every one that there has been, with its table."""
        self._numbers = count(100)

    def new_name(self):
        """None is part of another, or of anything else that is stored."""
        return f"Quz{next(self._numbers)}x"

    def seated(self, code):
        return [person.player for person in self.site.tables[code].seated()]

    def host(self, code):
        return self.site.page_of(self.site.tables[code].acting_host())

    def note_newcomers(self):
        for page in self.site.pages:
            if (person := self.site.person(page)) and not person.profile.is_new:
                if person.player not in self.model.names:
                    self.model.new_guest(page.browser, person.player, person.profile.name)
                self.model.comes_to(person.player, page.code)

    def type_name(self, browser, code, name):
        """On the join screen, and from there to the table's page."""
        answer = self.site.post(browser, "/", name=name, code=code)
        table = tables.with_deadlines_applied(self.site.tables[code])
        identity, named = self.site.identity(browser), answer.url.partition("?player=")[2]
        visitor = {each.id: each for each in choices_at(identity, table)}.get(named) or who(identity, table)
        if visitor.id not in self.model.names:
            self.model.new_guest(browser, visitor.id, name)
        return self.join_as(browser, code, visitor.id)

    def join_as(self, browser, code, player):
        may = player in self.model.may_be(browser, code)
        if may:
            self.model.comes_to(player, code)
        try:
            page = self.site.join(self.site.new_page(browser, code, player=player))
        except Refusal as refusal:
            assert (refusal.why.code == "not_that_player") != may  # noqa: PT017
            self.done["a join as somebody else"] += not may
            raise
        assert may
        assert self.site.person(page).player == player
        return page

    def watch(self, browser, code):
        return self.site.join(self.site.new_page(browser, code, name="TV", watch=True))

    def say(self, page):
        person = self.site.person(page)
        assert chat.add(self.site.tables[page.code], person, "Hello")

    def _to_a_deal(self, page):
        site, table = self.site, self.site.tables[page.code]
        if table.phase == "game_over":
            site.ask(page, commands.PlayAgain(table.game_number))
        if table.phase == "round_over":
            site.wait(table.deal_after)
        elif table.phase != "playing":
            site.ask(self.host(page.code), commands.Configure(options={"players": SEATS, "rounds": 2}))
            site.ask(self.host(page.code), commands.Start())

    def win_round(self, page):
        self._to_a_deal(page)
        code, seat = page.code, self.site.person(page).seat
        holders = {person.seat: person.player for person in self.site.tables[code].seated()}
        cards = [self.site.chance.randint(1, 9) for _ in range(SEATS)]
        self.site.go_out(page, cards)
        game, points = self.site.tables[code].game, [2 * n * (at != seat) for at, n in enumerate(cards)]
        self.model.round_ends(code, game.id, len(game.sheet), holders, points)
        self._note_end(code)

    def end_game(self, code):
        self.site.ask(self.host(code), commands.EndGame(self.site.tables[code].game_number))
        self._note_end(code)

    def _note_end(self, code):
        table = self.site.tables[code]
        if table.phase == "game_over" and table.game.sheet:
            holders = {person.seat: person.player for person in table.seated()}
            self.model.game_ends(code, table.game.id, holders, table.game.totals)
            self.done["a game's end"] += 1

    def make_move_link(self, page):
        player = self.site.person(page).player
        token = passes.make_move_link(self.site.tables[page.code], player)
        self.model.lend(token, player, page.code)
        self.move_links.append((page.code, token))

    def follow_move_link(self, browser, code, token):
        page = self.site.new_page(browser, code, token=token)
        player = self.site.follow_link(page)
        assert Pass(token, player, code, for_a_sitting=True) in self.model.passes
        self.model.end_passes(lambda each: each.browser == token)
        self.model.lend(browser, player, code)
        return self.site.join(page)

    def confirm_claim(self, judge, claimant):
        person, table = self.site.person(claimant), self.site.tables[judge.code]
        owner = table.with_peer(person.claims)
        self.site.ask(judge, commands.GiveSeat(owner.seat, person.peer))
        self.model.lend(claimant.browser, owner.player, judge.code)
        assert self.site.person(claimant).player == owner.player

    def keep(self, code):
        games = set(self.site.tables[code].sitting_games)
        self.site.ask(self.host(code), commands.Keep("Sunday cards"))
        self.model.members[code], self.model.records[code] = {}, games
        for player in self.seated(code):
            self._note_member(code, player)

    def make_member(self, organiser, person):
        self.site.ask(organiser, commands.MakeMember(person.peer))
        self._note_member(organiser.code, person.player)

    def _note_member(self, code, player):
        member = Member.objects.get(table=code, player=player)
        if player not in self.model.current(code):
            self.model.name_member(code, player, member.name)
        self.model.links[member.token] = code, player
        self.personal_links.append((code, member.token))

    def _move(self, old, new, code, *, was_seated):
        self.model.move(old, new, code)
        assert old not in self.seated(code)
        assert new in self.seated(code) or not was_seated, "a seat is lost"

    def follow_personal_link(self, browser, code, token, *, keeps_seat):
        model, member = self.model, self.model.links.get(token, (code, None))[1]
        asked = member and merging.visitor_in_play(
            self.site.identity(browser), code, Player.objects.get(pk=member)
        )
        answer = self.site.post(
            browser, f"/t/{code}/me/", token=token, yes="yes" if keeps_seat else "another"
        )
        assert answer.status_code == (302 if member else 404)
        if not member:
            self.done["a dead personal link"] += 1
            return
        if asked and keeps_seat:
            assert model.signed_in.get(browser) == asked.id or Pass(browser, asked.id) in model.passes
            assert asked.id not in model.current(code)
            old, member = (member, asked.id) if asked.id in model.accounts else (asked.id, member)
            assert old not in model.accounts
            self._move(old, member, code, was_seated=True)
            self.done["a visitor who turns out to be a member"] += 1
        if model.signed_in.get(browser) != member:
            model.grant(browser, member, code)
        self.join_as(browser, code, member)

    def recognise(self, organiser, person, member):
        merging.recognise_knock(organiser.code, organiser.socket, person.peer, member)
        self.site.reload()
        self._recognised(organiser.code, person.player, person.device, member, person)

    def answer_request(self, browser, code, request):
        person = self.site.tables[code].with_player(request.newcomer_id)
        self.as_organiser(browser, code, f"devices/{request.pk}/", yes="yes")
        if not devices.waiting(code).filter(pk=request.pk).exists():
            person = person if person and person.device == request.device else None
            self._recognised(code, request.newcomer_id, request.device, request.member.player_id, person)

    def _recognised(self, code, newcomer, device, member, person):
        model = self.model
        if newcomer != member or member not in model.accounts:
            model.grant(self.site.browser_on[device], member, code)
        if person and newcomer != member:
            model.end_sittings(code, [newcomer])
        if newcomer not in model.accounts and newcomer not in model.current(code):
            self._move(newcomer, member, code, was_seated=person and person.seat is not None)

    def as_organiser(self, browser, code, page, **fields):
        self.site.post(browser, f"/t/{code}/switch/", member=self.model.signed_in[browser])
        answer = self.site.post(browser, f"/t/{code}/{page}", **fields)
        assert answer.status_code == 302
        return answer

    def manage(self, browser, code, player, action, **fields):
        key = Member.objects.get(table=code, player=player).pk
        self.as_organiser(browser, code, f"members/{key}/", action=action, **fields)
        return key

    def add_member(self, browser, code):
        self.as_organiser(browser, code, "members/", name=(name := self.new_name()))
        player = Member.objects.get(table=code, name=name).player_id
        self.model.names[player] = name
        self._note_member(code, player)

    def rename_member(self, browser, code, player):
        self.manage(browser, code, player, "rename", name=(name := self.new_name()))
        self.model.name_member(code, player, name)

    def rename_self(self, page):
        model, player, name = self.model, self.site.person(page).player, self.new_name()
        answer = self.site.post(page.browser, f"/me/?table={page.code}", player=player, name=name)
        is_own = Pass(page.browser, player) in model.passes
        is_member = player in model.current(page.code) and (
            model.signed_in.get(page.browser) == player
            if player in model.accounts
            else is_own or Pass(page.browser, player, page.code) in model.passes
        )
        assert answer.status_code == (302 if is_own or is_member else 409)
        if is_own:
            model.rename_guest(player, name)
        if is_member:
            model.name_member(page.code, player, name)

    def merge(self, browser, code, twin, into):
        was_seated, name = {twin, into} & set(self.seated(code)), self.model.members[code][into].name
        self.manage(browser, code, into, "merge", twin=Member.objects.get(table=code, player=twin).pk)
        old, new = (into, twin) if twin in self.model.accounts else (twin, into)
        self._move(old, new, code, was_seated=was_seated)
        self.model.name_member(code, new, name)
        self._note_member(code, new)

    def replace_link(self, browser, code, player):
        # A lobby seat may have lapsed while no page was open to notice.
        self.site.apply(code, commands.Tick())
        was_seated = player in self.seated(code)
        now_is = Member.objects.get(pk=self.manage(browser, code, player, "new_link")).player_id
        self.model.replace_link(player, code, now_is)
        self._note_member(code, now_is)
        assert (now_is in self.seated(code)) == was_seated

    def remove(self, browser, code, player, *, erase):
        self.manage(browser, code, player, "erase" if erase else "remove")
        self._note_going(code, player, erase=erase)

    def _note_going(self, code, player, *, erase):
        assert not self.site.tables[code].with_player(player)
        (self.model.erase if erase else self.model.remove)(player, code)

    def _is_last_account(self, code, player):
        return [each for each in self.model.current(code) if each in self.model.accounts] == [player]

    def leave_table(self, browser, code, player, *, erase):
        ends_it = self._is_last_account(code, player)
        fields = (
            {"player": player} | ({"erase": "on"} if erase else {}) | ({"ends_it": "on"} if ends_it else {})
        )
        self.site.post(browser, f"/t/{code}/switch/", member=player)
        assert self.site.post(browser, f"/t/{code}/leave/", **fields).status_code == 302
        if ends_it:
            self._note_end_of_keeping(code)
        if erase or not ends_it:
            self._note_going(code, player, erase=erase)

    def _note_end_of_keeping(self, code):
        assert not KeptTable.objects.filter(code=code).exists()
        self.model.end_keeping(code)
        self.done["the end of a kept table"] += 1

    def save_sheet(self, browser, code, players):
        key = self.new_name()
        sheet = {"names": ["A", "B"], "rounds": "1", "entries": [["0", "7"]]}
        members = [Member.objects.get(table=code, player=player).pk for player in players]
        path = f"/score/save/?table={code}"
        assert (
            self.site.post(browser, path, sheet=json.dumps(sheet), sheet_id=key, member=members).status_code
            == 302
        )
        self.model.records[code].add(key)
        for seat, (player, points) in enumerate(zip(players, (0, 7), strict=True)):
            self.model.held.append(Held(code, key, None, seat, player, points, not points, (points,), False))

    def sign_up(self, browser, player):
        name, seats = self.new_name(), self._seats()
        fields = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD, "player": player}
        assert self.site.post(browser, "/accounts/signup/", **fields).status_code == 302
        account = Player.objects.get(user__username=name).pk
        self.model.new_account(account, name)
        self._take(browser, account, player, seats)
        return account

    def sign_in(self, browser, account, player):
        seats, fields = self._seats(), {"login": self.model.names[account], "password": PASSWORD}
        assert self.site.post(browser, "/accounts/login/", player=player, **fields).status_code == 302
        self._take(browser, account, player, seats)

    def accept_offer(self, browser, player):
        seats = self._seats()
        self.site.post(browser, "/me/account/", player=player)
        self._take(browser, self.model.signed_in[browser], player, seats)

    def _seats(self):
        return {code: self.seated(code) for code in CODES}

    def _take(self, browser, account, player, seats):
        self.model.signed_in[browser] = account
        for code in self.model.take(browser, player, seats):
            assert account in self.seated(code) or player not in seats[code], "a seat is lost"
            self.done["an account taking a player"] += 1

    def sign_out(self, browser):
        self.site.post(browser, "/accounts/logout/")
        del self.model.signed_in[browser]
        self.site.close_signed_out_pages()

    def change_password(self, browser):
        fields = {"oldpassword": PASSWORD, "password1": PASSWORD}
        assert self.site.post(browser, "/accounts/password/change/", **fields).status_code == 302
        self.model.new_password(browser)
        account = self.model.signed_in[browser]
        for code in self.model.members:
            if account in self.model.current(code):
                self._note_member(code, account)
        self.site.close_signed_out_pages()

    def delete_account(self, browser):
        account = self.model.signed_in[browser]
        ended = [code for code in self.model.members if self._is_last_account(code, account)]
        assert self.site.post(browser, "/account/delete/", password=PASSWORD).status_code == 302
        for code in ended:
            self._note_end_of_keeping(code)
        self.model.delete(account, CODES)
        self.site.close_signed_out_pages()
