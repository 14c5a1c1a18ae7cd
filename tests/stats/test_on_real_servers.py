"""Each result counts once: through a crash, and when many tables finish together on PostgreSQL."""

import psycopg

from tests.support.accounts import Visitor, sign_up
from tests.support.player import is_over
from tests.support.programs import until
from tests.support.tables import ANN_TO_WIN, start_game

FINISH_TOGETHER = """
from concurrent.futures import ThreadPoolExecutor
from random import Random
from django.db import connection, transaction
from accounts.models import User
from game.store import summaries
from tests.support.results import record_game

users = [User.objects.create_user(name) for name in ("Dee", "Eve", "Fay", "Gus")]

def table(number):
    if number in (5, 15):
        summaries.rebuild()
    seats = [(user, (index - number) % 4) for index, user in enumerate(users)]
    Random(number).shuffle(seats)
    with transaction.atomic():
        record_game(*seats)
    connection.close()

list(ThreadPoolExecutor(8).map(table, range(40)))
"""


def test_a_crash_on_the_last_move_and_tables_that_finish_together(start_server, migrated_database, player):
    url = migrated_database()
    server = start_server(DATABASE_URL=url)
    players = ann, bob = [
        player(server, cookies=dict(sign_up(server, n).cookies)).join() for n in ("Ann", "Bob")
    ]
    start_game(players, ANN_TO_WIN)
    last = {"move": ann.state["move"], "hand": ["2C"]}

    def figures(name, *names):
        answer = Visitor(server).get(f"/api/players/{name}/").json()
        return [answer[name] for name in names] if names else answer

    def crash():
        server.kill()
        for person in players:
            person.hung_up()

    # The server dies inside the move's transaction: the round is written, and the game is not.
    with psycopg.connect(url) as blocker:
        blocker.execute("LOCK game_gameresult")
        ann.send("play", **last)
        until(lambda: server.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), "the move to wait")
        crash()
    server.start()
    assert figures("Bob", "rounds", "games") == [0, 0]
    assert not is_over(ann.join(resume=True).state)
    bob.join(resume=True)

    # Then just after it.
    assert is_over(ann.do("play", **last))
    crash()
    assert ann.join(server.start(), resume=True).ask("play", **last) == "not_allowed"
    asked = ("games", "wins", "streak", "best_winning_score", "rounds", "went_out", "points_per_round")
    assert figures("Ann", *asked) == [1, 1, 1, 0, 1, 1, 0]
    assert figures("Bob", *asked) == [1, 0, -1, None, 1, 0, 100]

    server.swipe("shell", "-c", f"exec({FINISH_TOGETHER!r}, {{}})")
    names = ("Dee", "Eve", "Fay", "Gus")
    assert [figures(name, "games", "wins", "rounds", "points_per_round") for name in names] == [
        [40, 10, 40, 1.5]
    ] * 4
    counted = server.sql("SELECT standing, players FROM game_standingcount WHERE players <> 0 ORDER BY 1")
    assert [players for _, players in counted] == [1, 1, 1, 1, 4, 4]
    kept = [figures(name) for name in names]
    server.sql("DELETE FROM game_summary")
    assert "rebuilt: 6" in server.swipe("rebuild_funtistics")
    assert [figures(name) for name in names] == kept
    board = Visitor(server).get("/api/leaderboard/").json()["players"]
    assert [entry["name"] for entry in board] == [*names, "Ann", "Bob"]
