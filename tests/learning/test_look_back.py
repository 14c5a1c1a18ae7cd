"""A finished round's record: what it holds, who may read it, and the moves that are marked."""

import json
import re
from pathlib import Path
from random import Random

import msgspec
import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from benchmarks.look_back import judge
from benchmarks.robots.tournament import PLAYERS
from game.engine.moves import Move, Play
from game.engine.options import PRESETS, Options, configure
from game.engine.round import Holding, Round
from game.engine.scoring import points
from game.engine.turn import apply
from game.engine.view import seat_view
from game.learning import marks, replay, stored_rounds
from game.models import Pass, PlayedGame, PlayedRound, RoundResult
from game.robots import easy, expert
from game.social import Viewpoint
from game.store import tables
from game.table import commands
from tests.engine.positions import holding, position, reshuffled
from tests.support.results import StoredSitting, make_move, play_round, record_round_for
from wording import Words

pytestmark = pytest.mark.django_db
RELEASED = json.loads((Path(__file__).parent / "released-rounds.json").read_text())
GUEST, OTHER = "a" * 32, "b" * 32


def browser(cookie="", user=None):
    client = Client()
    client.cookies["swipe_browser"] = cookie
    if user:
        client.force_login(user)
    return client


def api(client, game, number=1):
    return client.get(f"/api/games/{game}/rounds/{number}/")


def screen(client, game, number=1):
    answer = client.get(f"/games/{game}/rounds/{number}/")
    return json.loads(re.search(r"<template>(.*?)</template>", answer.text)[1])


def with_guest(*accounts, **options):
    """The accounts, then the guest Gus, then robots."""
    sitting = StoredSitting(*(user.username for user in accounts), accounts=accounts, players=4, **options)
    sitting.chance = Random(1)
    sitting.arrive("Gus", browser=GUEST)
    return sitting.start()


def points_after(data):
    """Replays the API's answer as an outside client would."""
    options = configure(Options(), data["preset"], data["options"])
    seats = data["position"]["seats"]
    slots = [[tuple(slot[side] for slot in seat["table"]) for side in ("up", "down")] for seat in seats]
    holdings = tuple(Holding(tuple(seat["hand"]), *own) for seat, own in zip(seats, slots, strict=True))
    round = Round(holdings, data["position"]["turn"])
    for move in data["moves"]:
        round, _ = apply(options, round, move["seat"], msgspec.convert(move, Move))
    assert round.out is not None
    return [points(options, each.cards) for each in round.holdings]


def test_the_record_holds_the_deal_and_each_move_with_its_maker(people):
    sitting = with_guest(people[0])
    dealt, names = sitting.table.game.round, ["Ann", "Gus", *sitting.table.robots.values()]
    moves = play_round(sitting)
    data = api(browser(GUEST), sitting.table.game.id).json()
    assert data["names"] == names
    assert [seat["hand"] for seat in data["position"]["seats"]] == [list(h.hand) for h in dealt.holdings]
    assert [(move["seat"], msgspec.convert(move, Move)) for move in data["moves"]] == moves
    assert {(m["seat"], m["name"], m["by_robot"]) for m in data["moves"]} == {
        (seat, name, seat > 1) for seat, name in enumerate(names)
    }
    assert points_after(data) == data["points"] == list(sitting.table.game.sheet[0])


def test_only_those_who_played_a_finished_round_may_read_it(people):
    ann, bob, _ = people
    sitting = with_guest(ann)
    sitting.arrive("Wat", browser=OTHER, watch=True)
    game = sitting.table.game.id
    readers = [browser(user=ann), browser(GUEST), browser(GUEST, bob)]
    strangers = [browser(), browser(OTHER), browser(user=bob), browser(Pass.objects.first().device)]

    def statuses(clients, number):
        paths = [f"{prefix}/games/{game}/rounds/{number}/" for prefix in ("", "/api")]
        return {client.get(path).status_code for client in clients for path in paths}

    assert statuses(readers + strangers, 1) == {404}
    play_round(sitting)
    assert (statuses(readers, 1), statuses(strangers, 1)) == ({200}, {404})
    sitting.wait(25)
    sitting.users["Bob"] = bob
    sitting.arrive("Bob")
    assert (sitting.table.game.round_number, statuses(readers + strangers, 2)) == (2, {404})
    play_round(sitting)
    assert (statuses([strangers[2]], 1), statuses([strangers[2]], 2)) == ({404}, {200})
    assert api(strangers[0], game).json() == api(strangers[0], "0" * 32).json()
    assert "no-store" in api(readers[0], game)["Cache-Control"]


