import shutil

import pytest
from playwright.sync_api import expect

from tests.support import release
from tests.support.programs import ROOT
from tests.support.rigging import holding
from tests.support.server import Server
from tests.support.table_page import open_table


def release_with_a_changed_style(folder):
    """Settings find their templates and static files beside the package that they were loaded from."""
    for name in ("swipe_site", "templates", "static"):
        shutil.copytree(ROOT / name, folder / name)
    with (folder / "static/css/base.css").open("a") as styles:
        styles.write("body { --release: second; }\n")
    shutil.copy(ROOT / "manage.py", folder)
    return folder


def test_a_page_left_open_across_an_upgrade_reloads_between_turns(
    start_server, visitors, player, code, tmp_path
):
    visitors.expected += ["WebSocket connection", "ERR_CONNECTION"]
    server = start_server()
    ann = open_table(visitors, server, code).join("Ann")
    bob = player(server, "Bob").join()
    ann.start(players=2)
    old = ann.plant(holding("9H 4C 2S"), holding("8D 3C 2H"))["build"]
    ann.page.evaluate("window.fromBefore = true")

    server.stop()
    server.root = release_with_a_changed_style(tmp_path)
    server.environment["PYTHONPATH"] = str(ROOT)
    new = bob.join(server.start(), resume=True).state["build"]
    assert new != old
    ann.sees(lambda state: state["build"] == new)
    assert ann.page.request.get(f"{server.url}/static/{old}/js/table/main.js").ok

    # It is Ann's turn, so her page waits until she has played.
    ann.press(ann.held("9"))
    assert ann.page.evaluate("window.fromBefore")
    ann.press(ann.action)
    expect(ann.page.locator("body")).to_have_attribute("data-build", new)
    expect(ann.page.locator("body")).to_have_css("--release", "second")

    bob.sees(lambda state: state["legal"])
    bob.act()
    assert ann.take_turn()["pile"] == ["9H", "8D", "4C"]


@pytest.fixture
def previous(tmp_path):
    (tmp_path / "data").mkdir()
    server = Server(tmp_path / "data", root=release.unpack(tmp_path / "release"))
    try:
        yield server.start()
    finally:
        server.kill()


def test_the_previous_releases_page_plays_its_turn_and_then_becomes_todays(previous, visitors, player, code):
    visitors.expected += ["WebSocket connection", "ERR_CONNECTION"]
    server = previous
    ann = open_table(visitors, server, code).join("Ann")
    bob = player(server, "Bob").join()
    ann.start(players=2)
    bob.sees(lambda state: state["phase"] == "playing")
    while bob.act():
        pass
    before = ann.sees(lambda state: state["legal"] and state["move"] == bob.state["move"])
    ann.page.evaluate("window.fromBefore = true")

    server.kill()
    server.root = ROOT
    new = bob.join(server.start(), resume=True).state["build"]
    assert new != before["build"]
    assert ann.sees(lambda state: state["build"] == new)["hand"] == before["hand"]
    assert ann.page.evaluate("window.fromBefore")

    # A swipe leaves it her turn.
    while bob.state["turn"] == 0:
        move = ann.sees(lambda state: state["move"] == bob.state["move"])["move"]
        ann.take_turn()
        bob.sees(lambda state, move=move: state["move"] > move)
    expect(ann.page.locator("body")).to_have_attribute("data-build", new)
    assert not ann.page.evaluate("window.fromBefore")

    while bob.act():
        pass
    ann.sees(lambda state: state["move"] == bob.state["move"])
    after = ann.take_turn()
    assert (after["you"], after["seats"][0]["name"]) == (0, "Ann")
