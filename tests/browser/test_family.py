"""A family's table in a browser, from keeping it to showing off its record."""

import json
import re
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.support.accounts import sign_up, sign_up_in
from tests.support.browser import assert_accessible
from tests.support.player import Player
from tests.support.programs import ROOT
from tests.support.pseudo import PSEUDO, assert_all_marked
from tests.support.rigging import rig
from tests.support.table_page import open_table
from tests.support.tables import ANN_TO_WIN, start_game

TEXT_FAULTS = f"() => {{ {(ROOT / 'tests/support/text_faults.js').read_text()}; return textFaults(); }}"


def kept_by_socket(server, code, games=0):
    """Returns the organiser's session, with the guest Bob as the other member."""
    account = sign_up(server)
    players = ann, _ = (
        Player(server, code, cookies=account.cookies.get_dict()).join(),
        Player(server, code, "Bob").join(),
    )
    ann.do("keep", name="Sunday cards")
    for game in range(1, games + 1):
        start_game(players, ANN_TO_WIN)
        ann.do("play", move=ann.state["move"], hand=["2C"])
        ann.do("play_again", game=game)
    for player in players:
        player.do("leave")
        player.close()
    return account


def link_of(account, code, name):
    members = account.get(f"/api/tables/{code}/").json()["members"]
    return f"{account.server.url}/t/{code}/me/#" + next(
        each["token"] for each in members if each["name"] == name
    )


def become(page, link):
    page.goto(link)
    page.locator("[name=yes]").click()
    page.wait_for_url("**/home/")


def test_an_organiser_keeps_the_table_sets_a_time_and_lets_in_a_member(visitors, server, code):
    ann = open_table(visitors, server, code, timezone_id="America/New_York")
    page, name = ann.page, sign_up_in(ann.page, server)
    ann.join().button("Keep this table").click()
    ann.button("Keep it").click()
    expect(page.locator("#keep-problem")).to_have_text("Give the table a name.")
    page.get_by_label("The table’s name").fill("<i>Sunday</i>")
    ann.button("Keep it").dblclick()
    expect(page.locator("#dialog-heading")).to_have_text("<i>Sunday</i>")

    page.get_by_role("link", name="Set a time").click()
    expect(page.get_by_label("The table’s time zone")).to_have_value("America/New_York")
    page.get_by_label("Day", exact=True).fill(str(date(date.today().year + 1, 7, 4)))
    page.get_by_label("Time", exact=True).fill("19:00")
    ann.button("Save").click()
    expect(page.locator(".next-time")).to_contain_text(re.compile(r"July 4.*7:00\sPM"))
    ann.button("I’m in").click()
    expect(page.locator(".crowd", has_text="Coming")).to_contain_text(name)
    page.keyboard.press("Escape")

    gran = open_table(visitors, server, code, "phone", timezone_id="Asia/Tokyo", locale="en-GB").visit()
    expect(gran.page.locator("local-time")).to_contain_text(re.compile(r"5 July.*8:00"))
    gran.visit("Gran")
    ann.button("Let in as a member").click()
    gran.sees(lambda state: state["peer"] in state["members"])

    ann.start(players=2).rig(ANN_TO_WIN)
    ann.take_turn()
    for table in ann, gran:
        expect(table.page.locator(".after-game li").first).to_contain_text(
            re.compile(rf"{name}.*\+1 · 1 win", re.S)
        )
        assert table.faults() == []
    expect(gran.page.get_by_role("link", name="Next game")).to_be_visible()
    gran.button("Share result").click()
    expect(gran.page.locator(".result-line")).to_have_text(
        f"<i>Sunday</i>: {name} wins! {name} 0 and Gran 550."
    )
    with gran.page.expect_download() as saved:
        gran.page.get_by_role("link", name="Save picture").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    gran.page.goto(server.url)
    expect(gran.page.get_by_role("navigation", name="Your tables")).to_contain_text(f"There now: {name}")


