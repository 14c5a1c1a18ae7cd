import sqlite3
from contextlib import closing

import pytest

from tests.support.accounts import PASSWORD, sign_up
from tests.support.player import is_over, play_until
from tests.support.rigging import holding, position, rig


def everything_stored(server):
    with closing(sqlite3.connect(server.data_dir / "swipe.sqlite3", timeout=30)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: str(database.execute(f"SELECT * FROM {name}").fetchall()).lower() for [name] in tables}


@pytest.mark.parametrize("left_first", [False, True])
def test_deletion_after_a_game_leaves_no_name_and_the_other_players_results_whole(
    server, player, code, left_first
):
    ann, bob = sign_up(server), sign_up(server)
    seats = [player(server, cookies=visitor.cookies.get_dict()).join() for visitor in (ann, bob)]
    seats[0].do("configure", options={"players": 2})
    seats[0].do("start")
    seats[0].do("chat", text="Good luck")
    version = rig(server, code, position(holding("9H"), holding("KS"), sheet=[(0, 499)]))
    seats[0].sees(lambda state: state["version"] >= version)
    play_until(seats[:1], is_over)
    assert len(ann.get("/account/data/").json()["games"]) == 1
    figures = bob.get(f"/api/players/{bob.name}/").json()
    assert (figures["games"], figures["wins"], figures["rounds"]) == (1, 0, 1)

    if left_first:
        seats[0].send("leave")
        seats[0].next("left")
    ann.submit("/account/delete/", password=PASSWORD)
    assert bob.get(f"/api/players/{bob.name}/").json() == figures
    assert bob.get(f"/players/{bob.name}/").status_code == 200
    assert bob.get(f"/api/players/{ann.name}/").status_code == 404
    assert [table for table, rows in everything_stored(server).items() if ann.name.lower() in rows] == []
