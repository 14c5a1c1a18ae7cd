"""The pages that `make screenshots` draws besides the tour. tests/browser/test_large_text.py checks them."""

import re

from .accounts import sign_up
from .player import Player
from .tables import ANN_TO_WIN, start_game

CODE = "NOVAK"
FOR_ANYONE = {
    "sign-in": "/accounts/login/",
    "sign-up": "/accounts/signup/",
    "reset": "/accounts/password/reset/",
    "help": "/help/",
    "rules": "/rules/",
    "avatar": "/avatar/",
    "feedback": "/feedback/",
    "guest-friends": "/friends/",
    "guest-funtistics": "/funtistics/",
    "score": "/score/",
    "not-found": "/nowhere/",
}
FOR_AN_ORGANISER = {
    "account": "/account/",
    "friends": "/friends/",
    "funtistics": "/funtistics/",
    "leaderboard": "/leaderboard/?players=friends",
    "players": "/me/",
    "members": f"/t/{CODE}/members/",
    "next-game": f"/t/{CODE}/next/",
    "record": f"/t/{CODE}/record/",
    "week-scores": f"/t/{CODE}/week/",
}


def ordinary_pages(tour):
    server, visitor = tour.server, tour.open(CODE)
    tour.visitors.expected.append("status of 404")

    def visit(pages):
        for name, address in pages.items():
            visitor.page.goto(server.url + address)
            tour.stop(name, visitor)

    visit(FOR_ANYONE)
    ann, bob = sign_up(server, "Rosa"), sign_up(server, "Bob")
    players = [Player(server, CODE, cookies=each.cookies.get_dict()).join() for each in (ann, bob)]
    for one, other in (ann, bob), (bob, ann):
        one.submit("/friends/", name=other.name)
    players[0].do("keep", name="Sunday cards")
    for game in 1, 2:
        start_game(players, ANN_TO_WIN)
        players[0].do("play", move=players[0].state["move"], hand=["2C"])
        players[0].do("play_again", game=game)
    for player in players:
        player.close()
    tour.sign_in(visitor.page, ann)
    visit(FOR_AN_ORGANISER)
    member = re.findall(r"members/m\w+/", ann.get(FOR_AN_ORGANISER["members"]).text)[-1]
    game = re.search(r"record/\d+/", ann.get(FOR_AN_ORGANISER["record"]).text)[0]
    visit({"member": f"/t/{CODE}/{member}", "kept-game": f"/t/{CODE}/{game}"})
