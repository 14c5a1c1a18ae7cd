import shutil

from playwright.sync_api import expect

from tests.support.programs import ROOT
from tests.support.rigging import holding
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
