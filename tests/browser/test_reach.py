"""What can be seen can be pressed and read, on every screen and at every size."""

import pytest
from playwright.sync_api import expect

from tests.support.hand import Hand, middle
from tests.support.legibility import small_text
from tests.support.rigging import holding
from tests.support.table_page import FORTY_CARDS, open_table
from tests.support.tour import UNREACHABLE, Tour

TOURS = {
    "pages": lambda tour, code: tour.pages(),
    "game": lambda tour, code: tour.game(code, seats=8, people=4),
    "couple": lambda tour, code: tour.couple(code),
    "call": lambda tour, code: tour.call(code),
    "look back": lambda tour, code: tour.look_back(code),
    "family": lambda tour, code: tour.family(code),
    "score keeper": lambda tour, code: tour.score_keeper(code),
    "week": lambda tour, code: tour.week(code),
}


@pytest.mark.parametrize("part", TOURS)
def test_no_control_is_covered_or_out_of_reach_and_no_text_is_tiny(visitors, server, code, part):
    faults = {}

    def look(name, table):
        faults[name] = table.page.evaluate(UNREACHABLE) + small_text(table.page)
        if name in ("call-phone", "cannot-hear-phone"):
            faults[name] += table.faults()
        if name.startswith("knock") and not table.button("Let in").first.is_visible():
            faults[name].append("the knock is hidden")

    TOURS[part](Tour(visitors, server, look), code)
    assert faults
    assert not (found := [f"{name}: {fault}" for name in faults for fault in faults[name]]), "\n".join(found)


def test_a_size_slider_stays_under_a_slanting_finger_while_the_round_ends_behind_it(
    visitors, server, code, player
):
    ann = open_table(visitors, server, code, "phone", has_touch=True).join("Ann")
    bob = player(server, "Bob").join()
    ann.start(players=2).tool("Settings")
    for played, label in enumerate(["Card size", "Video size"]):
        ann.plant(holding(FORTY_CARDS), holding("2C"), turn=1, sheet=[[0, 0]] * played)
        slider = ann.page.get_by_label(label)
        slider.click(trial=True)
        box, (_, y), values = slider.bounding_box(), middle(slider), set()
        path = [(box["x"] + 10 + (box["width"] - 20) * step / 6, y - 5 * step) for step in range(7)]
        for step, _ in enumerate(Hand(ann.page).drag(path)):
            if step == 4:
                bob.sees(lambda state: state["version"] >= ann.state["version"])
                bob.act()
                ann.sees(lambda state: state["phase"] == "round_over")
            ann.painted()
            assert slider.bounding_box() == box
            values.add(slider.input_value())
        assert len(values) >= 6
        expect(ann.page.locator("#settings.sliding")).to_have_count(0)
