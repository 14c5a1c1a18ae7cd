from playwright.sync_api import expect

from tests.support.accounts import sign_in_in, sign_up, sign_up_in
from tests.support.browser import assert_accessible
from tests.support.programs import until
from tests.support.table_page import open_table


def row(page, name):
    return page.locator("friends-list li").filter(has_text=name)


def press(page, name, label):
    row(page, name).get_by_text(label, exact=True).click()


def close_dialog(page):
    page.locator("#dialog").get_by_role("button", name="Close").click()


def accept_invite(page, sender, table):
    pop_up = page.locator(".toast").filter(has_text=f"{sender} invites you to table {table.code}")
    with page.expect_navigation(url=table.url):
        pop_up.get_by_role("link", name="Join").click()
    expect(page.locator("#felt")).to_be_visible()


def send(page, type, **fields):
    """A table's own controls have their own tests."""
    expect(page.locator("#felt")).to_be_visible()
    page.evaluate("message => tableSocket.send(JSON.stringify(message))", {"type": type, **fields})


def seated(table, *names):
    table.sees(
        lambda state: (
            [s["name"] for s in state["seats"] if s["kind"] == "person" and not s["away"]] == list(names)
        )
    )


def test_two_people_add_each_other_see_each_others_table_join_and_invite(visitors, server, code):
    anns, bobs = open_table(visitors, server, code), open_table(visitors, server, f"{code}B", "phone")
    ann, bob = sign_up_in(anns.page, server), sign_up_in(bobs.page, server)

    # Adding, on the join screen.
    for page in (anns.page, bobs.page):
        page.get_by_role("link", name="Friends").click()
        expect(page.get_by_text("No friends here yet")).to_be_visible()
    for typed, answer in [("Nobody At All", "Nobody has that player name"), (bob.upper(), f"Added {bob}")]:
        anns.page.get_by_label("Player name").fill(typed)
        anns.button("Add").click()
        expect(anns.page.locator("#dialog-body :is(.error, .notice)")).to_contain_text(answer)
    expect(bobs.page.get_by_role("region", name="Added you")).to_contain_text(ann)
    assert_accessible(bobs.page)
    press(bobs.page, ann, "Add back")
    expect(row(anns.page, bob)).to_contain_text("Online")

    # Join, from the join screen.
    anns.join()
    expect(row(bobs.page, ann)).to_contain_text(f"At table {code}")
    press(bobs.page, ann, "Join")
    seated(anns, ann, bob)
    expect(bobs.page.locator("#felt")).to_be_visible()
    anns.tool("Friends")
    expect(row(anns.page, bob)).to_contain_text("At this table")

    # Invite, for a friend who has left and not yet closed the table's page.
    bobs.tool("Leave")
    press(anns.page, bob, "Invite")
    accept_invite(bobs.page, ann, anns)
    seated(anns, ann, bob)

    # Invite to a locked table, for a friend on the join screen.
    bobs.tool("Leave")
    seated(anns, ann)
    send(anns.page, "lock", on=True)
    anns.sees(lambda state: state["locked"])
    bobs.page.goto(server.url)
    press(anns.page, bob, "Invite")
    accept_invite(bobs.page, ann, anns)
    seated(anns, ann, bob)

    # Invite, for a friend at another table.
    bobs.join().tool("Friends")
    expect(row(bobs.page, ann)).to_contain_text(f"At table {code} (locked)")
    assert_accessible(bobs.page)
    press(bobs.page, ann, "Invite")
    accept_invite(anns.page, bob, bobs)
    seated(bobs, bob, ann)

    # Join, from a table, with the game going on behind the dialog.
    anns.join()
    press(bobs.page, ann, "Join")
    seated(anns, ann, bob)
    anns.start().tool("Friends")
    send(bobs.page, "pause", on=True)
    anns.sees(lambda state: state["paused_by"] == bob)

    row(anns.page, bob).get_by_label(f"More for {bob}").click()
    press(anns.page, bob, "Block")
    expect(anns.page.get_by_role("region", name="Blocked")).to_contain_text(bob)
    close_dialog(anns.page)
    assert not anns.state["seats"][0]["away"]


def test_a_list_that_caught_a_passing_moment_is_put_right(visitors, server, player, code):
    ann, bob = sign_up(server), sign_up(server)
    ann.submit("/friends/", name=bob.name)
    bob.submit("/friends/", name=ann.name)
    page = visitors.new()
    sign_in_in(page, server, bob.name)
    page.goto(f"{server.url}/friends/")
    expect(row(page, ann.name)).to_contain_text("Offline")

    passing = bob.get("/friends/list/").text
    page.route("**/friends/list/", lambda route: route.fulfill(body=passing), times=1)
    player(server, cookies=dict(ann.cookies)).join()
    expect(row(page, ann.name)).to_contain_text(f"At table {code}")


def test_an_invite_waits_on_every_page_until_it_is_answered_on_one(visitors, server, player, code):
    ann, bob = sign_up(server), sign_up(server)
    ann.submit("/friends/", name=bob.name)
    bob.submit("/friends/", name=ann.name)
    host = player(server, cookies=dict(ann.cookies)).join()
    host.do("lock", on=True)
    phone = visitors.new("phone")
    sign_in_in(phone, server, bob.name)
    other = phone.context.new_page()
    phone.goto(f"{server.url}/score/")
    until(lambda: "Online" in ann.get("/friends/list/").text, "Bob to be online")
    here, there = (page.locator(".toast").filter(has_text="invites you") for page in (phone, other))

    ann.submit(f"/friends/?table={code}", do=f"invite:{bob.name}")
    expect(here).to_be_visible()
    phone.reload()
    expect(here).to_be_visible()
    other.goto(f"{server.url}/help/")
    there.get_by_role("button", name="Dismiss").click()
    expect(here).to_have_count(0)

    ann.submit(f"/friends/?table={code}", do=f"invite:{bob.name}")
    expect(there).to_be_visible()
    here.get_by_role("link", name="Join").click()
    host.sees(lambda state: state["seats"][1]["name"] == bob.name)
    expect(there).to_have_count(0)
