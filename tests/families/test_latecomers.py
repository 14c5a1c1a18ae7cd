"""A table that grows, as it is stored: replays, Funtistics and the record."""

import csv
import re
from io import BytesIO

from openpyxl import load_workbook

from game.table import commands
from tests.learning.test_look_back import points_after, screen
from tests.support.family import Family
from tests.support.results import play_round


def test_each_round_is_kept_with_the_seats_that_played_it(db):
    family = Family("Ann", "Bob", "Cy", "Di", "Ed", "Flo", rounds=2)
    family.keep()
    family.start()
    family.sign_in("Zoe")
    zoe = family.arrive("Zoe").peer
    family.ask("Ann", commands.MakeMember(zoe))
    family.ask("Ann", commands.AddSeat(zoe))
    play_round(family)
    family.wait(25)
    play_round(family)
    state, browser = family.state("Zoe"), family.browser("Zoe")
    game, sheet, start = state["game_id"], state["sheet"], int(sum(state["sheet"][0]) / 6 + 0.5)
    points = sheet[1][6]

    rounds = [browser.get(f"/api/games/{game}/rounds/{number}/").json() for number in (1, 2)]
    assert [[each["options"][name] for name in ("players", "decks", "hand_size")] for each in rounds] == [
        [6, 2, 9],
        [7, 3, 11],
    ]
    assert [points_after(each) for each in rounds] == [sheet[0][:6], sheet[1]]
    assert len(screen(browser, game, 1)["frames"][0]["view"]["seats"]) == 6
    frames = screen(browser, game, 2)["frames"]
    assert [frames[at]["view"]["seats"][6]["score"] for at in (0, -1)] == [start, start + points]

    figures = browser.get("/api/players/Zoe/").json()
    assert [figures[name] for name in ("games", "rounds", "points_per_round")] == [1, 1, points]
    assert ("Zoe", 1, int(6 in state["winners"]), points) in family.standings()
    assert family.kept.games.get().sheet == [[*sheet[0][:6], None], sheet[1]]
    page = family.get("Zoe", f"record/{family.kept.games.get().pk}/").text
    assert re.search(rf"Started on</th>(<td></td>){{6}}<td>{start}</td>", page)
    lines = b"".join(family.get("Zoe", "record.csv").streaming_content).decode().splitlines()
    assert {str(start + points), f"x | {points}"} <= set([*csv.reader(lines)][-1])
    headings, *rows = load_workbook(BytesIO(family.get("Zoe", "record.xlsx").getvalue())).active.values
    assert (headings[4], headings[8:]) == ("Total", ("For missed rounds", "Round 1", "Round 2"))
    earlier = [(first + second, None, first, second) for first, second in zip(*sheet, strict=True)][:6]
    assert [(row[4], *row[8:]) for row in rows] == [*earlier, (start + points, start, None, points)]
