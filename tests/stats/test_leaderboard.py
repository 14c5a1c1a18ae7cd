import re
from html import unescape
from random import Random

import pytest

from accounts.models import User
from game.models import Summary
from game.store import summaries
from social.friends import contacts
from stats.chart import BASE, TOP, chart
from stats.figures import percent
from stats.leaderboard import PAGE_SIZE
from tests.support.results import record_game


@pytest.fixture
def crowd(db):
    """Many ties, some players with no game, and some banned. Gives the ranks that the rule implies."""
    dice = Random(1)
    users = User.objects.bulk_create(
        User(username=f"Player{n}", email=f"{n}@example.org", is_active=n % 9 > 0) for n in range(110)
    )
    records = {user: (dice.randint(0, games), games) for user in users for games in [dice.randint(0, 6)]}
    Summary.objects.bulk_create(
        Summary(user=u, wins=wins, games=games) for u, (wins, games) in records.items()
    )
    summaries.recount()
    merit = {
        u.username: (wins, wins / games) for u, (wins, games) in records.items() if games and u.is_active
    }
    ranks = {name: 1 + sum(other > own for other in merit.values()) for name, own in merit.items()}
    return sorted(ranks.items(), key=lambda item: item[1])


def shown(page, part="body"):
    rows = page.context["rows" if part == "body" else "own_rows"]
    return [(row.name, row.rank) for row in rows]


def link(page, text):
    found = re.search(rf'href="([^"#]+)[^>]*>{text}<', page.text)
    return found and unescape(found[1])


def test_pages_and_json_rank_by_wins_then_win_rate_and_miss_nobody(crowd, client):
    pages = [client.get("/leaderboard/")]
    while following := link(pages[-1], "Next"):
        pages.append(client.get(following))
    assert [row for page in pages for row in shown(page)] == crowd
    assert len(pages) > 2
    assert shown(client.get(link(pages[2], "Previous"))) == shown(pages[1])
    assert not link(pages[0], "Previous")

    players, address = [], "/api/leaderboard/"
    while address:
        answer = client.get(address).json()
        players, address = players + answer["players"], answer["next"]
    assert [player["name"] for player in players] == [name for name, _ in crowd]
    assert players[40] == client.get(f"/api/players/{crowd[40][0].upper()}/").json()


def test_your_own_row_is_always_there(crowd, client):
    for name, rank in crowd[PAGE_SIZE::13]:
        client.force_login(User.objects.get(username=name))
        page = client.get("/leaderboard/")
        assert shown(page, "foot") == [(name, rank)]
        assert shown(client.get(link(page, "Find me")))[0] == (name, rank)
        own = client.get("/funtistics/").context
        assert own["rank"] == (rank if own["figures"]["wins"] else None)
    for name, rank in [crowd[0], (User.objects.create_user("Newcomer").username, None)]:
        client.force_login(User.objects.get(username=name))
        assert client.get("/leaderboard/").text.count("(you)") == 1
        assert shown(client.get(link(client.get("/leaderboard/"), "Next")), "foot") == [(name, rank)]


def test_narrowing_to_friends_and_to_full_tables(people, client):
    ann, bob, cyd = people
    for _ in range(3):
        record_game((ann, 0), ("robot", 9))
    record_game((bob, 0), (ann, 9), (cyd, 9))
    record_game((cyd, 0), ("guest", 9))
    for owner, other in [(ann, bob), (bob, ann), (ann, cyd)]:
        contacts.add(owner, other)
    assert "Sign in to see" in client.get("/leaderboard/?players=friends").text
    assert client.get("/api/leaderboard/?players=friends").status_code == 403
    client.force_login(ann)
    for query, names in {
        "": "Ann Bob Cyd",
        "games=full": "Bob Cyd Ann",
        "players=friends": "Ann Bob",
        "players=friends&games=full": "Bob Ann",
    }.items():
        assert shown(client.get(f"/leaderboard/?{query}")) == [
            (n, at) for at, n in enumerate(names.split(), 1)
        ]
        assert [
            p["name"] for p in client.get(f"/api/leaderboard/?{query}").json()["players"]
        ] == names.split()
    rows = client.get("/leaderboard/?games=full").context["rows"]
    assert [row[4:] for row in rows] == [(1, 1, "100%"), (1, 2, "50%"), (0, 1, "0%")]


