"""Changing device, and what the door tells people."""

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, sign_in, sign_up_in
from tests.support.browser import assert_accessible
from tests.support.rigging import holding
from tests.support.table_page import open_table


def heading(table, name):
    return table.page.get_by_role("heading", name=name)


def test_a_move_link_takes_one_press_and_both_devices_then_have_the_seat(visitors, server, code, player):
    laptop = open_table(visitors, server, code).join("Mom")
    player(server, "Bob").join()
    laptop.start(players=2).plant(holding("2C 5D"))
    laptop.tool("Players")
    laptop.button("Move to another device").click()
    expect(laptop.page.get_by_role("img", name="QR code that moves your seat")).to_be_visible()
    assert_accessible(laptop.page)
    link = laptop.page.get_by_label("The link that moves your seat").input_value()

    preview, phone = (open_table(visitors, server, code, "phone") for _ in range(2))
    for device, stuck_on in (preview, ""), (phone, ")."):
        device.page.goto(link + stuck_on)
        expect(heading(device, "Move your seat here?")).to_be_visible()
    phone.button("Play here").dblclick(delay=100)
    expect(phone.page.locator("#hand button")).to_have_count(2)
    expect(heading(laptop, "You’re playing somewhere else")).to_be_visible()
    assert phone.page.url == phone.url

    preview.button("Play here").click()
    expect(preview.page.locator("#outside")).to_contain_text("That link has been used")
    laptop.button("Play here").click()
    expect(phone.button("Play here")).to_be_visible()
    phone.page.reload()
    phone.held("5").click()
    phone.confirm("Play a Five")


def test_a_guest_alone_with_robots_gets_her_own_cards_on_a_new_device(visitors, server):
    laptop = open_table(visitors, server, "")
    laptop.page.goto(server.url)
    laptop.page.get_by_label("Your name").fill("Mom")
    laptop.button("Play robots now").click()
    code = laptop.code = laptop.sees(lambda state: state["phase"] == "playing")["code"]
    laptop.plant(holding("2C 5D"))
    laptop.page.close()
    phone = open_table(visitors, server, code, "phone").join("Mum")
    expect(phone.page.locator("#notices")).to_contain_text("Is one of these you?")
    assert_accessible(phone.page)
    phone.button("Mom").click()
    assert phone.sees(lambda state: state["you"] == 0)["hand"] == ["2C", "5D"]
    expect(phone.page.locator("#notices")).to_be_empty()


def test_the_host_is_asked_about_a_claim_and_offered_no_seated_player(visitors, server, code, player):
    ann = open_table(visitors, server, code).join("Ann")
    mom, _ = (player(server, name).join() for name in ("Mom", "Cy"))
    ann.start().plant(holding("2C"), holding("KC QC"))
    mom.close()
    ann.sees(lambda state: state["seats"][1]["away"])
    ann.tool("Players")
    expect(ann.button("Remove: Mom")).to_be_visible()
    expect(ann.button("Give seat to")).to_have_count(0)
    ann.button("Close").click()

    phone = open_table(visitors, server, code, "phone").join("Mum")
    expect(ann.page.locator("#toasts")).to_contain_text("Mum has joined the table.")
    phone.button("Mom").click()
    expect(phone.page.locator("#notices")).to_contain_text("Waiting for Ann to confirm that you are Mom.")
    ann.button("No").click()
    expect(phone.page.locator("#toasts")).to_contain_text("Mom’s seat was not given to you.")
    phone.tool("Players")
    phone.button("This is me: Mom").click()
    phone.page.locator("#question [value=yes]").click()
    ann.button("Give seat").click()
    assert phone.sees(lambda state: state["you"] == 1)["hand"] == ["QC", "KC"]


def test_a_tv_and_a_new_host_are_announced_and_a_knocker_is_told_how_things_stand(
    visitors, server, code, player
):
    ann = player(server, "Ann").join()
    bob = open_table(visitors, server, code, "phone").join("Bob")
    open_table(visitors, server, code).join(suffix="tv/")
    expect(bob.page.locator("#toasts")).to_contain_text("A TV has joined. It can see and hear the table.")
    expect(bob.button("TV on")).to_be_visible()
    assert bob.faults() == []

    eve = open_table(visitors, server, code, "phone").join("Eve")
    ann.do("remove", peer=eve.sees(bool)["peer"])
    eve.button("Knock").click()
    expect(eve.page.locator("#outside p")).to_have_text(
        "The host has to let you back in, and can see you at the door."
    )
    ann.do("leave")
    expect(bob.page.locator("#toasts")).to_contain_text("You are the host now.")
    bob.tool("Leave")
    expect(eve.page.locator("#outside")).to_contain_text("nobody is there to answer")


def test_a_watcher_who_reloads_still_owns_her_chat_and_the_next_sitting_has_none(
    visitors, server, code, player
):
    ann, bob = (player(server, name).join() for name in ("Ann", "Bob"))
    ann.do("configure", options={"players": 2})
    cy = open_table(visitors, server, code).join("Cy")
    cy.button("Chat").click()
    cy.page.get_by_label("Message", exact=True).fill("Hello")
    cy.page.keyboard.press("Enter")
    ann.next("chat")
    cy.page.evaluate("localStorage.clear()")
    cy.page.reload()
    expect(cy.page.locator(".chat-lines li.own")).to_have_count(1)
    expect(cy.page.locator(".chat-dot")).to_be_hidden()

    for leaver in ann, bob:
        leaver.do("leave")
    cy.tool("Leave")
    cy.button("Join again").click()
    expect(cy.page.locator(".chat-lines li")).to_have_count(0)


def test_a_finished_game_keeps_its_names_and_a_deleted_account_is_told(visitors, server, code, player):
    mom = open_table(visitors, server, code)
    name = sign_up_in(mom.page, server)
    mom.join()
    bob = open_table(visitors, server, code, "phone").join("Bob")
    mom.start(players=3).plant(holding("2C"), holding("KC"), holding("3C"), sheet=[[0, 495, 9]])
    robot = mom.state["seats"][2]["name"]
    player(server, "Cy").join()
    mom.take_turn()
    expect(bob.page.locator("#results-heading")).to_have_text(f"{name} wins!")

    sign_in(server, name).submit("/account/delete/", password=PASSWORD)
    expect(heading(mom, "Your account was deleted")).to_be_visible()
    expect(bob.page.locator("#results-heading")).to_have_text("A former player wins!")
    expect(bob.page.locator("#scores .score-sheet bdi")).to_have_text(["A former player", "Bob", robot, "Cy"])
