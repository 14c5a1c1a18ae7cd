from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import export
from game.table import commands
from realtime.models import Process
from social.friends import contacts, invitations, presence
from social.friends.models import Contact, Invitation, OnlineMark
from tests.support.results import StoredSitting


@pytest.fixture
def trio(signed_in):
    Process.objects.create(id="p1", address="here", seen_at=timezone.now() + timedelta(hours=1))
    return [signed_in(name) for name in ("Ann", "Bob", "Cyd")]


def add(client, name):
    return client.post("/friends/", {"name": name}, follow=True).text


def press(client, button, code=""):
    return client.post(f"/friends/?table={code}", {"do": button}, follow=True).text


def befriend(one, other):
    add(one, other.user.username)
    add(other, one.user.username)


def lists(client):
    circle = client.get("/friends/").context["circle"]
    return {
        name: [entry.name for entry in entries]
        for name, entries in zip(circle._fields, circle[:4], strict=False)
        if entries
    }


def sit(trio, *names):
    return StoredSitting(*names, accounts=[client.user for client in trio])


def test_two_people_are_friends_once_both_have_added(trio):
    ann, bob, _ = trio
    assert "once they add you back" in add(ann, " bOB ")
    assert (lists(ann), lists(bob)) == ({"waiting": ["Bob"]}, {"added_you": ["Ann"]})
    assert "You have added Bob already" in add(ann, "Bob")
    assert "You and Ann are friends now" in press(bob, "add:Ann")
    assert (lists(ann), lists(bob)) == ({"friends": ["Bob"]}, {"friends": ["Ann"]})
    assert "friends already" in add(ann, "Bob")
    assert "example.org" not in ann.get("/friends/").text
    press(bob, "remove:Ann")
    assert lists(ann) == lists(bob) == {}


def test_bad_names_get_friendly_answers_and_stay_in_the_field(trio):
    ann, _, cyd = trio
    cyd.user.is_active = False
    cyd.user.save()
    for typed, answer in {
        "": "Type your friend’s player name",
        "ann": "That’s you!",
        "Bobb": "Nobody has that player name",
        "Cyd": "Nobody has that player name",
        "Bob\0": "Nobody has that player name",
        "Bob@example.org": "not by email",
    }.items():
        page = add(ann, typed)
        assert answer in page
        assert f'value="{typed}"' in page
    assert "<script>x" not in add(ann, '"><script>x')
    assert "out of date" in press(ann, "hug:Bob")
    assert not Contact.objects.exists()


def test_a_block_hides_someone_who_is_not_told_and_cannot_lift_it(trio):
    ann, bob, _ = trio
    befriend(ann, bob)
    press(ann, "block:Bob")
    for button in ("remove:Ann", "unblock:Ann", "block:Ann", "unblock:Ann"):
        press(bob, button)
    assert "Added Ann. You’ll be friends once" in add(bob, "Ann")
    assert (lists(ann), lists(bob)) == ({"blocked": ["Bob"]}, {"waiting": ["Ann"]})
    assert [entry["status"] for entry in export.everything_about(bob.user)["friends"]] == ["added"]
    assert "Unblock them first" in add(ann, "Bob")
    press(ann, "unblock:Bob")
    assert lists(ann) == {"added_you": ["Bob"]}


def test_only_a_mutual_friend_learns_anything_or_can_invite(trio):
    ann, bob, cyd = trio
    befriend(ann, bob)
    add(cyd, "Ann")
    add(bob, "Cyd")
    before = [cyd.get("/friends/list/").text]
    anns, cyds = sit(trio, "Ann", "Bob"), sit(trio, "Cyd")
    assert f'At table <span translate="no">{anns.code}</span>' in bob.get("/friends/list/").text
    assert cyds.code not in bob.get("/friends/").text
    assert [cyd.get("/friends/list/").text] == before
    for name in ("Ann", "Bob"):
        assert "once you have both added" in press(cyd, f"invite:{name}", cyds.code)
    assert invitations.waiting() == []