def test_a_shared_tablet_follows_two_links_and_switches_at_the_table(visitors, server, code):
    visitors.expected += ["status of 404"]
    account = kept_by_socket(server, code)
    account.submit(f"/t/{code}/members/", name="Mia")
    tablet = open_table(visitors, server, code, "tablet")
    become(tablet.page, link_of(account, code, "Bob") + ").")
    tablet.page.goto(link_of(account, code, "Bob")[:-1].replace("#", "%23"))
    expect(tablet.page.get_by_text("This link no longer works")).to_be_visible()
    tablet.page.goto(link_of(account, code, "Bob"))
    expect(tablet.page.get_by_role("heading", name="Are you Bob")).to_be_visible()
    tablet.page.goto(link_of(account, code, "Mia"))
    expect(tablet.page.get_by_role("heading", name="Are you Mia")).to_be_visible()
    become(tablet.page, link_of(account, code, "Mia").replace("#", "%23"))
    expect(tablet.join().page.locator(".seat.own")).to_contain_text("Mia")
    tablet.tool("Sunday cards")
    expect(tablet.page.locator("#dialog").get_by_text("You are Mia")).to_be_in_viewport()
    tablet.button("Switch to Bob").click()
    expect(tablet.page.locator(".seat.own")).to_contain_text("Bob")
    assert [seat["name"] for seat in tablet.state["seats"] if seat["name"]] == ["Bob"]

    # They play together once, and the next time the tablet asks after whichever of them is missing.
    tablet.add_player("Mia")
    tablet.page.goto(server.url)
    rig(server, code, lambda table: table.people.clear())
    tablet.join().button("Add Mia").click()
    tablet.sees(lambda state: [seat["name"] for seat in state["seats"] if seat["name"]] == ["Bob", "Mia"])


def test_the_deal_of_the_week_goes_on_after_a_lost_connection_and_a_reload(visitors, server, code):
    visitors.expected += ["ERR_INTERNET_DISCONNECTED"]
    page = visitors.new("phone", reduced_motion="reduce")
    become(page, link_of(kept_by_socket(server, code), code, "Bob"))
    page.get_by_role("link", name="Deal of the week").click()
    page.get_by_role("button", name="Deal the cards").click()
    count, action = page.locator(".own .seat-count b"), page.locator(".action")
    expect(count).to_have_text("11")
    page.locator(".held").first.click()
    page.context.set_offline(True)
    action.click()
    expect(page.locator(".toast")).to_contain_text("Your try is safe")
    page.context.set_offline(False)
    action.click()
    expect(count).to_have_text("10")
    page.reload()
    expect(count).to_have_text("10")
    expect(page.locator(".hint-reason")).to_be_hidden()


def test_the_deal_of_the_week_asks_before_it_takes_a_player_from_the_table(visitors, server, code):
    bob = open_table(visitors, server, code, "phone")
    page = bob.page
    become(page, link_of(kept_by_socket(server, code), code, "Bob"))
    bob.join().tool("Sunday cards")
    page.get_by_role("link", name="Deal of the week Not played yet").click()
    bob.button("Deal the cards").click()
    bob.button("Cancel").click()
    assert (page.url, server.sql("SELECT 1 FROM families_weeklydeal WHERE table_id = %s", code)) == (
        bob.url,
        [],
    )
    bob.button("Deal the cards").click()
    page.locator("#question .danger").click()
    expect(page.locator(".own .seat-count b")).to_have_text("11")
    page.get_by_role("link", name="Close").click()
    expect(bob.button("Carry on")).not_to_have_attribute("data-ask", re.compile(""))


def test_every_page_is_marked_accessible_and_holds_with_large_text(visitors, server, code):
    visitors.expected += ["status of 404"]
    account = kept_by_socket(server, code, games=2)
    account.submit(
        f"/t/{code}/next/", day=date.today() + timedelta(days=2), time="19:00", zone="UTC", weekly="on"
    )
    bob = re.findall(r"members/(m\w+)/", account.get(f"/t/{code}/members/").text)[-1]
    sheet = {"names": ["Bob", "Bobby"], "entries": [["0", "5"]]}
    account.submit("/score/save/", sheet=json.dumps(sheet), member=[bob, ""])
    game = re.search(r"record/\d+/", account.get(f"/t/{code}/record/").text)[0]
    paths = [
        "home/",
        "record/",
        game,
        "record/year/",
        f"members/{bob}/",
        "next/",
        "sheets/",
        "name/",
        "leave/",
        "week/",
        "me/",
    ]
    plain, pseudo = pages = visitors.new("phone"), visitors.new(locale=PSEUDO)
    for page in pages:
        page.context.add_cookies(
            [{"name": n, "value": v, "url": server.url} for n, v in account.cookies.items()]
        )
    devtools = plain.context.new_cdp_session(plain)
    for path in [*(f"/t/{code}/{path}" for path in paths), "/", "/t/NOSUCH/home/", "/score/save/?name=Bob"]:
        for page in pages:
            page.goto(server.url + path)
        assert_all_marked(pseudo, account.name, "Bobby", "Bob", "Sunday cards")
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        expect(plain.locator("body")).to_have_css("font-size", "32px")
        assert not (faults := plain.evaluate(TEXT_FAULTS)), f"{path}: {faults}"
        assert_accessible(plain)
