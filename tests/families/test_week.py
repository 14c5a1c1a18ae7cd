"""Deal of the week."""

import json
from datetime import timedelta

from django.utils import timezone
from django.utils.html import strip_tags

from game.learning import stored_rounds
from game.models import RoundResult, Summary
from social.families.models import Try, WeeklyDeal
from tests.support.player import simple_move


def begin(family, who):
    family.post(who, "week/")
    return family.get(who, "week/play/").context["a_try"].pk


def look(family, who, key):
    return family.get(who, f"week/play/{key}/").json()["views"]


def send(family, who, key, move):
    path = f"/t/{family.code}/week/play/{key}/"
    return family.browser(who).post(path, json.dumps(move), content_type="application/json")


def play(family, who, key, moves=10_000):
    """Every view that the browser was sent."""
    views = look(family, who, key)
    while views[-1]["phase"] != "game_over" and (moves := moves - 1) >= 0:
        view = views[-1]
        move = simple_move(view) if view["legal"] else {"type": "ready", "move": view["move"]}
        views += send(family, who, key, move).json()["views"]
    return views


def test_everyone_gets_the_same_cards_once_and_sees_the_others_only_after_playing(family):
    assert family.get("Ann", "week/play/").status_code == 302
    assert not WeeklyDeal.objects.exists()
    anns = begin(family, "Ann")
    first = play(family, "Ann", anns)
    assert (len(first[-1]["sheet"]), Try.objects.get().total) == (3, first[-1]["seats"][0]["score"])
    family.post("Ann", "week/")
    assert (Try.objects.count(), family.get("Ann", "week/play/").status_code) == (1, 302)
    assert not RoundResult.objects.filter(user__isnull=False)
    assert not Summary.objects.filter(rounds__gt=0)

    replay = f"/api/games/{anns}/rounds/3/"
    bobs = begin(family, "Bob")
    opening = play(family, "Bob", bobs, moves=3)
    assert anns not in family.get("Bob", "week/").text
    assert "Leading" not in family.get("Bob", "home/").text
    assert family.browser("Bob").get(replay).status_code == 404
    assert family.get("Bob", f"week/play/{anns}/").status_code == 404
    assert [view["hand"] for view in opening] == [view["hand"] for view in first[: len(opening)]]
    play(family, "Bob", bobs)
    [week] = family.get("Bob", "week/").context["weeks"]
    assert {each.member.name for each in week.winners} == {"Ann", "Bob"}
    assert "Leading: Ann and Bob" in strip_tags(family.get("Bob", "home/").text)
    assert family.browser("Bob").get(replay).json()["names"][0] == "Ann"
    assert family.browser("Cy").get(replay).status_code == 404


def test_ones_own_try_is_looked_back_at_as_its_player(family):
    tries = {who: begin(family, who) for who in ("Ann", "Bob")}
    for who, key in tries.items():
        play(family, who, key)
    bob = family.identity("Bob")
    assert [stored_rounds.rounds_for(bob, key)[1].has_played for key in tries.values()] == [False, True]
    assert json.loads(family.browser("Bob").get(f"/games/{tries['Bob']}/rounds/1/").context["replay"])[
        "own_moves"
    ]


def test_nothing_sent_depends_on_a_hidden_card(family):
    key = begin(family, "Bob")
    look(family, "Bob", key)
    before = look(family, "Bob", key)
    deal = WeeklyDeal.objects.get()
    # Each seat has four face-down cards, four face up and then its hand.
    cards = [deal.deals[0][at : at + 2] for at in range(0, len(deal.deals[0]), 2)]
    hidden = ["XX" if at % 19 < 4 or (at % 19 >= 8 and at >= 19) else card for at, card in enumerate(cards)]
    WeeklyDeal.objects.update(deals=["".join(hidden), "", ""])
    assert look(family, "Bob", key) == before


def test_a_second_press_a_bad_move_and_a_hint_change_nothing(family):
    key = begin(family, "Bob")
    move = simple_move(look(family, "Bob", key)[-1])
    now = send(family, "Bob", key, move).json()["views"][-1]
    stored = Try.objects.get().moves
    assert send(family, "Bob", key, move).json()["views"] == [now | {"events": []}]
    assert send(family, "Bob", key, {"type": "play", "move": now["move"], "hand": ["XX"]}).json()["problem"]
    send(family, "Bob", key, {"type": "ready", "move": now["move"]})
    assert send(family, "Bob", key, {"type": "hint", "move": now["move"]}).status_code == 400
    assert Try.objects.get().moves == stored


def test_a_try_outlasts_its_week_and_the_next_week_has_new_cards(family, monkeypatch):
    key = begin(family, "Bob")
    so_far = play(family, "Bob", key, moves=4)[-1]
    later = timezone.now() + timedelta(days=9)
    monkeypatch.setattr("django.utils.timezone.now", lambda: later)
    for page in "home/", "week/":
        assert f'name="try" value="{key}"' in family.get("Bob", page).text
    assert begin(family, "Bob") != key
    assert family.get("Bob", "week/play/", **{"try": key}).context["a_try"].pk == key
    assert look(family, "Bob", key)[-1]["hand"] == so_far["hand"]
    play(family, "Bob", key)
    assert key not in family.get("Bob", "home/").text
    old, new = WeeklyDeal.objects.order_by("monday")
    assert old.deals != new.deals
    assert family.browser("Cy").get(f"/api/games/{key}/rounds/1/").status_code == 200
    assert "Winner" in family.get("Cy", "week/").text
