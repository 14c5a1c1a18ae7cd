from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, sign_up
from tests.support.browser import assert_accessible
from tests.support.mailbox import Mailbox
from tests.support.table_page import open_table

REPORT = "I played two Nines.\nThe pile <vanished>.\nI expected it to stay."


def act_on(page, text, action):
    page.locator("#result_list tbody tr").filter(has_text=text).get_by_role("checkbox").check()
    page.locator("select[name=action]").select_option(label=action)
    page.locator("button[name=index]").click()


def test_a_guest_reports_a_bug_and_a_moderator_replies_bans_and_closes(visitors, start_server, player, code):
    with Mailbox() as mailbox:
        server = start_server(EMAIL_URL=mailbox.url)
        table = open_table(visitors, server, code, "phone").join("Gran")
        guest, text = table.page, table.page.locator("#feedback-text")
        table.tool("Feedback")
        guest.get_by_label("I found a bug").check()
        guest.get_by_role("textbox", name="what you did, what happened, and what you expected").fill(REPORT)
        guest.get_by_label("Email").fill("gran@example.org")
        expect(guest.get_by_label("Include my browser, screen size and table code")).to_be_checked()
        assert_accessible(guest)

        # Neither a failed send nor closing the dialog loses the text.
        visitors.expected += ["ERR_FAILED", "htmx:sendError", "htmx:afterRequest"]
        guest.route("**/feedback/*", lambda route: route.abort(), times=1)
        guest.locator("#dialog").get_by_role("button", name="Send").click()
        expect(guest.get_by_text("Swipe could not be reached")).to_be_visible()
        expect(text).to_have_value(REPORT)
        guest.keyboard.press("Escape")
        table.tool("Feedback")
        expect(text).to_have_value(REPORT)
        guest.locator("#dialog").get_by_role("button", name="Send").click()
        table.button("Done").click()
        table.tool("Feedback")
        expect(guest.locator("[name=screen]")).not_to_have_value("")
        expect(text).to_have_value("")

        sign_up(server, "Mod")
        server.sql("UPDATE accounts_user SET is_staff = true")
        server.sql(
            "INSERT INTO accounts_user_groups (user_id, group_id) "
            "SELECT u.id, g.id FROM accounts_user u, auth_group g"
        )
        troll = player(server, cookies=dict(sign_up(server, "Troll").cookies)).join()
        staff = visitors.new()
        staff.goto(f"{server.url}/admin/feedback/feedback/")
        staff.locator("[name=username]").fill("Mod")
        staff.locator("[name=password]").fill(PASSWORD)
        staff.get_by_role("button", name="Log in").click()
        staff.locator("#searchbar").fill("vanished")
        with staff.expect_navigation():
            staff.keyboard.press("Enter")
        staff.get_by_role("link", name="I played two Nines").click()
        for detail in ("The pile <vanished>.", "Chrome", "360x640", code, "A guest"):
            expect(staff.locator("#content")).to_contain_text(detail)
        questions = []
        staff.on("dialog", lambda question: (questions.append(question.type), question.dismiss()))
        staff.get_by_label("Notes:").fill("Four of a kind")
        staff.get_by_role("link", name="Home").click()
        staff.get_by_role("button", name="Reply by mail").click()
        staff.get_by_label("Reply:").fill("That was a swipe!")
        with staff.expect_event("dialog"):
            staff.evaluate("setTimeout(() => location.reload())")
        staff.get_by_role("button", name="Log out").click()
        assert questions == ["confirm", "beforeunload", "confirm"]
        staff.get_by_role("button", name="Send reply").click()
        expect(staff.get_by_text("Your reply was sent to gran@example.org")).to_be_visible()
        [mail] = mailbox.mails
        assert (mail["To"], mail.get_content().splitlines()[0]) == ("gran@example.org", "That was a swipe!")

    staff.goto(f"{server.url}/admin/accounts/user/?q=troll")
    assert troll.close_code is None
    act_on(staff, "Troll", "Ban the selected accounts")
    assert troll.hung_up() == 4401

    staff.goto(f"{server.url}/admin/game/savedtable/")
    staff.get_by_role("link", name=code, exact=True).click()
    staff.get_by_role("button", name="Close this table").click()
    staff.get_by_role("button", name="Yes, close").click()
    expect(staff.get_by_text(f"Closed: {code}")).to_be_visible()
    guest.keyboard.press("Escape")
    expect(guest.get_by_text("closed").locator("visible=true").first).to_be_visible()
