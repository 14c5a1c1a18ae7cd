"""The oldest Firefox that Swipe supports, and one that it does not. Pictures go to screenshots/."""

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from tests.support.browser import SIZES
from tests.support.programs import until
from tests.support.rigging import holding, position, rig
from tests.support.webdriver import Tab, old_firefox

IS_ON_TOP = """const box = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))"""

CALL_STATE = """const [site, done] = [document.querySelector("script[src$='/site.js']").src, arguments[0]];
import(new URL("../call/connection.js", site).href).then(({ Connection }) =>
  done(new Connection({}, false, () => {}, () => {}).state))"""

FACE_ON_A_CANVAS = """const pen = document.createElement("canvas").getContext("2d");
pen.drawImage(document.querySelector(".seat.own .tile-avatar"), 0, 0, 20, 20);
return pen.getImageData(10, 10, 1, 1).data[3]"""


def look(tab, screen, control):
    for size in ("laptop", "phone"):
        tab.resize(*SIZES[size])
        shown = tab.shown(control)
        tab.photograph(f"firefox-102-{screen}-{size}")
        assert tab.driver.execute_script(IS_ON_TOP, shown), (screen, size)
        assert tab.faults() == [], (screen, size)
        assert not tab.find(".unready")


def test_a_round_is_played_in_firefox_102(server, code, player):
    with old_firefox(102) as driver:
        assert driver.capabilities["browserVersion"].startswith("102.")
        tab = Tab(driver)
        driver.set_window_size(1500, 1100)
        driver.get(f"{server.url}/t/{code}/")
        look(tab, "invitation", "#name")
        tab.shown("#name").send_keys("Ann", Keys.ENTER)

        tab.shown("#start")
        tab.note_errors()
        bob = player(server, "Bob").join()
        until(lambda: "Bob" in tab.shown(".felt").text, "Bob's seat")
        Select(tab.shown("[name=target]")).select_by_value("300")
        bob.sees(lambda state: state["options"]["target"] == 300)
        look(tab, "lobby", "#start")
        tab.shown("#start").click()

        bob.sees(lambda state: state["phase"] == "playing")
        # A hand left as it was dealt can be worth 300, which would end the game.
        others = [holding("KC 5D")] * 3
        rig(server, code, position(holding("7C 3H", up="7S - - -"), *others, pile="KS JH 7D 7H"))
        until(lambda: tab.shown(".pile-top").text == "Two Sevens on top", "the planted pile")
        tab.shown("#hand [data-rank='7']").click()
        tab.shown("#own-slots [data-slot='0']").click()
        assert tab.shown("#action").text == "Play two Sevens (Swipe!)"
        look(tab, "table", "#action")
        tab.shown("#action").click()
        until(lambda: tab.shown("#cleared b").text == "6", "the swipe")
        tab.shown("#hand [data-rank='3']").click()
        assert tab.shown("#action").text == "Play a Three", tab.shown("body").text
        tab.shown("#action").click()

        bob.sees(lambda state: state["phase"] == "round_over")
        look(tab, "results", "#ready")
        assert "Ann" in tab.shown(".standings li").text
        assert driver.execute_script(FACE_ON_A_CANVAS) == 255
        assert tab.errors() == []
        assert driver.execute_async_script(CALL_STATE) == "connecting"

        driver.get(f"{server.url}/score/")
        for seat, name in enumerate(("Ann", "Bob")):
            tab.shown(f"#name-{seat}").send_keys(name)
        tab.shown("#start").click()
        until(lambda: "Ann leads round 1" in tab.shown("main").text, "the score sheet")


def test_firefox_91_is_told_that_it_is_too_old(server, code):
    with old_firefox(91) as driver:
        tab = Tab(driver)
        for path in (f"/t/{code}/", f"/t/{code}/tv/", "/score/"):
            driver.get(server.url + path)
            notice = until(lambda: tab.find("#too-old"), "the notice", seconds=5)
            assert "too old" in notice.text
            assert "Update it" in notice.text
            assert driver.execute_script(IS_ON_TOP, notice)
            assert not tab.find("#no-scripts")
        tab.photograph("firefox-91")