def test_a_member_can_look_back_at_a_game_that_they_did_not_play(monkeypatch):
    game = record_round_for(GUEST, seed=3)
    granted = {OTHER: Viewpoint(0)}
    monkeypatch.setattr("social.for_the_game.viewpoint", lambda reader, _: granted.get(reader.browser))
    seen = screen(browser(OTHER), game)
    assert (seen["frames"][0]["view"]["you"], seen["marks"], seen["own_moves"]) == (0, [], None)
    assert api(browser("c" * 32), game).status_code == 404


def test_signing_out_takes_an_accounts_rounds_off_the_browser(people):
    sitting = StoredSitting(accounts=people)
    sitting.arrive("Ann", browser=OTHER)
    play_round(sitting.start())
    assert api(browser(OTHER), sitting.table.game.id).status_code == 404


@pytest.mark.parametrize("path", ["x/rounds/1", f"{'0' * 32}/rounds/-1", f"{'0' * 32}/rounds/{'9' * 40}"])
def test_a_malformed_address_is_not_found(path):
    assert browser(GUEST).get(f"/api/games/{path}/").status_code == 404


def test_a_seat_that_changed_hands_credits_each_move_to_whoever_made_it(people):
    sitting = with_guest(people[0])
    game, made = sitting.table.game.id, []

    def play_on(moves):
        for _ in range(moves):
            person = sitting.table.in_seat(0)
            who = (person.name, person.robot_plays != "no") if person else (sitting.table.robots[0], True)
            if make_move(sitting)[0] == 0:
                made.append(who)

    play_on(8)
    sitting.drop("Ann")
    sitting.now += 9
    sitting.apply(commands.Tick())
    play_on(8)
    sitting.arrive("Ann")
    sitting.ask("Ann", commands.Leave())
    while sitting.table.phase == "playing":
        play_on(1)
    robot = sitting.table.robots[0]
    assert set(made) == {("Ann", False), ("Ann", True), (robot, True)}

    anns = browser(user=people[0])
    data = api(anns, game).json()
    assert [(move["name"], move["by_robot"]) for move in data["moves"] if move["seat"] == 0] == made
    assert data["names"][0] == robot
    assert screen(anns, game)["own_moves"] == made.count(("Ann", False))


@pytest.mark.parametrize("when", ["during the round", "afterwards"])
def test_a_deleted_account_becomes_a_former_player(people, when):
    ann = people[0]
    ann.username = "Zebedee"
    ann.save()
    sitting = with_guest(ann)
    for _ in range(10):
        make_move(sitting)
    if when == "afterwards":
        play_round(sitting)
    ann.delete()
    sitting.table = tables.load(sitting.code)
    play_round(sitting)
    data = api(browser(GUEST), sitting.table.game.id).json()
    first = next(move for move in data["moves"] if move["seat"] == 0)
    assert (first["name"], first["by_robot"]) == ("A former player", False)
    rows = str([list(model.objects.values()) for model in apps.get_models()])
    assert "Zebedee" not in rows


def test_a_guest_who_signs_in_during_a_round_is_the_account_throughout(people):
    sitting = with_guest(people[0])
    for _ in range(10):
        make_move(sitting)
    sitting.sign_in_as("Gus", people[1])
    play_round(sitting)
    moves = api(browser(user=people[1]), sitting.table.game.id).json()["moves"]
    assert {move["name"] for move in moves if move["seat"] == 1} == {"Bob"}


def test_the_download_has_the_seats_that_an_account_played(people):
    sitting = with_guest(people[0])
    play_round(sitting)
    [seat] = json.loads(browser(user=people[0]).get("/account/data/").getvalue())["seats_played"]
    assert (seat["game"], seat["seat"], seat["moves"]) == (sitting.table.game.id, 0, sitting.table.game.moves)


@pytest.mark.parametrize("stored", RELEASED, ids=lambda stored: stored["about"])
def test_a_round_stored_by_release_520937e_replays(people, stored):
    """If this fails after a change to the rules, give the change an option whose default is the old way."""
    game = PlayedGame.objects.create(id="c" * 32, options=stored["options"])
    fields = {name: stored[name] for name in ("lead", "deal", "moves")}
    round = PlayedRound.objects.create(game=game, number=1, ended_at=timezone.now(), **fields)
    counts = dict.fromkeys(("ten_swipes", "four_swipes", "pick_ups", "cards_picked_up"), 0)
    for seat, cost in enumerate(stored["points"]):
        user = people[0] if seat == 1 else None
        RoundResult.objects.create(
            round=round, seat=seat, user=user, points=cost, went_out=not cost, **counts
        )
    anns = browser(user=people[0])
    data = api(anns, game.id).json()
    assert points_after(data) == stored["points"]
    assert data["names"][:2] == ["Player 1", "Ann"]
    assert {(move["name"], move["by_robot"]) for move in data["moves"]} == {(None, None)}
    frames = screen(anns, game.id)
    assert (len(frames["frames"]), frames["frames"][0]["view"]["you"]) == (len(data["moves"]) + 1, 1)
    assert frames["own_moves"] == sum(move["seat"] == 1 for move in data["moves"])


