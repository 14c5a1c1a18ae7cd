"""The players' manual."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from game.engine.options import Options
from game.translation import speaks_asked_preset

from .rules import card_values

_SECTION = re.compile(r'<section[^>]* id="([^"]+)"[^>]*>\s*<h2[^>]*>(.*?)</h2>', re.DOTALL)


@speaks_asked_preset
def manual(request: HttpRequest) -> HttpResponse:
    """The contents list is read from the sections, so the two cannot disagree."""
    sections = render_to_string("help/sections.html", {"usual_values": card_values(Options())}, request)
    contents = [(anchor, mark_safe(heading)) for anchor, heading in _SECTION.findall(sections)]
    return render(request, "help/help.html", {"sections": sections, "contents": contents})
