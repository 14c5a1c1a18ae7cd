"""The commands in the hosts' pages, for the tests that run them as they are written."""

import re
from textwrap import dedent

from .programs import ROOT

PAGES = sorted((ROOT / "docs/hosts").glob("*.md"))
_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_PROGRAMS = r"sudo|swipe|swipe-site|python3?|py|manage\.py|make|pip|docker|brew|winget|git|sh|crontab"
_COMMAND = re.compile(rf"(?:[A-Z_]+=\S+ )*(?:(?:{_PROGRAMS}) |\./)")


def blocks(page, language):
    return [dedent(text) for found, text in _BLOCK.findall(page.read_text()) if found == language]


def commands(page):
    """Each line of its `sh` blocks, then each command within a sentence, without comments."""
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    spans = re.findall(r"`([^`\n]+)`", _BLOCK.sub("", page.read_text()))
    return [re.sub(r" +#.*", "", line) for line in [*lines, *filter(_COMMAND.match, spans)]]


def for_an_installed_site():
    found = [command for page in PAGES for command in commands(page)]
    return [c for c in dict.fromkeys(found) if c.startswith("sudo ") and not c.startswith("sudo tailscale")]
