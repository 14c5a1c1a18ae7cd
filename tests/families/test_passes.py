"""A browser is a player only for as long as its pass lasts, and a round counts once."""

import time

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from game.models import Appearance, ChatLine, Place, SavedTable, Summary
from game.players import arriving, merging, passes
from game.players.who import choices_at
from game.protocol.incoming import Join
from game.store import chat, tables
from game.table import commands
from game.table.errors import NotAllowed
from game.table.machine import advance
from game.table.people import Connection
from social.families import devices, standings
from tests.support.accounts import PASSWORD
from tests.support.rigging import holding
from tests.support.sitting import Sitting


def lend(family, name, to):
    token = passes.make_move_link(family.reload().table, family.person(name).player)
    return family.arrive(to, token=token)


def may_be(family, who):
    return [each.name for each in choices_at(family.identity(who), family.reload().table)]


def sign_up(family, who, name):
    fields = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD}
    family.browser(who).post("/accounts/signup/", fields | {"player": family.member(who).player_id})
    return User.objects.get(username=name)


def new_password(user):
    user.set_password(PASSWORD)
    user.save()


@pytest.mark.parametrize(
    "cut_off",
    [
        lambda family: family.manage("Gran", "new_link"),
        lambda family: family.manage("Gran", "remove"),
        lambda family: new_password(family.users["Gran"]),
    ],
    ids=["new link", "removal", "new password"],
)
def test_a_join_that_is_under_way_when_its_pass_ends_is_not_stored(family, cut_off):
    family.post("Ann", "members/", name="Gran")
    for who in "Gran", "iPad":
        family.post(who, "me/", token=family.member("Gran").token, yes="yes")
    family.users["Gran"] = sign_up(family, "Gran", "Gran")
    before = family.reload().table
    arrival = arriving.arrival(
        arriving.Joining(family.identity("iPad"), Join(), Connection("s", "p1"), ""), before
    )
    assert arrival.profile.name == "Gran"
    cut_off(family)
    assert not tables.save(before, advance(before, arrival, time.time(), family.chance))


def test_a_personal_link_changes_a_face_only_if_no_other_table_shows_it(family):
    bob = family.member("Bob")
    family.post("iPad", "me/", token=bob.token, yes="yes")
    assert family.browser("iPad").get("/avatar/", {"player": bob.player_id}).status_code == 200
    elsewhere = SavedTable.objects.create(code="ELSEWHERE", version=1, format=3, changed_at=timezone.now())
    Place.objects.create(player=bob.player, table=elsewhere, is_seat=True)
    assert family.browser("iPad").get("/avatar/", {"player": bob.player_id}).status_code == 403
    assert family.browser("Bob").get("/avatar/", {"player": bob.player_id}).status_code == 200


def test_someone_who_knows_a_members_name_cannot_fill_the_requests_from_new_devices(family):
    family.post("Ann", "members/", name="Gran")
    for at in range(devices.MOST_REQUESTS_FOR_A_MEMBER + 2):
        family.arrive(f"stranger {at}", name="Gran")
        family.drop(f"stranger {at}")
    gran = family.arrive("new phone", name="Gran")
    waiting = [each.device for each in devices.waiting(family.code)]
    assert (len(waiting), waiting[-1]) == (devices.MOST_REQUESTS_FOR_A_MEMBER, gran.device)


def test_a_tv_does_not_borrow_a_seat_with_its_phone(family):
    bob = lend(family, "Bob", to="phone")
    family.browsers["TV"] = family.browser("phone")
    assert family.arrive("TV", watch=True).player != bob.player


@pytest.mark.parametrize("change", ["merge", "end of keeping"])
def test_a_tv_joins_again_when_its_browser_may_no_longer_be_its_player(family, change):
    family.post("TV", "me/", token=family.member("Bob").token, yes="yes")
    tv = family.arrive("TV", watch=True)
    if change == "merge":
        family.manage("Cy", "merge", twin=family.member("Bob").pk)
    else:
        family.post("Ann", "leave/", ends_it="yes")
    assert family.reload().table.with_peer(tv.peer) is None
    again = family.arrive("TV", watch=True, resume=True, tab=tv.tab)
    assert (again.peer, again.knocking) == (tv.peer, False)


