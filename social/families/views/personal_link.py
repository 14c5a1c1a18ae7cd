"""The page that a personal link opens."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import large_and_clear
from accounts.identity import identify
from game.bent_links import puts_token_back
from game.codes import code_or_nothing
from game.players import merging
from game.store import tables
from social.families.current import with_token


@never_cache
@puts_token_back
def personal_link(request: HttpRequest, code: str) -> HttpResponse:
    """The page posts the token from after the #, so it is in no log and a GET is harmless."""
    code, token = code_or_nothing(code), request.POST.get("token", "")
    if not code:
        raise Http404
    member = with_token(code, token) if token else None
    if member and "yes" in request.POST:
        keeps_seat = request.POST["yes"] != "another"
        player = merging.follow_personal_link(identify(request), code, token, keeps_seat=keeps_seat)
        is_seated = player and tables.load(code).with_player(player.player_id)
        response = redirect("table" if is_seated and "seated" in request.POST else "our_table", code)
        if member.opens_large:
            large_and_clear.turn_on(response)
        return response
    seated = merging.visitor_in_play(identify(request), code, member.player) if member else None
    is_dead = request.method == "POST" and member is None
    context = {"code": code, "member": member, "token": token, "seated": seated, "is_dead": is_dead}
    if member and member.opens_large:
        context["large_and_clear"] = True
    return render(request, "families/personal_link.html", context, status=404 if is_dead else 200)
