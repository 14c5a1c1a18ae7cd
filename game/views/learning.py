"""The lesson, and a finished round: as a screen and as data."""

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.avatars import robot_avatar_url
from accounts.identity import identify
from game.engine.options import Options
from game.learning import replay, stored_rounds
from game.learning.lesson import TEACHER, lesson
from game.learning.staging import Actor
from game.translation import current_words, using_preset
from realtime import lanes

from .rules import with_options

_MARKUP = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


@require_safe
@never_cache
@gzip_page
@with_options
def learn(request: HttpRequest, options: Options) -> HttpResponse:
    identity = identify(request)
    with using_preset(options.preset):
        learner = Actor(identity.name or gettext("Learner"), identity.design)
        steps = lesson(options, learner, current_words())
        context = {"ids": "lesson-", "steps": _as_text(steps), "teacher": robot_avatar_url(TEACHER)}
        return render(request, "learning/lesson.html", context)


@lanes.SLOW.runs
@require_safe
@never_cache
@gzip_page
def look_back(request: HttpRequest, game_id: str, number: str) -> HttpResponse:
    reader = identify(request)
    rounds = stored_rounds.rounds_for(reader, game_id)
    if int(number) not in rounds:
        return _refused(request, _not_yours(), 404)
    round, seat, has_played, player = rounds[int(number)]
    with using_preset(round.game.options["preset"]):
        words = current_words()
        try:
            record = stored_rounds.read(round, words)
            # A member who was dealt in late has no seat in the earlier rounds.
            seat = seat if seat < record.options.players else 0
            frames = replay.as_frames(
                record, seat, record.actor_for(player, seat) if has_played else None, words
            )
        except replay.Unplayable:
            return _refused(request, _unplayable(), 409)
        context = {"ids": "past-", "round": round, "numbers": list(rounds), "replay": _as_text(frames)}
        return render(request, "learning/look_back.html", context)


@lanes.SLOW.runs
@require_safe
@never_cache
def round_data(request: HttpRequest, game_id: str, number: str) -> HttpResponse:
    rounds = stored_rounds.rounds_for(identify(request), game_id)
    if int(number) not in rounds:
        return JsonResponse({"error": _not_yours()}, status=404)
    try:
        return JsonResponse(replay.as_data(stored_rounds.read(rounds[int(number)].round, current_words())))
    except replay.Unplayable:
        return JsonResponse({"error": _unplayable()}, status=409)


def _not_yours() -> str:
    """The message is the same whether the round does not exist, is in play, or is someone else's."""
    return gettext(
        "You can look back only at a finished round that you played. "
        "Sign in, or use the browser that you played it in."
    )


def _unplayable() -> str:
    return gettext("The record of this round is damaged, so it cannot be replayed.")


def _refused(request: HttpRequest, problem: str, status: int) -> HttpResponse:
    return render(request, "learning/refused.html", {"problem": problem}, status=status)


def _as_text(data: object) -> SafeString:
    """JSON for a <template>, since the dialog drops every <script>."""
    return mark_safe(msgspec.json.encode(data).decode().translate(_MARKUP))
