"""Steps through the site's pages that many browser tests share."""


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def another_table(page):
    """Unfolds the code box, which is folded away for someone who has a table to go back to."""
    if (fold := page.locator("#another-table summary")).count():
        fold.click()


def sit_down(page, server, code, name):
    """Goes through the join screen as a guest, and returns once the table's page has loaded."""
    page.goto(f"{server.url}/")
    another_table(page)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Table code").fill(code)
    page.get_by_role("button", name="Join table").click()
    page.wait_for_url(f"{server.url}/t/*/")
    return page


def controls(page):
    """The name of each control that is on show, whether or not it takes scrolling to reach it."""
    return page.locator("a[href], button, input, select, textarea, summary").evaluate_all(
        """all => all
          .filter((each) => each.checkVisibility({ visibilityProperty: true }))
          .map((each) => (each.ariaLabel || each.labels?.[0]?.textContent || each.textContent).trim())"""
    )
