"""Finds text that did not come from the catalogue, on a page opened with `visitors.new(locale=PSEUDO)`."""

from pathlib import Path

PSEUDO = "en-XA"
_FINDER = Path(__file__).with_name("unmarked.js").read_text()


def unmarked(page, *names, within="body"):
    """Hidden text counts too. `names` are the names and codes that sentences and labels may hold."""
    allowed = sorted(names, key=len, reverse=True)
    return page.evaluate(f"(given) => {{ {_FINDER}; return unmarked(...given); }}", [within, allowed])


def assert_all_marked(page, *names, within="body"):
    assert page.locator("html").get_attribute("lang") == PSEUDO.lower()
    found = unmarked(page, *names, within=within)
    assert not found, f"Unmarked text at {page.url}:\n" + "\n".join(found)
