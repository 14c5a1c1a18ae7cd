"""Who sees and hears whom, and how that mends itself."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible

OFFERS = "spy.sent.filter(({data}) => data?.side.sdp?.includes('a=setup:actpass')).length"


def test_three_players_on_two_processes_see_and_hear_each_other_through_a_restart(
    start_pair, caller, visitors, namespace
):
    one, two = start_pair()
    ann, bob, cat = everyone = [caller(*place).sit() for place in [(one, "Ann"), (two, "Bob"), (one, "Cat")]]
    for person in everyone:
        person.share()
    ann.gets(1, 2)
    bob.gets(0, 2)
    cat.gets(0, 1)
    assert {found["address"] for found in ann.ask("spy.stats('local-candidate')")} <= {namespace.address, ""}
    before = ann.ask("spy.connections.length")

    visitors.expected += ["WebSocket"]
    two.stop()
    ann.wait("spy.state().seats[1].away")
    ann.gets(1)
    # Bob is told of this only once his server is back.
    cat.button("Cam").click()
    two.start()
    bob.sees_avatar(2)
    bob.gets(0)
    assert ann.ask("spy.connections.length") == before

    ann.send("remove", peer=bob.state["peer"])
    bob.wait("!spy.open().length && !spy.live().length")
    for person in (ann, cat):
        person.wait("spy.open().length === 1")
        person.sees_avatar(1)
    cat.send("leave")
    ann.wait("!spy.open().length")
    assert cat.ask("spy.live().length") == 0


@pytest.mark.whole_browser
def test_those_who_share_nothing_still_see_and_hear(server, caller, player):
    ann = caller(server, "Ann").sit()
    bob = caller(server, "Bob", allowed=False).sit()
    ann.send("configure", options={"players": 2})
    bob.wait("spy.state().seats.length === 2")
    cat = caller(server, "Cat").sit()
    tv = caller(server, "TV", allowed=False, size="sideways").sit("tv/")
    for person in (ann, bob, cat, tv):
        assert person.ask("[spy.connections, spy.sent.filter(({type}) => type === 'signal')]") == [[], []]

    ann.share()
    bob.gets(0)
    cat.gets(0)
    tv.sees(0)
    for person in (bob, cat, tv):
        assert person.ask("[spy.tracks.length, spy.open().length]") == [0, 1]
        expect(person.page.locator(".toast", has_text="cannot")).to_have_count(0)

    expect(tv.tile(0).get_by_role("img", name="Ann is speaking")).to_be_visible()
    expect(tv.tile(0, "audio")).to_have_js_property("muted", True)
    assert_accessible(tv.page)
    tv.button("Sound").click()
    tv.hears(0)

    # The watcher is seen and heard too, and her tile goes with her when she takes over Bob's seat.
    for choice in ("Camera on", "Microphone on"):
        cat.page.get_by_label(choice).click()
    expect(cat.page.get_by_label("Camera on")).to_have_count(0)
    ann.gets("Cat")
    tv.gets("Cat")
    # A watcher who loses the connection is out of the table at once, so her calls begin again.
    visit = cat.state["watchers"][0]["visit"]
    cat.ask("spy.socket.close()")
    ann.wait(f"spy.state().watchers.some(({{name, visit}}) => name === 'Cat' && visit > {visit})")
    ann.gets("Cat")
    cat.gets(0)
    # Her tile is small, so while she speaks she is shown larger, and a tap there enlarges her.
    spotlight = ann.page.locator(".spotlight", has_text="Cat")
    expect(spotlight).to_have_css("width", "120px")
    spotlight.click()
    expect(ann.button("We can’t hear you")).to_be_in_viewport(ratio=1)
    assert_accessible(ann.page)
    ann.tile("Cat", "video").evaluate("(video) => void (window.tile = video)")
    bob.send("leave")
    ann.gets(1)
    assert ann.tile(1, "video").evaluate("(video) => video === tile")
    expect(ann.button("Mute Cat")).to_be_visible()
    expect(tv.button("Mute Cat")).to_have_css("opacity", "0")
    tv.button("Mute Cat").click()
    tv.page.mouse.move(0, 0)
    expect(tv.button("Mute Cat")).to_have_css("opacity", "1")
    expect(tv.tile(1, "audio")).to_have_js_property("muted", True)


def test_lost_signals_a_new_network_and_a_new_tab_all_end_in_video(server, caller, namespace, visitors):
    ann, bob = both = [caller(server, name).sit() for name in ("Ann", "Bob")]
    for person in both:
        person.ask("void (spy.loses = () => true)")
        person.share()
        person.wait("spy.sent.some(({lost}) => lost)")
    # Now they hear of each other at the same time, and each loses its first description as well.
    for person in both:
        person.ask("void (spy.loses = ({side}) => side.sdp && !spy.lostOne && (spy.lostOne = true))")
    ann.gets(1)
    bob.gets(0)
    assert [person.ask("spy.lostOne") for person in both] == [True, True]
    assert sorted(person.ask(OFFERS) > 0 for person in both) == [False, True]

    visitors.expected += ["ERR_NETWORK_CHANGED", "WebSocket"]
    old_address = namespace.address
    namespace.move_to("10.77.1.1" if old_address != "10.77.1.1" else "10.77.0.1")
    ann.wait(
        f"spy.stats('local-candidate').then((all) => all.some((c) => c.address === '{namespace.address}'))"
    )
    ann.gets(1)
    bob.gets(0)

    first_tab, bob.page = bob.page, bob.page.context.new_page()
    bob.sit()
    first_tab.wait_for_function("() => !spy.open().length && !spy.live().length")
    bob.gets(0)
    ann.gets(1)
    bob.page = first_tab
    bob.button("Play here").click()
    bob.gets(0)
    ann.gets(1)
    assert ann.ask("spy.open().length") == 1
