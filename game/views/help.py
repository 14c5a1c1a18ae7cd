"""The players' manual, and Check my sound."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from game.engine.errors import BadOptions
from game.engine.options import Options
from game.engine.turn import LONGEST_ROUND
from game.translation import using_preset

from .rules import describe, options_in

EXAMPLE_LEFTOVERS = ("AC", "7H", "KS", "TD")
_SECTION = re.compile(r'<section[^>]* id="([^"]+)"[^>]*>\s*<h2[^>]*>(.*?)</h2>', re.DOTALL)


def manual(request: HttpRequest) -> HttpResponse:
    """It teaches the rules that the address gives. The contents list is read from the sections."""
    try:
        options = options_in(request.GET)
        is_usual = options == Options() and not request.GET.keys() & {"table", "preset"}
    except BadOptions:
        # Someone who is lost should get help, whatever was stuck to the link.
        options, is_usual = Options(), True
    costs = [options.penalty(card) for card in EXAMPLE_LEFTOVERS]
    context = describe(options) | {
        "is_usual": is_usual,
        "longest_round": LONGEST_ROUND,
        "leftovers": {
            "cards": " ".join(EXAMPLE_LEFTOVERS),
            "sum": " + ".join(map(str, costs)),
            "total": sum(costs),
        },
    }
    with using_preset(options.preset):
        sections = render_to_string("help/sections.html", context, request)
        contents = [(anchor, mark_safe(heading)) for anchor, heading in _SECTION.findall(sections)]
        return render(request, "help/help.html", context | {"sections": sections, "contents": contents})


def sound_check(request: HttpRequest) -> HttpResponse:
    return render(request, "call/check.html")
