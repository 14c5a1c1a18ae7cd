"""Same room, and faces that change size while they play."""

from playwright.sync_api import expect

SENDING = "spy.open().flatMap((each) => each.getSenders()).filter(({track}) => track)"


def same_room(person, on):
    person.settings()
    person.page.get_by_role("checkbox", name="Same room").set_checked(on)
    person.page.keyboard.press("Escape")


def test_nothing_is_sent_to_a_device_in_the_same_room(server, caller):
    ann, bob, cat = (caller(server, name).sit() for name in ("Ann", "Bob", "Cat"))
    ann.share()
    cat.share()
    bob.gets(0, 2)
    cat.gets(0)
    assert ann.ask(f"{SENDING}.length") == 4

    same_room(cat, True)
    ann.wait("spy.open().length === 1")
    bob.sees_avatar(2)
    cat.sees_avatar(0)
    bob.gets(0)
    assert ann.ask(f"{SENDING}.length") == 2
    assert cat.ask("[spy.open().length, spy.live().length]") == [0, 0]
    expect(cat.button("Cam")).to_be_hidden()

    cat.sit()
    expect(cat.button("Same room")).to_be_visible()
    cat.wait("spy.heard.some(({data}) => data?.side.cam && data.heard)")
    ann.wait("spy.open().length === 1")
    assert cat.ask("[spy.connections.length, spy.tracks.length]") == [0, 0]

    same_room(cat, False)
    cat.gets(0)
    ann.gets(2)


def test_a_tv_carries_a_rooms_call_in_its_own_tile_through_any_reload(server, caller):
    ann, bob = (caller(server, name).sit() for name in ("Ann", "Bob"))
    tv = caller(server, "TV", size="sideways").sit("tv/")
    same_room(bob, True)
    tv.share()
    ann.gets("TV")
    expect(ann.button("Mute TV")).to_be_visible()
    bob.sit()
    bob.wait("spy.heard.some(({data}) => data?.side.cam)")
    ann.gets("TV")
    assert tv.ask("[spy.tracks.length, spy.live().length]") == [2, 2]
    assert bob.ask("spy.connections.length") == 0
    expect(bob.tile("TV")).to_have_count(0)

    tv.sit("tv/")
    ann.gets("TV")
    # A player who opens a table in the TV's browser starts with both off.
    assert tv.ask("localStorage['swipe.camera-on'] ?? localStorage['swipe.microphone-on']") is None


def test_a_video_plays_on_through_every_change_of_size(server, caller):
    ann, bob = (caller(server, name).sit() for name in ("Ann", "Bob"))
    bob.share()
    ann.sees(1)
    video = ann.tile(1, "video")
    video.evaluate("""(video) => {
      window.upsets = [];
      for (const type of ["emptied", "loadstart", "pause"])
        video.addEventListener(type, () => upsets.push(type));
      window.watched = video;
    }""")
    ann.button("Enlarge Bob").click()
    ann.send("configure", options={"players": 8, "robot_pace": "slow"})
    ann.send("start")
    expect(ann.page.locator("#hand")).to_be_visible()
    ann.button("Enlarge Bob").click()
    ann.sees(1)
    ann.send("end_game", game=1)
    expect(ann.button("Play again")).to_be_visible()
    ann.sees(1)

    # Ann is still reading the result, in which the seat that Cat takes in the lobby is a robot's.
    bob.button("Play again").click()
    caller(server, "Cat").sit().button("Cam").click()
    ann.sees("Cat")
    ann.button("Play again").click()
    ann.sees(2)
    assert video.evaluate("(video) => [video === watched, upsets]") == [True, []]
