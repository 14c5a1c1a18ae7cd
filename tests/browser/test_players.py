"""Who you are, in browsers: a new phone, a borrowed one, a shared tablet and a new account."""

from playwright.sync_api import expect

from tests.browser.test_family import become, kept_by_socket, link_of
from tests.support.accounts import PASSWORD, email_of, new_name
from tests.support.browser import assert_accessible
from tests.support.rigging import holding
from tests.support.table_page import open_table


def signed_in(visitors, server, code, account, size="laptop"):
    table = open_table(visitors, server, code, size)
    cookies = [{"name": name, "value": value, "url": server.url} for name, value in account.cookies.items()]
    table.page.context.add_cookies(cookies)
    return table


def own_name(table):
    return table.page.locator(".seat.own .seat-name")


def test_a_member_on_a_new_phone_is_let_in_with_one_press_under_any_name(visitors, server, code):
    ann = signed_in(visitors, server, code, kept_by_socket(server, code), "phone").join()
    phone = open_table(visitors, server, code, "phone").visit("bób")
    expect(ann.button("That’s bób")).to_be_visible()
    assert ann.faults() == []
    ann.button("That’s bób").click()
    expect(own_name(phone)).to_have_text("Bob")

    tablet = open_table(visitors, server, code, "tablet").visit("Robert")
    ann.tool("Players")
    ann.button("Already a member: Robert").click()
    expect(ann.page.get_by_label("Which member is this?")).to_be_focused()
    ann.button("That’s them").click()
    expect(own_name(tablet)).to_have_text("Bob")
    phone.button("Play here").click()
    expect(own_name(phone)).to_have_text("Bob")


def test_with_nobody_there_her_request_waits_on_the_tables_page(visitors, server, code):
    ann = signed_in(visitors, server, code, kept_by_socket(server, code), "phone")
    phone = open_table(visitors, server, code, "phone").visit("Bob")
    expect(phone.page.locator("#outside")).to_contain_text("nobody is there to answer")
    ann.page.goto(f"{ann.url}home/")
    assert_accessible(ann.page)
    ann.button("That’s Bob").dblclick()
    expect(own_name(phone)).to_have_text("Bob")


def test_a_borrowed_phone_keeps_its_owners_seat_and_is_his_again_afterwards(visitors, server, code):
    gran = open_table(visitors, server, code).join("Gran")
    tim = open_table(visitors, server, code, "phone").join("Tim")
    gran.start(players=2, cover_after=60).plant(holding("2C 5D"), holding("KC"))
    gran.tool("Players")
    gran.button("Move to another device").click()
    link = gran.page.get_by_label("The link that moves your seat")
    expect(link).to_be_visible()
    tim.page.goto(link.input_value())
    expect(tim.page.locator("#outside")).to_contain_text("The seat that Tim has on it waits for them.")
    tim.button("Play here").click()
    expect(own_name(tim)).to_have_text("Gran")
    assert [seat["name"] for seat in tim.state["seats"]] == ["Gran", "Tim"]
    tim.tool("Leave")
    tim.page.locator("#question [value=yes]").click()
    tim.button("Join again").click()
    expect(own_name(tim)).to_have_text("Tim")


def test_two_names_on_a_tablet_are_two_players_and_one_of_them_renames_and_makes_an_account(
    visitors, server, code
):
    visitors.expected += ["status of 400"]
    tablet = open_table(visitors, server, code, "phone").join("Gran")
    page = tablet.page
    page.goto(f"{server.url}/?code={code}")
    page.get_by_label("Your name").fill("Tom")
    tablet.button("Join table").click()
    expect(own_name(tablet)).to_have_text("Tom")

    tablet.tool("Settings")
    page.get_by_role("link", name="Change name or player").click()
    page.get_by_label("Your name").fill("gran")
    tablet.button("Rename").click()
    expect(page.locator("#own-name-error")).to_contain_text("Another player on this device")
    assert_accessible(page)
    page.get_by_label("Your name").fill("Tommy")
    tablet.button("Rename").click()
    expect(own_name(tablet)).to_have_text("Tommy")
    page.reload()
    expect(own_name(tablet)).to_have_text("Tommy")

    page.goto(server.url)
    page.get_by_role("link", name="Create account").click()
    expect(page.locator("[name=player]:checked")).to_have_count(0)
    assert_accessible(page)
    name = new_name("Tom")
    for field, value in {"username": name, "email": email_of(name), "password1": PASSWORD}.items():
        page.fill(f"[name={field}]", value)
    tablet.button("Create account").click()
    expect(tablet.button("Tommy")).to_be_visible()
    tablet.button("Tommy").click()
    page.goto(tablet.url)
    expect(own_name(tablet)).to_have_text(name)
    assert [seat["name"] for seat in tablet.state["seats"] if seat["name"]] == ["Gran", name]


def test_a_visitor_who_opens_her_link_keeps_her_cards_and_a_merge_names_both(visitors, server, code):
    account = kept_by_socket(server, code)
    account.submit(f"/t/{code}/members/", name="Lucía")
    ann = signed_in(visitors, server, code, account).join()
    phone = open_table(visitors, server, code, "phone").visit("Lu")
    ann.button("Let in").click()
    ann.start(players=2, cover_after=60).plant(holding("2C"), holding("KC QC"))
    phone.page.goto(link_of(account, code, "Lucía"))
    expect(phone.page.get_by_text("You keep the seat that Lu has")).to_be_visible()
    phone.button("Yes, that’s me").click()
    expect(own_name(phone)).to_have_text("Lucía")
    expect(phone.page.locator("#hand button")).to_have_count(2)

    ann.page.goto(f"{ann.url}members/")
    ann.page.get_by_role("link", name="Link and more: Lucía").click()
    ann.page.get_by_label("The same person as").select_option(label="Bob")
    ann.button("Merge").click()
    expect(ann.page.locator("#question")).to_contain_text("Are Bob and Lucía one person?")


def test_an_older_tab_says_so_when_the_tablet_has_become_another_member(visitors, server, code):
    visitors.expected += ["status of 409"]
    account = kept_by_socket(server, code)
    account.submit(f"/t/{code}/members/", name="Mia")
    older = visitors.new("tablet")
    become(older, link_of(account, code, "Bob"))
    older.get_by_role("link", name="Stop being a member").click()
    become(older.context.new_page(), link_of(account, code, "Mia"))
    older.get_by_role("button", name="Stop being a member").click()
    expect(older.get_by_role("heading", name="Nothing was changed")).to_be_visible()
    assert len(account.get(f"/api/tables/{code}/").json()["members"]) == 3
