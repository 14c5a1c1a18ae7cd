"""Personal links, shared tablets, and members coming and going."""

import json

import pytest
from django.utils.html import strip_tags

from accounts.export import everything_about
from accounts.models import User
from game.table import commands
from game.table.errors import Dismissed, NotAllowed
from social.families.models import KeptGame, KeptTable, Member
from tests.support.accounts import PASSWORD
from tests.support.family import everything_stored


def token_of(family, name):
    return {each["name"]: each["token"] for each in family.api("Ann").json()["members"]}[name]


def follow(family, who, name):
    return family.post(who, "me/", token=token_of(family, name), yes="yes")


def me(family, who):
    return family.get(who, "home/").context["me"].name


def test_a_link_makes_any_browser_that_member_and_looking_at_it_changes_nothing(family):
    family.post("Ann", "members/", name="Gran")
    token = token_of(family, "Gran")
    assert family.get("iPad", "me/").status_code == 200
    assert "Gran" in family.post("iPad", "me/", token=token).text
    assert family.api("iPad").status_code == 404
    follow(family, "iPad", "Gran")
    assert "table/main.js" in family.get("iPad", "").text
    seat = family.arrive("iPad", name="").seat
    phone = family.arrive("phone", token=token)
    assert (phone.name, phone.seat, phone.knocking) == ("Gran", seat, False)
    assert "token" not in json.dumps(family.api("phone").json()["members"])
    for bad in "", "x", "\0", token[:-1]:
        assert family.post("Mallory", "me/", token=bad, yes="yes").status_code == 404


def test_an_organisers_link_gives_neither_their_account_nor_their_powers(family):
    follow(family, "borrowed", "Ann")
    assert family.browser("borrowed").get("/account/").status_code == 302
    assert "token" not in json.dumps(family.api("borrowed").json()["members"])
    for page in "next/", "name/", "leave/", f"members/{family.member('Bob').pk}/":
        assert family.post("borrowed", page, action="remove", erase="on").status_code == 403
    assert family.arrive("borrowed").seat == 0
    assert "organise" not in family.state("borrowed")["may"]
    family.sign_in("borrowed")
    family.post("borrowed", "account/")
    assert family.member("Ann").account == "Ann"
    assert family.arrive("Ann").organises


def test_a_replaced_link_cuts_off_its_browsers_socket_and_calendar(family):
    old, feed = token_of(family, "Bob"), family.api("Bob").json()["calendar"]
    tab = family.person("Bob").tab
    family.manage("Bob", "new_link")
    assert family.api("Bob").status_code == family.browser("Bob").get(feed).status_code == 404
    with pytest.raises(Dismissed):
        family.arrive("Bob", resume=True, tab=tab)
    with pytest.raises(NotAllowed):
        family.arrive("Bob", token=old)
    stale = family.arrive("Bob")
    assert (stale.knocking, stale.is_member) == (True, False)
    assert not family.arrive("phone", token=token_of(family, "Bob")).knocking


def test_a_shared_tablet_switches_between_those_who_have_used_it_and_only_those(family):
    follow(family, "Ann", "Bob")
    assert me(family, "Ann") == "Bob"
    bob = family.arrive("Ann", name=None)
    assert (bob.name, bob.is_signed_in, bob.organises) == ("Bob", False, False)
    family.post("Ann", "switch/", member=family.member("Cy").player_id)
    assert me(family, "Ann") == "Bob"
    family.post("Ann", "switch/", member=family.member("Ann").player_id, at_table="yes")
    assert family.arrive("Ann").organises
    assert family.names() == ["Ann", "", "Cy"]
    family.browser("Ann").cookies.pop("swipe_session")
    assert (me(family, "Ann"), family.get("Ann", "home/").context["current"].others) == ("Bob", [])


def test_a_member_who_creates_an_account_keeps_their_record_on_any_device(family):
    family.game_won_by("Bob")
    fields = {"username": "Robert", "email": "bob@example.org", "password1": PASSWORD}
    fields["player"] = family.member("Bob").player_id
    assert family.browser("Bob").post("/accounts/signup/", fields).status_code == 302
    family.sign_in("Robert")
    assert family.standings("Robert")[0] == ("Bob", 1, 1, 0)
    assert family.arrive("Robert").seat == 1
    [table] = everything_about(family.users["Robert"])["tables"]
    assert (table["table"], [game["won"] for game in table["games"]]) == ("Sunday cards", [True])
    assert family.member("Bob").token not in str(table)


