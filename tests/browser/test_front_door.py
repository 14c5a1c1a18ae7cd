"""The family's way in, and its reason to come back."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, email_of, new_name, sign_up
from tests.support.browser import assert_accessible
from tests.support.pages import controls
from tests.support.player import Player
from tests.support.table_page import open_table
from tests.support.tables import ANN_TO_WIN

# Phones have a share sheet, and so one more button than the tests' browser.
SHARE_SHEET = "navigator.share = async (data) => { window.shared = data }; navigator.canShare = () => true"


def phone(visitors, server, code, **options):
    table = open_table(visitors, server, code, "phone", has_touch=True, **options)
    table.page.context.add_init_script(SHARE_SHEET)
    return table


def assert_within_budget(table, most):
    if table.state:
        expect(table.page.locator("#react-button")).to_be_enabled()
    assert len(shown := controls(table.page)) <= most, shown
    expect(table.page.locator(".primary:visible, #awaited:visible")).to_be_in_viewport(ratio=1)


def test_few_things_stand_before_the_first_card(visitors, server, code):
    host, guest = phone(visitors, server, code).join("Ann"), phone(visitors, server, code)
    host.choose("swoop")
    page = guest.visit().page
    assert_within_budget(guest, 8)
    page.locator("#more summary").click()
    offered = {"Create account", "My avatar", "Friends", "Funtistics", "Score keeper", "Feedback", "Language"}
    assert offered | {"Sign in", "Help", "Camera on", "Microphone on"} <= set(controls(page))
    assert_accessible(page)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Learn in three minutes").click()
    expect(page.locator("#dialog .wordmark")).to_have_text("Swoop", ignore_case=True)
    page.keyboard.press("Escape")

    # A name that is refused comes back as the answer to a form, which Back must not offer to send again.
    guest.button("Join table").click()
    expect(page.locator("#name-error")).to_be_visible()
    page.get_by_label("Your name").fill("Gran")
    guest.button("Join table").click()
    others = [Player(server, code, name).join() for name in ("Cy", "Di")]
    for table, most in (host, 16), (guest, 10):
        table.sees(lambda state: all(seat["peer"] for seat in state["seats"]))
        assert_within_budget(table, most)
    others.append(Player(server, code, "Ed").join())
    expect(host.button("Make room for 5")).to_be_visible()
    assert_within_budget(host, 16)
    page.go_back()
    expect(page.get_by_label("Your name")).to_have_value("Gran")
    for other in others:
        other.close()

    host.start().tool("End game")
    host.page.locator("#question [value=yes]").click()
    host.button("Play again").click()
    expect(host.page.locator("#in-force li").first).to_contain_text("Swoop for 4")
    expect(host.page.locator("#choices")).to_be_hidden()
    assert_within_budget(host, 16)
    host.page.get_by_text("Change the rules").click()
    expect(host.page.get_by_label("Table size")).to_be_visible()


def test_a_member_gets_from_the_sites_address_to_her_seat_in_one_press(visitors, server, code):
    account = sign_up(server)
    organiser = Player(server, code, cookies=account.cookies.get_dict()).join()
    organiser.do("keep", name="Sunday cards")
    account.submit(f"/t/{code}/members/", name="Gran")
    token = account.get(f"/api/tables/{code}/").json()["members"][-1]["token"]
    gran = phone(visitors, server, code)
    page = gran.page
    page.goto(f"{gran.url}me/#{token}")
    gran.button("Yes, that’s me").wait_for()
    page.reload()
    gran.button("Yes, that’s me").click()
    page.wait_for_url("**/home/")
    page.go_back()
    expect(page.get_by_role("heading", name="Are you Gran")).to_be_visible()

    # Games that she left against robots are listed, and never take the gold button or break the budget.
    for _ in range(2):
        page.goto(server.url)
        gran.state = None
        assert_within_budget(gran, 8)
        page.get_by_text("Another table").click()
        gran.button("Play robots now").click()
        gran.sees(lambda state: state["phase"] == "playing")
    page.goto(server.url)
    gran.state = None
    assert_within_budget(gran, 8)
    expect(page.get_by_role("heading", name="Hello, Gran")).to_be_visible()
    expect(page.get_by_role("link", name="Not Gran?")).to_be_visible()
    expect(page.locator(".own-table:visible")).to_contain_text([f"There now: {account.name}", "In round 1"])
    assert_accessible(page)
    expect(page.locator(".primary")).to_have_text("Sit down at Sunday cards")
    page.locator(".primary").tap()
    state = gran.sees(lambda state: state["kept"])
    assert (state["seats"][state["you"]]["name"], state["peer"] in state["members"]) == ("Gran", True)
    assert_within_budget(gran, 10)
    organiser.close()


def test_a_first_time_host_gets_from_a_finished_game_to_next_weeks_in_the_familys_chat(
    visitors, server, code, player
):
    ann = phone(visitors, server, code, timezone_id="Asia/Tokyo").join("Ann")
    page, bob, name = ann.page, player(server, "Bob").join(), new_name()
    ann.start(players=2).rig(ANN_TO_WIN)
    ann.take_turn()
    expect(ann.button("Keep this table")).to_be_in_viewport(ratio=1)
    assert ann.faults() == []
    ann.button("Keep this table").tap()
    page.get_by_role("link", name="Create account").tap()
    for field, value in ("username", name), ("email", email_of(name)), ("password1", "short"):
        page.locator(f"#dialog [name={field}]").fill(value)
    ann.button("Create account").tap()
    expect(page.get_by_text("That password is too short")).to_be_visible()
    assert not any(frame.get("seats") and frame["seats"][0]["away"] for frame in bob.frames)
    page.locator("#dialog [name=password1]").fill(PASSWORD)
    ann.button("Create account").tap()

    page.get_by_label("The table’s name").fill("Sunday cards")
    ann.button("Keep it").tap()
    expect(page.locator("#dialog .games")).to_contain_text("Bob 550")
    expect(page.locator("give-zone")).to_have_count(0)
    page.locator("#dialog").get_by_role("button", name="Same time next week").tap()
    ann.button("I’m in").tap()
    expect(page.locator(".crowd", has_text="No answer yet")).to_have_text("No answer yetBob")
    page.get_by_text("Remind the group").tap()
    ann.button("Share").tap()
    line = page.evaluate("shared.text")
    page.evaluate("() => { navigator.share = () => Promise.reject(new DOMException('', 'NotAllowedError')) }")
    ann.button("Share").tap()
    expect(refusal := page.get_by_text("This device could not share it")).to_be_visible()
    page.keyboard.press("Tab")
    assert refusal.count() == 0
    assert line.startswith("Next game at Sunday cards: ")
    assert line.endswith(f"In so far: {name}. Can you come? {ann.url}")
    at = datetime.fromisoformat(page.request.get(f"{server.url}/api/tables/{code}/").json()["next"])
    assert (at.utcoffset(), round((at - datetime.now(UTC)) / timedelta(days=1))) == (timedelta(hours=9), 7)

    page.keyboard.press("Escape")
    expect(page.locator(".next").get_by_role("link", name="Next game")).to_be_visible()
    state = bob.sees(lambda state: state["kept"])
    assert (state["phase"], state["host"], state["seats"][0]["name"]) == ("game_over", 0, name)
