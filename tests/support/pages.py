"""Steps through the site's pages that many browser tests share."""


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def sit_down(page, server, code, name):
    """Goes through the join screen as a guest, and returns once the table's page has loaded."""
    page.goto(f"{server.url}/")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Table code").fill(code)
    page.get_by_role("button", name="Join table").click()
    page.wait_for_url(f"{server.url}/t/*/")
    return page