def test_a_rename_reaches_the_record_and_the_table_and_names_stay_apart(family):
    family.game_won_by("Bob")
    assert "already a member called cy" in family.manage("Bob", "rename", name="cy").text
    assert family.manage("Bob", "rename", name=" ").status_code == 400
    family.manage("Bob", "rename", name="<b>Uncle</b>")
    assert family.reload().names()[1] == family.standings()[0][0] == "<b>Uncle</b>"
    assert "<b>Uncle" not in family.get("Ann", "record/").text


def test_a_removed_member_knocks_and_stays_in_the_record(family):
    family.game_won_by("Bob")
    before = family.standings()
    family.manage("Bob", "remove")
    assert family.reload().table.on_socket(family.sockets["Bob"]) is None
    assert (family.arrive("Bob").knocking, family.api("Bob").status_code) == (True, 404)
    assert family.standings() == before


def test_a_member_can_leave_and_have_their_name_erased_everywhere(family):
    family.game_won_by("Bob")
    family.post("Bob", "leave/", erase="on")
    assert family.standings()[0] == ("A former player", 1, 1, 0)
    assert "Bob" not in everything_stored()


@pytest.mark.parametrize("how", ["leaves", "is deleted"])
def test_when_the_last_organiser_goes_a_member_with_an_account_takes_over(family, how):
    family.game_won_by("Ann")
    family.sign_in("Cy")
    family.post("Cy", "account/")
    family.arrive("Cy")
    assert family.manage("Ann", "demote").status_code == 302
    assert family.member("Ann").is_organiser
    family.post("Ann", "leave/") if how == "leaves" else family.users["Ann"].delete()
    assert family.member("Cy").is_organiser
    assert family.reload().table.acting_host().name == "Cy"
    assert family.standings("Cy")[0][0] == ("Ann" if how == "leaves" else "A former player")


def test_with_no_heir_the_table_is_deleted_only_after_the_question(family):
    family.game_won_by("Ann")
    assert "Sunday cards" in family.browser("Ann").get("/account/delete/").text
    assert "deleted for everyone" in family.post("Ann", "leave/").text
    assert KeptTable.objects.exists()
    family.post("Ann", "leave/", ends_it="yes")
    assert [model.objects.count() for model in (KeptTable, KeptGame, Member)] == [0, 0, 0]
    assert not family.arrive("Dan").knocking


def test_a_second_organiser_can_be_made_and_handed_hosting(family):
    family.manage("Bob", "promote")
    assert not family.member("Bob").is_organiser
    family.sign_in("Bob")
    family.post("Bob", "account/")
    family.arrive("Bob")
    family.manage("Bob", "promote")
    family.ask("Ann", commands.MakeHost(family.person("Bob").peer))
    assert family.state("Bob")["may"]["organise"]


def test_the_join_screen_lists_my_tables_with_who_is_there(family, monkeypatch):
    monkeypatch.setattr("realtime.process.dead_among", lambda processes: {})
    family.drop("Cy")
    page = strip_tags(family.browser("Cy").get("/").text)
    assert "Sunday cards" in page
    assert "There now: Ann and Bob" in page
    assert "Sunday cards" not in family.browser("Mallory").get("/").text


def test_the_admin_shows_no_link_and_can_rename_and_delete(family, client):
    family.game_won_by("Bob")
    client.force_login(User.objects.create_superuser("Root", "root@example.org"))
    bob, table = family.member("Bob"), f"/admin/families/kepttable/{family.code}/"
    for path in "/admin/families/kepttable/", f"{table}change/", f"/admin/families/member/{bob.pk}/change/":
        page = client.get(path)
        assert (page.status_code, bob.token in page.text) == (200, False)
    client.post(f"/admin/families/member/{bob.pk}/change/", {"name": "Robert"})
    assert family.reload().names()[1] == "Robert"
    client.post(f"{table}delete/", {"post": "yes"})
    assert (KeptTable.objects.count(), family.reload().table.kept) == (0, None)
