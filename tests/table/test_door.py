"""Who gets in, and what they may read."""

import pytest

from game.table import commands as c
from game.table.door import entry, invites
from game.table.errors import Dismissed, NotAllowed
from game.table.people import Person, Profile
from tests.support.sitting import Sitting

HOUR = 3600


def locked(*names):
    sitting = Sitting(*names)
    sitting.ask(names[0], c.Lock(on=True))
    return sitting


def reads(sitting, who, version):
    return entry.may_read(sitting.table, sitting.person(who), version)


def farewell(sitting, who, **fields):
    with pytest.raises(Dismissed) as dismissed:
        sitting.arrive(who, **fields)
    return dismissed.value.farewell


def test_someone_removed_stays_out_when_everyone_leaves():
    sitting = locked("Ann", "Bob")
    sitting.ask("Ann", c.Admit(sitting.arrive("Eve").peer))
    sitting.ask("Ann", c.Remove(sitting.person("Eve").peer))
    sitting.arrive("Eve")
    for who in ("Ann", "Bob"):
        sitting.ask(who, c.Leave())
    sitting.wait(HOUR)
    assert (sitting.person("Eve").knocking, sitting.table.host) == (True, None)
    assert sitting.arrive("Bob").seat == 0
    assert sitting.person("Eve").knocking


def test_a_stranger_does_not_inherit_a_locked_lobby_from_a_host_who_is_away():
    sitting = locked("Ann")
    sitting.drop("Ann")
    sitting.arrive("Eve")
    sitting.wait(301)
    assert (sitting.names()[0], sitting.person("Eve").knocking) == ("", True)
    assert sitting.arrive("Ann") is sitting.table.acting_host()


@pytest.mark.parametrize("someone_waits", [True, False])
def test_a_lock_and_a_removal_lapse_once_the_table_has_stood_empty_for_twelve_hours(someone_waits):
    sitting = locked("Ann", "Eve")
    sitting.ask("Ann", c.Remove(sitting.person("Eve").peer))
    written_at = sitting.table.version
    sitting.drop("Ann")
    if someone_waits:
        sitting.arrive("Eve")
        sitting.wait(300 + 12 * HOUR - 1)
        assert sitting.person("Eve").knocking
        sitting.wait(2)
    else:
        sitting.now += 300 + 12 * HOUR + 1
        sitting.arrive("Eve")
    assert (sitting.person("Eve").seat, sitting.table.door.locked) == (0, False)
    assert not reads(sitting, "Eve", written_at)


def test_an_unfinished_game_keeps_its_lock_for_as_long_as_its_seats():
    sitting = locked("Ann").start()
    sitting.drop("Ann")
    sitting.now += 20 * 24 * HOUR
    assert sitting.arrive("Eve").knocking


def test_locking_shuts_out_whoever_had_come_and_gone_before():
    sitting = Sitting("Ann", "Eve")
    sitting.ask("Eve", c.Leave())
    sitting.ask("Ann", c.Lock(on=True))
    assert sitting.arrive("Eve").knocking


def test_turning_many_away_does_not_cost_the_family_its_way_back():
    sitting = locked("Ann", "Bob")
    sitting.ask("Bob", c.Leave())
    for number in range(entry.PEOPLE_REMEMBERED + 5):
        sitting.ask("Ann", c.Remove(sitting.arrive(f"K{number}").peer))
    assert sitting.arrive("Bob").seat == 1


def test_someone_who_knocked_reads_nothing_earlier_on_any_tab_or_visit():
    sitting = locked("Ann")
    sitting.arrive("Bob")
    before_the_answer = sitting.table.version
    sitting.ask("Ann", c.Admit(sitting.person("Bob").peer))
    after_it = sitting.table.version
    sitting.arrive("TV", player="Bob", device="b-Bob", watch=True)
    sitting.ask("Bob", c.Leave())
    sitting.ask("Ann", c.Lock(on=False))
    sitting.arrive("Bob", player="Robert", account=True)
    for who in ("Bob", "TV"):
        assert (reads(sitting, who, before_the_answer), reads(sitting, who, after_it)) == (False, True)
    assert reads(sitting, "Ann", before_the_answer)


@pytest.mark.parametrize("ending", ["block", "removal", "inviter leaves", "time"])
def test_an_invites_way_past_the_lock_ends(ending):
    sitting = locked("Cy")
    sitting.ask("Cy", c.Admit(sitting.arrive("Ann", account=True).peer))
    sitting.apply(c.Invite("Bob", by="Ann"))
    assert not entry.obstacle(sitting.table, Person("", Profile("Bob", "Bob"), devices=("b-Bob",)))
    if ending == "block":
        sitting.apply(c.Uninvite("Bob", by="Ann"))
    elif ending == "removal":
        sitting.ask("Cy", c.Remove(sitting.person("Ann").peer))
    elif ending == "inviter leaves":
        sitting.ask("Ann", c.Leave())
    else:
        sitting.now += invites.INVITE_SECONDS
    assert sitting.arrive("Bob", account=True).knocking


