import msgspec
import pytest

from game.engine.options import Options
from game.engine.scoring import points
from game.table.play.finished import replay
from tests.support.player import browser_cookies, is_over, play_until
from tests.support.rigging import stored_table


@pytest.mark.parametrize("preset", ["swipe", "swoop"])
def test_two_people_and_two_robots_play_to_the_end_and_again(server, code, player, preset):
    ann = player(server, "Ann", cookies=browser_cookies(server, code)).join()
    bob = player(server, "Bob").join()
    ann.do("configure", preset=preset, options={"target": 100, "robot_pace": "fast"})
    ann.do("start")
    play_until([ann, bob], is_over)

    state = ann.state
    totals = [seat["score"] for seat in state["seats"]]
    assert [seat["kind"] for seat in state["seats"]] == ["person", "person", "robot", "robot"]
    assert totals == [sum(points) for points in zip(*state["sheet"], strict=True)]
    assert max(totals) >= 100
    assert state["winners"] == [seat for seat, total in enumerate(totals) if total == min(totals)]
    versions = [frame["version"] for frame in ann.frames if frame["type"] == "state"]
    assert versions == list(range(1, state["version"] + 1))
    assert replayed_sheet(server, code) == state["sheet"]

    again = bob.do("play_again", game=1)
    assert (again["phase"], again["move"], again["options"]) == ("lobby", state["move"], state["options"])
    assert [seat["name"] for seat in again["seats"]] == ["Ann", "Bob", "", ""]


def replayed_sheet(server, code):
    rows = server.sql(
        "SELECT g.options, deal, lead, moves FROM game_playedround JOIN game_playedgame g ON g.id = game_id "
        "WHERE game_id = %s ORDER BY number",
        stored_table(server, code).game.id,
    )
    sheet = []
    for stored_options, *record in rows:
        options = msgspec.json.decode(stored_options, type=Options)
        *_, last = replay(options, *record)
        sheet.append([points(options, holding.cards) for holding in last.holdings])
    return sheet
