"""Same room, and faces that change size while they play."""

from playwright.sync_api import expect

SENDING = "spy.open().flatMap((each) => each.getSenders()).filter(({track}) => track)"
VIDEO_BUDGET = f"""{SENDING}.filter(({{track}}) => track.kind === "video")
  .reduce((sum, sender) => sum + sender.getParameters().encodings[0].maxBitrate, 0)"""


def same_room(person, on):
    person.button("Menu").click()
    person.button("Settings").click()
    person.page.get_by_role("checkbox", name="Same room").set_checked(on)
    person.page.keyboard.press("Escape")


def test_nothing_is_sent_to_a_device_in_the_same_room_and_the_others_upload_less(server, caller):
    ann, bob, cat = (caller(server, name).sit() for name in ("Ann", "Bob", "Cat"))
    ann.share()
    cat.share()
    bob.gets(0, 2)
    cat.gets(0)
    assert ann.ask(f"[{SENDING}.length, {VIDEO_BUDGET}]") == [4, 1_200_000]

    same_room(cat, True)
    ann.wait("spy.open().length === 1")
    bob.sees_avatar(2)
    cat.sees_avatar(0)
    bob.gets(0)
    assert ann.ask(f"[{SENDING}.length, {VIDEO_BUDGET}]") == [2, 600_000]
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


def test_a_tv_carries_the_call_for_a_room_in_one_of_its_tiles(server, caller):
    ann, bob = (caller(server, name).sit() for name in ("Ann", "Bob"))
    tv = caller(server, "TV", size="sideways").sit("tv/")
    expect(tv.button("Cam")).to_be_hidden()
    same_room(bob, True)
    tv.share()
    ann.gets(1)
    expect(ann.button("Mute TV")).to_be_visible()
    assert bob.ask("spy.connections.length") == 0
    same_room(bob, False)
    tv.wait("!spy.live().length")
    ann.sees_avatar(1)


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
    assert video.evaluate("(video) => [video === watched, upsets]") == [True, []]