def test_a_tv_takes_nobodys_name():
    sitting = Sitting()
    sitting.arrive("TV", player="Ann", account=True, watch=True)
    sitting.arrive("Bob", player="screen", device="b-screen", watch=True)
    assert (sitting.arrive("Ann", account=True).name, sitting.arrive("Bob").name) == ("Ann", "Bob")
    watchers = sitting.state("Ann")["watchers"]
    assert [(each["name"], each["account"]) for each in watchers] == [("TV", False), ("Bob 2", False)]


def test_a_tv_keeps_no_game_or_chat_alive():
    sitting = Sitting("Ann").start()
    sitting.arrive("TV", watch=True)
    written_at = sitting.table.version
    sitting.ask("Ann", c.Leave())
    sitting.arrive("Bob")
    assert (sitting.table.phase, reads(sitting, "Bob", written_at)) == ("lobby", False)


def test_a_ban_frees_every_place_of_the_account_and_its_sleeping_page_is_told():
    sitting = Sitting("Bob")
    sitting.arrive("Ann", account=True, tab="sleeping")
    sitting.arrive("TV", player="Ann", account=True, watch=True)
    sitting.drop("Ann")
    sitting.apply(c.SendOut("Ann", "banned"))
    assert [person.name for person in sitting.table.people] == ["Bob"]
    assert farewell(sitting, "Ann", tab="sleeping", resume=True) == "banned"


@pytest.mark.parametrize("resume", [True, False])
def test_whoever_was_away_when_the_table_was_closed_is_told(resume):
    sitting = Sitting("Ann").start()
    sitting.drop("Ann")
    sitting.apply(c.Close())
    sitting.arrive("Bob")
    assert farewell(sitting, "Ann", resume=resume) == "closed"


def test_a_reconnect_reopens_no_closed_table_but_a_visit_does():
    sitting = Sitting("Ann")
    sitting.apply(c.Close())
    assert farewell(sitting, "Ann", resume=True) == "closed"
    assert farewell(sitting, "TV", resume=True, watch=True) == "closed"
    assert sitting.arrive("Ann").seat == 0


@pytest.mark.parametrize("how", ["removed", "left", "signed_out"])
def test_a_sleeping_page_learns_why_it_has_no_seat(how):
    sitting = Sitting("Bob").start()
    ann = sitting.arrive("Ann", account=True, tab="sleeping")
    if how == "removed":
        sitting.ask("Bob", c.Remove(ann.peer))
    elif how == "left":
        sitting.arrive("phone", player="Ann", account=True)
        sitting.ask("phone", c.Leave())
    player = "a guest" if how == "signed_out" else "Ann"
    assert farewell(sitting, "Ann", player=player, tab="sleeping", resume=True) == how


def test_a_reconnect_after_a_lobby_seat_has_lapsed_takes_none_until_asked():
    sitting = locked("Ann", "Bob")
    peer = sitting.person("Bob").peer
    sitting.drop("Bob")
    sitting.wait(301)
    bob = sitting.arrive("Bob", resume=True)
    assert (bob.peer, bob.standing, sitting.state("Bob")["may"]) == (peer, "watching", {"sit": True})
    sitting.ask("Bob", c.Sit())
    assert sitting.names()[:2] == ["Ann", "Bob"]


def test_a_watcher_who_reloads_is_the_same_peer_and_keeps_their_turn_for_a_seat():
    sitting = Sitting("Ann", "Bob", players=2)
    peer = sitting.arrive("Cy").peer
    sitting.drop("Cy")
    assert sitting.arrive("Cy").peer == peer
    sitting.drop("Cy")
    sitting.arrive("Cy", resume=True)
    sitting.ask("Bob", c.Leave())
    assert sitting.names() == ["Ann", "Cy"]


@pytest.mark.parametrize("is_tv", [False, True])
def test_a_page_that_was_out_of_the_table_comes_back_as_a_new_visit_and_a_seated_one_does_not(is_tv):
    sitting = Sitting("Ann", players=2)
    pages = sitting.arrive("Bob", tab="bob"), sitting.arrive("Cy", tab="cy", watch=is_tv)
    assert [each.visit for each in pages] == [1, 1]
    sitting.drop("Bob")
    sitting.drop("Cy")
    bob = sitting.arrive("Bob", tab="bob", resume=True)
    cy = sitting.arrive("Cy", tab="cy", resume=True, watch=is_tv)
    assert (bob.visit, cy.visit, cy.peer) == (1, 2, pages[1].peer)