def test_where_a_friend_is_comes_from_the_stored_table(trio):
    ann, bob, cyd = trio
    befriend(ann, bob)

    def where():
        return ann.get("/friends/").context["circle"].friends[0].where

    assert where() is None
    table = sit(trio, "Cyd")
    OnlineMark.objects.create(user=bob.user, process="p1", code=table.code)
    assert where() == presence.Whereabouts()
    table.ask("Cyd", commands.Lock(True))
    table.arrive("Bob", resume=True)
    assert where() == presence.Whereabouts()
    table.ask("Cyd", commands.Lock(False))
    table.ask("Bob", commands.Leave())
    table.arrive("Bob", watch=True)
    assert where() == presence.Whereabouts(), "a friend with only a TV there can still be invited"
    for guest in "Di", "Ed", "Flo":
        table.arrive(guest)
    table.arrive("Bob")
    assert where() == presence.Whereabouts(table.code, seated=False)

    own = sit(trio, "Bob").start()
    assert where() == presence.Whereabouts(own.code, seated=True, in_game=True)
    own.drop("Bob")
    assert where().code == table.code

    Process.objects.update(seen_at=timezone.now() - timedelta(seconds=8))
    assert where() is None
    Process.objects.all().delete()
    presence.prune()
    assert not OnlineMark.objects.exists()
    assert lists(cyd) == {}


def test_an_invite_needs_a_seat_is_rationed_and_lapses(trio, signed_in):
    ann, bob, cyd = trio
    befriend(ann, bob)
    befriend(ann, cyd)
    elsewhere = sit(trio, "Cyd")
    elsewhere.arrive("Ann", watch=True)
    for code in ("", "NOTABLE", elsewhere.code):
        assert "Take a seat" in press(ann, "invite:Cyd", code)
    code = sit(trio, "Ann").code
    assert ["Invited Bob" in press(ann, "invite:Bob", code) for _ in range(4)] == [True, True, True, False]
    assert [invitation[1:] for invitation in invitations.waiting()] == [(bob.user.pk, "Ann", code, False)]
    invitations.seen(cyd.user.pk, invitations.waiting()[0].id)
    assert not invitations.waiting()[0].seen

    Invitation.objects.update(sent_at=timezone.now() - timedelta(minutes=11))
    assert invitations.waiting() == []
    Invitation.objects.update(sent_at=timezone.now())
    press(bob, "block:Ann")
    assert invitations.waiting() == []

    befriend(ann, signed_in("Dee"))
    for _ in range(invitations.IN_ALL.count):
        invitations.IN_ALL.take(ann.user.pk)
    assert "a lot of invites" in press(ann, "invite:Dee", code)


def test_adding_has_a_rate_and_a_size(trio, monkeypatch):
    ann, bob, _ = trio
    monkeypatch.setattr(contacts, "MOST_ADDED", 1)
    add(ann, "Bob")
    assert "Your list is full" in add(ann, "Cyd")
    for _ in range(contacts.ADDS.count):
        contacts.ADDS.take(bob.user.pk)
    assert "Try again in an hour" in add(bob, "Cyd")


def test_a_deleted_account_takes_its_friendships_with_it(trio):
    ann, bob, _ = trio
    befriend(ann, bob)
    press(ann, "invite:Bob", sit(trio, "Ann").code)
    OnlineMark.objects.create(user=ann.user, process="p1")
    assert [entry["status"] for entry in export.everything_about(ann.user)["friends"]] == ["friend"]
    ann.user.delete()
    assert [model.objects.count() for model in (Contact, Invitation, OnlineMark)] == [0, 0, 0]


def test_a_guest_is_offered_sign_in_that_leads_back_to_the_table(db, client):
    dialog = {"HX-Request": "true", "HX-Current-URL": "http://testserver/t/ABC/"}
    for path in ("/friends/", "/funtistics/"):
        page = client.get(path, headers=dialog).text
        assert "/accounts/login/?next=%2Ft%2FABC%2F" in page
        assert "/leaderboard/" in page
    assert client.get("/friends/list/").status_code == 403
