"""The score keeper's pages, and the adding up that its script asks for."""

from dataclasses import asdict
from urllib.parse import urlencode

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from game.engine.cards import RANKS, SUITS
from game.engine.options import PRESETS, Options
from game.score_keeper.sheet import Row, Scores, Sheet, add_up
from game.translation import current_words
from realtime import lanes
from wording import Why

from .rules import describe, with_options

BLANK_ROUNDS = 16
BLANK_COLUMNS = 6
LETTERS_ACROSS_PAPER = 48


def keeper(request: HttpRequest) -> HttpResponse:
    presets = [(current_words(preset).game(), options) for preset, options in PRESETS.items()]
    pad = [rank + SUITS[n % len(SUITS)] for n, rank in enumerate(RANKS)]
    return render(request, "score/keeper.html", {"presets": presets, "pad": pad})


# The view reads and changes no stored data, so it needs no CSRF check.
@lanes.COSTLY.runs
@csrf_exempt
@require_POST
def tally(request: HttpRequest) -> HttpResponse:
    try:
        result = add_up(msgspec.json.decode(request.body, type=Sheet))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        return JsonResponse({"error": f"That is not a score sheet: {error}"}, status=400)
    answer = {
        "problems": {field: _said(why) for field, why in result.problems.items()},
        "draft": _row(result.draft),
        "is_over": bool(result.winners),
        "is_decided": result.is_decided,
        "query": _query(result),
        "standing": render_to_string("score/standing.html", _context(result)),
        "table": render_to_string("score/table.html", _context(result)),
    }
    return JsonResponse(answer)


@with_options
def blank(request: HttpRequest, options: Options) -> HttpResponse:
    grid = {
        "rounds": range(1, (options.rounds or BLANK_ROUNDS) + 1),
        "seats": range(1, max(options.players, BLANK_COLUMNS) + 1),
    }
    return render(request, "score/blank.html", describe(options) | grid)


def _said(why: Why | None) -> str:
    return why.say(current_words()) if why else ""


def _row(row: Row) -> dict[str, object]:
    cells = [asdict(cell) | {"problem": _said(cell.problem)} for cell in row.cells]
    return {"cells": cells, "problem": _said(row.problem), "is_sound": row.is_sound}


def _context(result: Scores) -> dict[str, object]:
    longest_words = sum(max(map(len, name.split())) for name in result.names)
    return describe(result.options) | {
        "scores": result,
        "setup_problem": _said(next(iter(result.problems.values()), None)),
        "lowest": result.totals[result.best[0]],
        "leader": result.names[result.lead],
        "winners": [result.names[seat] for seat in result.winners],
        "ahead": [result.names[seat] for seat in result.best],
        "has_missed": any(cell.missed for row in result.rows for cell in row.cells),
        "has_long_names": longest_words > LETTERS_ACROSS_PAPER,
    }


def _query(result: Scores) -> str:
    """These options, for the links to the rules and the blank sheet."""
    values = msgspec.structs.asdict(result.options)
    return urlencode({name: str(value).lower() for name, value in values.items() if value is not None})