def a_familys_code():
    """Ann has played at it, and gone home."""
    sitting = Sitting("Ann").start()
    sitting.ask("Ann", c.Leave())
    sitting.now += 24 * HOUR
    return sitting


@pytest.mark.parametrize("stranger_stays", [False, True])
def test_a_regular_gets_her_code_back_from_a_stranger_who_locked_it(stranger_stays):
    sitting = a_familys_code()
    sitting.arrive("Eve")
    sitting.ask("Eve", c.Lock(on=True))
    sitting.start()
    if not stranger_stays:
        sitting.drop("Eve")
    assert sitting.arrive("Ann") is sitting.table.acting_host()
    assert sitting.table.phase == ("playing" if stranger_stays else "lobby")


def test_a_stranger_cannot_remove_a_regular_but_another_regular_can():
    sitting = Sitting("Ann", "Bob").start()
    sitting.ask("Ann", c.Remove(sitting.person("Bob").peer))
    sitting.ask("Ann", c.Leave())
    sitting.arrive("Eve")
    assert sitting.arrive("Bob").knocking
    with pytest.raises(NotAllowed, match="no say"):
        sitting.ask("Eve", c.Remove(sitting.arrive("Ann").peer))


def a_game_left_for_tomorrow():
    sitting = Sitting("Ann").start()
    sitting.drop("Ann")
    sitting.wait(HOUR)
    return sitting


def test_a_stranger_gets_no_seat_in_a_game_that_was_left_until_one_of_its_players_is_back():
    sitting = a_game_left_for_tomorrow()
    game = sitting.table.game
    assert sitting.arrive("Eve").seat is None
    assert "sit" not in sitting.state("Eve")["may"]
    with pytest.raises(NotAllowed, match="waiting for its players"):
        sitting.ask("Eve", c.Sit())
    sitting.wait(HOUR)
    assert sitting.table.game == game
    sitting.arrive("Ann")
    sitting.ask("Eve", c.Sit())
    assert sitting.names()[:2] == ["Ann", "Eve"]


@pytest.mark.parametrize("way", ["again", "as a TV"])
def test_having_watched_a_game_that_was_left_gets_a_stranger_no_seat_in_it(way):
    sitting = a_game_left_for_tomorrow()
    sitting.arrive("Eve")
    if way == "as a TV":
        sitting.arrive("second", player="Eve", device="b-Eve", watch=True)
    sitting.ask("Eve", c.Leave())
    if way == "again":
        sitting.arrive("second", player="Eve", device="b-Eve")
    with pytest.raises(NotAllowed, match="waiting for its players"):
        sitting.ask("second", c.Sit())


def test_a_latecomer_sits_down_while_the_host_is_off_sending_the_link():
    sitting = Sitting("Ann").start()
    sitting.drop("Ann")
    sitting.wait(4 * 60)
    assert sitting.arrive("Gran").seat is not None


def test_one_address_cannot_take_every_place_at_the_door():
    sitting = locked("Ann")
    for number in range(entry.MOST_KNOCKS_FROM_AN_ADDRESS):
        sitting.arrive(f"K{number}", address="one")
    with pytest.raises(NotAllowed, match="knocking"):
        sitting.arrive("One more", address="one")
    assert sitting.arrive("Bob", address="another").knocking


def test_someone_whom_the_host_has_blocked_knocks_though_they_were_inside():
    sitting = locked("Ann", "Eve")
    sitting.ask("Eve", c.Leave())
    assert sitting.arrive("Eve", blocked_by=("Ann",)).knocking


@pytest.mark.parametrize("watch", [False, True])
@pytest.mark.parametrize("in_game", [False, True])
def test_on_a_family_only_site_a_guest_gets_nothing_of_a_table_that_nobody_is_at(watch, in_game):
    sitting = Sitting("Ann")
    (sitting.start() if in_game else sitting).drop("Ann")
    sitting.now += 200
    assert not sitting.arrive("Bob", may_open=False, watch=True).knocking
    sitting.now += 200
    with pytest.raises(NotAllowed, match="not open"):
        sitting.arrive("Eve", may_open=False, watch=watch)


def test_a_knocker_takes_nobodys_name_and_a_member_keeps_hers_from_an_account():
    sitting = Sitting()
    sitting.arrive("Ann", account=True)
    sitting.arrive("Gran")
    sitting.ask("Ann", c.Keep("Sunday cards"))
    sitting.ask("Ann", c.Admit(sitting.arrive("Eve", name="Gran", account=True).peer))
    assert sitting.names()[:3] == ["Ann", "Gran", "Gran 2"]