def test_a_record_replays_after_the_hand_size_and_the_decks_are_derived_otherwise(monkeypatch):
    game = record_round_for(GUEST, players=6)
    before = api(browser(GUEST), game).json()
    derived = Options.decks_in_use.fget
    monkeypatch.setattr(Options, "hand_size", property(lambda _: 5))
    monkeypatch.setattr(Options, "decks_in_use", property(lambda o: derived(o) if o.decks else 5))
    assert api(browser(GUEST), game).json() == before
    assert (before["options"]["hand_size"], before["options"]["decks"]) == (9, 2)


@pytest.mark.parametrize("moves", ["u", "", "{moves} f0"])
def test_a_damaged_record_says_so(moves):
    game = record_round_for(GUEST)
    round = PlayedRound.objects.get()
    PlayedRound.objects.update(moves=moves.format(moves=round.moves))
    for prefix in ("", "/api"):
        answer = browser(GUEST).get(f"{prefix}/games/{game}/rounds/1/")
        assert (answer.status_code, "cannot be replayed" in answer.text) == (409, True)


def test_funtistics_lists_the_readers_own_games_and_nobody_elses(people):
    ann, bob, _ = people
    sitting = with_guest(ann)
    play_round(sitting)
    sitting.wait(25)
    play_round(sitting)

    def links(client, path="/funtistics/"):
        return re.findall(r'href="(/games/[^"]+)"', client.get(path).text)

    assert links(browser(user=ann)) == links(browser(GUEST)) == [f"/games/{sitting.table.game.id}/rounds/2/"]
    assert links(browser(OTHER)) == links(browser(GUEST), "/players/Ann/") == links(browser(user=bob)) == []


def test_funtistics_lists_a_finished_game_once_with_its_look_back(people):
    ann, bob, _ = people
    sitting = StoredSitting("Ann", accounts=[ann], rounds=1)
    sitting.start()
    play_round(sitting)
    assert sitting.table.phase == "game_over"

    page = browser(user=ann).get("/funtistics/").text
    assert page.count(f'href="/games/{sitting.table.game.id}/rounds/1/"') == 1
    assert "recent-heading" in page
    assert "look-back-heading" not in page
    assert "/rounds/" not in browser(user=bob).get("/players/Ann/").text


def test_the_marks_are_the_readers_clearest_differences_from_expert():
    game = record_round_for(GUEST, seed=3)
    found = screen(browser(GUEST), game)["marks"]
    record = stored_rounds.read(PlayedRound.objects.get(), Words())
    made = replay.moves_of(record)
    assert len(found) == marks.MOST_MARKS
    for mark in found:
        there = made[mark["at"]]
        advised = expert.choose(seat_view(record.options, there.before, 0))
        assert (there.seat, msgspec.convert(mark["action"], Move)) == (0, advised)
        assert advised != there.move


def test_the_marks_do_not_depend_on_any_card_that_the_seat_could_not_see():
    record_round_for(GUEST, seed=3)
    record = stored_rounds.read(PlayedRound.objects.get(), Words())
    own = [each for each in replay.moves_of(record) if each.seat == 0]

    def marked(change):
        return marks.marks([(seat_view(record.options, change(each.before), 0), each.move) for each in own])

    assert (
        marked(lambda round: reshuffled(record.options, round, 0, Random(1)))
        == marked(lambda round: round)
        != []
    )


def test_whoever_played_as_expert_would_has_no_marks():
    sitting = StoredSitting(accounts=[])
    sitting.arrive("Gus", browser=GUEST)
    play_round(sitting.start(), expert.choose)
    assert screen(browser(GUEST), sitting.table.game.id)["marks"] == []


def test_a_missed_way_out_is_marked_and_another_way_out_is_not():
    view = seat_view(Options(), position(holding("5C TC TD"), "9S"), 0)
    [mark] = marks.marks([(view, Play(("5C",))), (view, Play(("TC",)))])
    assert (mark.played, mark.why.code) == (Play(("5C",)), "swipe_to_go_out")


def test_experts_move_saves_points_at_the_marked_places():
    players = [easy.choose, *[PLAYERS["standard"]] * 3]
    gains = [gain for seed in range(120) for gain in judge(PRESETS["swipe"], players, seed).marked]
    assert sum(gains) / len(gains) > 2