def test_a_ban_hides_a_player_and_lifting_it_brings_them_back(people, client):
    ann, bob, _ = people
    record_game((ann, 0), (bob, 9))
    User.objects.filter(pk=ann.pk).update(is_active=False)
    for path in ("/leaderboard/", "/api/leaderboard/", "/players/Bob/"):
        assert "Ann" not in client.get(path).text
    assert [client.get(path).status_code for path in ("/players/Ann/", "/api/players/Ann/")] == [404, 404]
    User.objects.filter(pk=ann.pk).update(is_active=True)
    assert shown(client.get("/leaderboard/")) == [("Ann", 1), ("Bob", 2)]


def test_ranks_follow_each_game_and_each_deleted_account(people, client):
    ann, bob, cyd = people
    client.force_login(cyd)
    for winner, losers, ranks in [
        (ann, [cyd], [2, 2]),
        (bob, [cyd], [3, 3]),
        (cyd, [ann], [3, 3]),
        (cyd, ["robot"], [1, 3]),
    ]:
        record_game((winner, 0), *((loser, 9) for loser in losers))
        assert [
            dict(shown(client.get(f"/leaderboard/?games={games}")))["Cyd"] for games in ("all", "full")
        ] == ranks
    ann.delete()
    assert shown(client.get("/leaderboard/?games=full")) == [("Bob", 1), ("Cyd", 2)]


def test_no_email_is_shown_and_queries_do_not_grow_with_the_rows(
    people, crowd, client, django_assert_num_queries
):
    ann, bob, cyd = people
    client.force_login(cyd)
    # An account's very first page also notes its language.
    client.get("/")
    queries = {"/leaderboard/": 7, "/players/Ann/": 10, "/api/leaderboard/": 2, "/api/players/Ann/": 2}
    for games in (1, 12):
        for _ in range(games):
            record_game((ann, 0), (bob, 9), ("guest", 5), ("robot", 7))
        for path, count in queries.items():
            with django_assert_num_queries(count):
                assert "example.org" not in client.get(path).text


def test_bad_addresses_get_clear_answers(people, client):
    for name in ("Nobody", "%00", "x" * 500):
        assert "Nobody has that player name" in client.get(f"/players/{name}/").text
        assert client.get(f"/api/players/{name}/").json() == {"error": "No player has that name."}
    for query in ("from=2", f"from={'9' * 30}-1", "from=²-²", "games=some", "players=%00"):
        assert client.get(f"/api/leaderboard/?{query}").status_code == 400
        assert "The top spot is free" in client.get(f"/leaderboard/?{query}").text
    record_game((people[0], 5), ("robot", 0))
    assert "the end of the leaderboard" in client.get(f"/leaderboard/?from=0-{'9' * 18}").text


def test_a_players_page_shows_the_latest_games_and_rounds(people, client):
    ann, bob, _ = people
    for points in range(35):
        record_game((ann, points), (bob, 30), ("guest", 99), ("robot", 99), ("robot", 99))
    page = client.get("/players/ann/")
    assert [bar.points for bar in page.context["chart"].bars] == list(range(5, 35))
    games = [game for game, _ in page.context["games"]]
    assert [(game.total, game.won) for game in games] == [(n, n <= 30) for n in range(34, 24, -1)]
    assert (games[0].accounts, games[0].others) == (["Bob"], ["1\xa0guest", "2\xa0robots"])
    assert "4 losses" in page.text


@pytest.mark.parametrize("points", [[0], [1, 40], [41, 0, 7], [3000] * 30])
def test_the_chart_holds_every_bar(points):
    drawn = chart(points)
    assert drawn.grid[-1][0] >= max(points)
    assert all(bar.top >= TOP and bar.top + bar.height == BASE for bar in drawn.bars)


def test_a_win_rate_is_perfect_or_nil_only_when_it_is():
    rates = [percent(*record) for record in [(0, 0), (0, 5), (1, 900), (2, 3), (899, 900), (9, 9)]]
    assert rates == ["–", "0%", "1%", "67%", "99%", "100%"]
    assert percent(1, 8) == "13%"


def test_nobody_is_given_a_rank_on_their_page_without_a_win(client, people):
    record_game((people[0], 30), ("robot", 0))
    page = client.get("/players/Ann/").text
    assert ("on the leaderboard" in page, "No wins yet" in page) == (False, True)
    record_game((people[0], 0), ("robot", 30))
    assert "Number 1 on the leaderboard" in client.get("/players/Ann/").text


@pytest.mark.parametrize("address", ["/leaderboard/", "/leaderboard/?players=friends"])
def test_the_leaderboard_ranks_nobody_without_a_win(client, people, address):
    def places():
        return set(re.findall(r"<td><span[^>]*>(.*?)</span>", client.get(address).text))

    client.force_login(people[0])
    record_game((people[0], 30), ("robot", 0))
    assert places() == {"–"}
    record_game((people[0], 0), ("robot", 30))
    assert places() == {"1"}
