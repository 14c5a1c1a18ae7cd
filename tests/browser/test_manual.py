import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible

WORDIEST_RULES = (
    "preset=boxed&players=8&tens_swipe=false&too_high=pick_up_and_lead&flip_too_high=pick_up_and_lead"
)


def test_the_rules_and_the_blank_sheet_each_print_on_one_page(visitors, server):
    page = visitors.new()
    for path in ("rules/?preset=swoop", f"rules/?{WORDIEST_RULES}", "score/blank/?players=8&rounds=20"):
        page.goto(f"{server.url}/{path}")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, (path, paper)


def test_the_plain_pages_are_accessible_and_fit_a_phone(visitors, server):
    visitors.expected += ["status of 404", "status of 400"]
    page = visitors.new("phone")
    for path in ("help/", "rules/", "rules/?players=9", "score/blank/", "t/no/"):
        page.goto(f"{server.url}/{path}")
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        assert_accessible(page)
