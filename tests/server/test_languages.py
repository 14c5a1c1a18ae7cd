"""Two people at one table each get sentences in their own language, and the same codes."""

from tests.support.programs import until
from tests.support.pseudo import PSEUDO
from tests.support.rigging import holding, position, rig


def error_for(player, type, **fields):
    player.send(type, **fields)
    return player.next("error")


def test_errors_come_in_each_sockets_language_with_the_same_codes(server, player):
    ann = player(server, "Ann").join()
    bob = player(server, "Bob", headers={"Accept-Language": PSEUDO}).join()
    english, pseudo = (error_for(each, "chat", text="x" * 501) for each in (ann, bob))
    assert english["message"] == "A chat line can have 500 characters at most; this has 501."
    assert pseudo["message"].startswith("⟦Å çĥáţ ļîñé çáñ ĥáṽé 500")
    assert english["why"] == pseudo["why"] == {"code": "chat_too_long", "args": {"most": 500, "length": 501}}
    assert error_for(bob, "start")["message"].startswith("⟦Öñļý ţĥé ĥöšţ")
    bob.socket.send("{")
    assert bob.next("error")["message"] == "⟦Ţĥáţ îš ñöţ ṽáļîð ĴŠÖÑ.⟧"


def test_a_hint_and_the_refusals_come_in_the_language_of_the_cookie(server, player, code):
    ann = player(server, "Ann", cookies={"swipe_language": PSEUDO.lower()}).join()
    ann.do("configure", preset="swoop", options={"players": 2})
    player(server, "Bob").join()
    ann.do("start")
    version = rig(server, code, position(holding("8C KC"), holding("2D 3D"), pile="3S"))
    player(server, "TV").join(watch=True)
    until(lambda: ann.state["version"] >= version, "the planted position")
    legal = ann.state["legal"]
    assert legal["refusals"]["K"] == "⟦⟦Ķîñĝš⟧ áŕé ţöö ĥîĝĥ ţö ĝö öñ ⟦Ţĥŕééš⟧.⟧"
    ann.send("hint", move=ann.state["move"])
    hint = ann.next("hint")
    assert hint["why"]["code"] == "pick_up_and_lead"
    assert hint["reason"].startswith("⟦Ñöñé öƒ ýöûŕ çáŕðš")