def test_a_new_members_tv_is_a_members_too(family):
    dan = family.arrive("Dan")
    family.browsers["TV"] = family.browser("Dan")
    assert family.arrive("TV", watch=True).knocking
    family.ask("Ann", commands.MakeMember(dan.peer))
    assert (family.person("TV").profile.role, family.person("TV").knocking) == ("member", False)


def test_signing_out_ends_a_page_that_was_opened_as_a_guest(family):
    sign_up(family, "Bob", "Robert")
    assert family.reload().person("Bob").link
    family.browser("Bob").post("/accounts/logout/")
    robert = family.reload().table.with_player(family.member("Bob").player_id)
    assert (robert.seat, robert.link) == (1, None)


def test_a_borrowed_seat_is_over_next_week_even_if_its_player_is_back_first(family):
    lend(family, "Bob", to="phone")
    for who in "Ann", "phone", "Cy":
        family.drop(who)
    family.now += 7 * 24 * 3600
    with time_machine.travel(family.now):
        family.arrive("Bob")
        assert may_be(family, "phone") == []


def test_two_seats_of_one_person_count_once_in_each_round(family):
    family.ask("Ann", commands.Configure(options={"rounds": 2}))
    family.start()
    family.plant(holding("AS"), holding("5C"), holding("3C"))
    family.play("Ann", "AS")
    family.manage("Bob", "merge", twin=family.member("Cy").pk)
    family.reload().plant(holding("AS"), holding("4C"), holding("4C"))
    family.play("Ann", "AS")
    [_, bob] = standings.standings_of(family.kept).all_time
    figures = Summary.objects.get(user=sign_up(family, "Bob", "Robert"))
    assert (bob.rounds, bob.points) == (figures.rounds, figures.points) == (2, 3 + 4)


def test_the_last_organiser_is_erased_from_the_replays_that_outlast_the_table(family):
    family.game_won_by("Ann")
    family.post("Ann", "leave/", ends_it="yes", erase="on")
    assert {each.player.name for each in Appearance.objects.all()} == {"", "Bob", "Cy"}


def test_nobody_becomes_a_banned_member(family):
    robert = sign_up(family, "Bob", "Robert")
    robert.is_active = False
    robert.save()
    bob, dan = family.member("Bob"), family.arrive("Dan")
    family.ask("Ann", commands.Admit(dan.peer))
    assert family.post("Dan", "me/", token=bob.token, yes="yes").status_code == 404
    with pytest.raises(NotAllowed):
        merging.recognise_knock(family.code, family.sockets["Ann"], dan.peer, bob.player_id)
    family.manage("Bob", "merge", twin=family.member("Cy").pk)
    assert family.reload().names() == ["Ann", "Dan", "Cy"]


def test_a_new_password_takes_the_accounts_tables_before_its_row_as_a_rounds_end_does(family):
    sign_up(family, "Bob", "Robert")
    with CaptureQueriesContext(connection) as queries:
        family.browser("Bob").post(
            "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": PASSWORD}
        )
    locks = ('SELECT "game_savedtable"."code"', 'UPDATE "accounts_user"')
    taken = [lock for query in queries for lock in locks if query["sql"].startswith(lock)]
    assert tuple(taken[:2]) == locks


@pytest.mark.parametrize(("has_account", "writer"), [(False, "Bob"), (True, "Dan")])
def test_a_claimants_chat_is_erased_with_the_player_whose_name_is_on_it(family, has_account, writer):
    family.start()
    family.drop("Bob")
    if has_account:
        family.sign_in("Dan")
    dan = family.arrive("Dan")
    family.ask("Ann", commands.Admit(dan.peer))
    chat.add(family.table, family.person("Dan"), "It's me")
    family.ask("Dan", commands.Claim(1))
    family.ask("Ann", commands.GiveSeat(1, dan.peer))
    line = ChatLine.objects.get()
    assert line.name == line.player.name == writer


def test_a_stranger_who_finds_a_game_waiting_cannot_end_it():
    sitting = Sitting("Gus", players=2).start()
    sitting.drop("Gus")
    sitting.arrive("Eve")
    for request in commands.EndGame(1), commands.LastRound(1, True):
        with pytest.raises(NotAllowed):
            sitting.ask("Eve", request)
    assert "end_game" not in sitting.state("Eve")["may"]
    sitting.arrive("Gus")
    sitting.drop("Gus")
    sitting.ask("Eve", commands.EndGame(1))
    assert sitting.table.phase == "game_over"
