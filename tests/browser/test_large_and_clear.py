"""Large and clear, Say the plays aloud, and the felt under the system's larger text."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_family import become, kept_by_socket, link_of
from tests.browser.test_large_text import TEXT_FAULTS
from tests.browser.test_reach import TOURS
from tests.support.browser import IPAD, SIZES
from tests.support.legibility import LargeAndClear, large_and_clear, small_text
from tests.support.rigging import holding
from tests.support.table_page import FORTY_CARDS, open_table
from tests.support.tour import DROP_NEWS, UNREACHABLE, Tour

FULL_SLOTS = {"up": "4H 9C TS QD", "down": "2C 9D 4H 5S"}
PARTS = ".actions .button, .next .button, .tool, .call-toggle, .note, .note > *, .slots"
CUT_SHORT = """selector => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility())
  .filter((each) => each.scrollHeight > each.clientHeight + 3 || each.scrollWidth > each.clientWidth + 1)
  .map((each) => `${each.textContent.trim() || each.className} is cut short`)"""
VOICES = """window.said = [];
  window.SpeechSynthesisUtterance = class extends EventTarget {
    constructor(text) { super(); this.text = text; }
  };
  speechSynthesis.getVoices = () => [
    { name: "online", lang: "en-US", localService: false, default: true },
    { name: "online", lang: "fr-FR", localService: false },
    { name: "on the device", lang: "es_MX", localService: true },
  ];
  speechSynthesis.speak = ({ text, voice }) => text && said.push([voice.name, text]);"""


def assert_none(faults):
    assert not (found := [f"{name}: {fault}" for name in faults for fault in faults[name]]), "\n".join(found)


@pytest.mark.pixels
def test_the_meter_agrees_with_known_sizes_and_contrasts(visitors):
    page, meter = visitors.new("phone"), LargeAndClear()
    page.set_content("""<body style="font: bold 18px sans-serif; background: #fff">
      <p class="a" style="color: #595959">enough</p><p class="b" style="color: #767676">grey</p>
      <p class="c" style="font-size: 17px">small</p><p style="height: 2000px"></p>
      <p class="d" style="opacity: 0.4">faded</p>""")
    assert meter.faults(page) == [
        '"small" in .c is 17.0 px',
        '"grey" in .b has a contrast of 4.5',
        '"faded" in .d has a contrast of 2.9',
    ]


@pytest.mark.parametrize("part", TOURS)
@pytest.mark.pixels
def test_every_stop_of_the_tour_is_large_clear_and_in_reach(visitors, server, code, part):
    faults, meter = {}, LargeAndClear()

    def look(name, table):
        if not name.endswith("-tv"):
            faults[name] = meter.faults(table.page) + table.page.evaluate(UNREACHABLE)

    sizes = ("phone", "sideways", IPAD)
    TOURS[part](Tour(visitors, server, look, sizes, **large_and_clear(server)), code)
    assert len(meter.contrasts) > 10
    assert_none(faults)


@pytest.mark.pixels
def test_a_members_pages_are_large_and_clear_from_a_personal_link_on(visitors, server, code):
    account = kept_by_socket(server, code, games=2)
    bob = re.findall(r"members/(m\w+)/", account.get(f"/t/{code}/members/").text)[-1]
    account.submit(f"/t/{code}/members/{bob}/", action="large_on")
    game = re.search(r"record/\d+/", account.get(f"/t/{code}/record/").text)[0]
    page, faults, meter = visitors.new("phone", reduced_motion="reduce"), {}, LargeAndClear()

    def look(name):
        for width, height in IPAD, SIZES["phone"]:
            page.set_viewport_size({"width": width, "height": height})
            faults[f"{name} at {width}"] = meter.faults(page) + page.evaluate(TEXT_FAULTS)

    page.goto(link := link_of(account, code, "Bob"))
    expect(page.locator("[name=yes]")).to_be_visible()
    look("the link")
    become(page, link)
    ours = [f"/t/{code}/{path}" for path in ("home/", "record/", game, "members/", "leave/", "week/")]
    for path in [*ours, "/"]:
        page.goto(server.url + path)
        look(path)
    assert_none(faults)


@pytest.mark.parametrize("language", ["en", "es", "fr"])
@pytest.mark.pixels
def test_eight_seats_and_forty_cards_fit(visitors, server, code, player, language):
    ann = open_table(visitors, server, code, locale=language, **large_and_clear(server)).join("Ann")
    player(server, "Wolfeschlegelsteinha").join()
    faults, meter = {}, LargeAndClear()

    def look(screen):
        ann.page.evaluate(DROP_NEWS)
        for size in SIZES["phone"], SIZES["sideways"], IPAD, SIZES["laptop"]:
            ann.resize(size)
            faults[screen, size] = ann.faults() + meter.faults(ann.page) + ann.page.evaluate(CUT_SHORT, PARTS)

    ann.choose("boxed", players=8, robot_pace="slow")
    look("lobby")
    ann.page.click("#start")
    ann.sees(lambda state: state["phase"] == "playing")
    rivals = [holding("2C " * 12, **FULL_SLOTS)] * 6 + [holding("4C 4D KS")]
    ann.plant(holding(FORTY_CARDS, **FULL_SLOTS), *rivals, pile="KS " + "5C 6C " * 6 + "4S", turn=7)
    ann.sees(lambda state: state["turn"] == 0)
    ann.held("Q").click()
    look("play")
    ann.page.check("#hints")
    expect(ann.page.locator("#hint")).to_be_visible()
    look("hint")
    for screen, sheet in ("round's end", []), ("game's end", [[0, *[499] * 7]]):
        ann.plant(holding("2C"), pile="3C", sheet=sheet)
        ann.take_turn()
        expect(ann.page.locator(".standing").first).to_be_visible()
        look(screen)
    assert_none(faults)


def test_the_switch_changes_the_table_in_place_is_remembered_and_keeps_news(visitors, server, code, player):
    ann = open_table(visitors, server, code, IPAD).join("Ann")
    page, sockets = ann.page, []
    ann.start(players=2).plant(holding("3C 9H KS"), pile="QS")
    page.on("websocket", lambda socket: sockets.append(socket))
    ann.held("9").click()
    ann.tool("Settings")
    page.get_by_label("Large and clear").check()
    expect(page.locator("html")).to_have_id("large")
    ann.button("Close").click()
    assert small_text(page, 22) + ann.faults() == []
    expect(ann.action).to_have_text("Play a Nine")
    assert sockets == []

    page.clock.install()
    ann.join()
    expect(page.locator("#chat-button")).to_be_enabled()
    player(server, "Bob").join(watch=True)
    expect(page.locator(".toast")).to_be_visible()
    page.clock.fast_forward(6_000)
    ann.button("Dismiss").click()
    expect(page.locator(".toast")).to_have_count(0)
    ann.tool("Settings")
    switch, answer = page.get_by_label("Large and clear"), page.locator(".toast.beside")
    visitors.expected.append("ERR_FAILED")
    page.route("**/large-and-clear/", lambda route: route.abort(), times=1)
    switch.click()
    expect(answer).to_contain_text("could not be reached")
    expect(switch).to_be_checked()
    page.clock.fast_forward(8_000)
    expect(answer).to_be_visible()
    switch.uncheck()
    expect(answer).to_have_count(0)
    expect(page.locator("html")).to_have_id("")
    assert small_text(ann.join().page, 22)


def test_plays_are_said_only_by_a_voice_on_the_device_in_the_players_language(visitors, server, code, player):
    ann, zoe = (open_table(visitors, server, code, locale=language) for language in ("es", "fr"))
    for table, name in (ann, "Ann"), (zoe, "Zoé"):
        table.page.add_init_script(VOICES)
        table.join(name).page.locator(".tool[data-open=settings]").click()
        expect(table.page.locator("#settings")).to_be_visible()
    expect(zoe.page.locator("[name=aloud]")).to_be_hidden()
    ann.page.check("[name=aloud]")
    for table in ann, zoe:
        table.page.keyboard.press("Escape")
    ann.join().choose(players=2).page.click("#start")
    ann.sees(lambda state: state["phase"] == "playing")
    ann.plant(holding("3C 4C"), holding("9H KS"), turn=1)
    zoe.sees(lambda state: state["version"] >= ann.state["version"])
    zoe.held("9").click()
    zoe.confirm()
    ann.sees(lambda state: state["turn"] == 0)
    ann.painted()
    assert ann.page.evaluate("said.slice(-2)") == [
        ["on the device", "Zoé: un nueve"],
        ["on the device", "Tu turno"],
    ]
    assert zoe.page.evaluate("said") == []


def test_the_felt_follows_the_systems_text_size(visitors, server, code):
    ann = open_table(visitors, server, code, "tablet").join("Ann")
    ann.start(players=4).plant(holding("3C 9H KS", **FULL_SLOTS), pile="QS")
    texts = ann.page.locator(".seat:visible :is(.seat-name, .seat-count), #last-play, .pile-caption, #action")
    sizes = "texts => texts.map((text) => parseFloat(getComputedStyle(text).fontSize))"
    usual = texts.evaluate_all(sizes)
    ann.page.context.new_cdp_session(ann.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(ann.page.locator("body")).to_have_css("font-size", "32px")
    ann.painted()
    assert max(usual) < 24 <= min(texts.evaluate_all(sizes))
    for size in SIZES.values():
        ann.resize(size)
        assert ann.faults() + ann.page.evaluate(UNREACHABLE) == [], size


def test_the_cut_leaves_long_names_in_sight_and_apart_at_320_px(visitors, server, code, player):
    ann = open_table(visitors, server, code, (320, 568)).join("Wolfeschlegelsteinha")
    for name in "Grandma Rosalind", "Konstantinopoulos", "Bartholomew the Bold":
        player(server, name).join()
    ann.start(players=8, robot_pace="slow")
    expect(ann.page.locator(".cut")).to_have_count(8)
    covered = ann.page.evaluate("""() => {
      const boxes = [...document.querySelectorAll(".seat-name, .seat-score, .cut")]
        .map((each) => [each.textContent, each.getBoundingClientRect()]);
      const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
      return boxes.flatMap(([name, a], at) => boxes.slice(0, at)
        .filter(([, b]) => shared(a, b, "left", "right") && shared(a, b, "top", "bottom"))
        .map(([other]) => [name, other]));
    }""")
    assert covered == []
