"""The table as a component: two of them on one page, fed views with no socket."""

import json

from django.template.loader import render_to_string
from playwright.sync_api import expect

from game.table import commands as c
from tests.support.rigging import holding, position
from tests.support.sitting import Sitting

MOUNT = """async ([markup, views]) => {
  const scripts = document.querySelector("script[src$='common/site.js']").src;
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  sheet.href = new URL("../../css/table.css", scripts);
  await new Promise((loaded) => document.head.append(Object.assign(sheet, { onload: loaded })));
  const { mountTable } = await import(new URL("../table/mount.js", scripts));
  const { player } = await import(new URL("../table/player/player.js", scripts));
  document.querySelector("main").outerHTML = markup;
  window.sent = [[], []];
  window.tables = [...document.querySelectorAll(".table-page")].map((root, at) => {
    const table = mountTable(root, { send: (command) => sent[at].push(command) > 0 }).add(player);
    table.set(views[at]);
    return table;
  });
}"""


def sitting_with(preset, hand):
    sitting = Sitting("Ann", "Bob")
    sitting.ask("Ann", c.Configure(preset, {"players": 2}))
    return sitting.start(position(holding(hand), holding("KC KD"), pile="QS"))


def test_two_tables_on_one_page_keep_their_own_cards_words_and_picks(visitors, server):
    swipe, swoop = sitting_with("swipe", "9H TS"), sitting_with("swoop", "3C TD")
    page, sockets = visitors.new(reduced_motion="reduce"), []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(f"{server.url}/help/")
    markup = "".join(render_to_string("table/surface_with_hand.html", {"ids": ids}) for ids in ("a-", "b-"))
    page.evaluate(MOUNT, [markup, [swipe.state("Ann"), swoop.state("Ann")]])
    first, second = page.locator("#a-table-page"), page.locator("#b-table-page")

    first.get_by_role("button", name="9 of hearts").click()
    second.get_by_role("button", name="10 of diamonds").click()
    expect(first.locator(".action")).to_have_text("Play a Nine")
    expect(second.locator(".action")).to_have_text("Play a Ten (Swoop!)")
    second.locator(".action").click()
    [nothing, [command]] = page.evaluate("sent")
    assert (nothing, command) == ([], {"type": "play", "hand": ["TD"], "table": [], "move": swoop.table.move})

    swoop.play("Ann", "TD")
    page.evaluate("view => tables[1].set(JSON.parse(view))", json.dumps(swoop.state("Ann")))
    expect(second.locator(".last-play")).to_have_text("Ann: a Ten — Swoop!")
    expect(first.locator(".action")).to_have_text("Play a Nine")
    expect(first.locator(".fan playing-card")).to_have_attribute("card", "QS")

    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(({ id }) => id)")
    assert (len(ids), sockets) == (len(set(ids)), [])
    page.evaluate("tables[0].unmount()")
    expect(page.locator(".table-page")).to_have_count(1)
