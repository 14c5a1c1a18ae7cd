"""`make screen-reader`: from a personal link to a round's end, by what Orca says and nothing else.

Its name keeps it out of `make test`. All that was said is left in screenshots/orca.txt.
"""

import re

from tests.browser.test_family import kept_by_socket, link_of
from tests.support.orca import listening_to
from tests.support.player import Player
from tests.support.programs import ROOT

RANKS = {
    **{"Ace": "a", "Two": "2", "Three": "3", "Four": "4", "Five": "5", "Six": "6", "Seven": "7"},
    **{"Eight": "8", "Nine": "9", "Jack": "j", "Queen": "q", "King": "k", "Ten": "0"},
}
"""Each rank's key, from low to high, with the swipe card last."""
MY_MOVE = r"Your turn\. The pile: ([^.]*)\.|Gran: turned over an? \w+\. Play "
ROUND_END = r"Your score: \d+ this round"


def ranks_in(words):
    return [rank for rank in RANKS if rank in words]


def hear_cards(gran):
    """Goes back from the yellow button through the hand to the table cards. Returns the ranks in both."""
    said = gran.press("shift+Tab")
    if "Your table cards" not in said:
        said += gran.press("shift+Tab")
    rows = re.findall(r"Your (?:hand|table cards)(.*?) tool bar", said)
    assert rows, said
    return ranks_in(" ".join(rows))


def take_turn(gran, pile):
    """Plays the highest rank that fits, or else a Ten, a face-down card or the lowest rank."""
    held, order = hear_cards(gran), list(RANKS)
    top = order.index(next(iter(ranks_in(pile)), "King"))
    fitting = [rank for rank in held if order.index(rank) <= top] or [rank for rank in held if rank == "Ten"]
    said = gran.press(RANKS[(fitting or held[:1])[-1]] if held else "f")
    assert len(re.findall("Play |Turn over ", said)) == 1, said


def who_played(server, code, account):
    """The name on each move in the server's log, which is sent to whoever joins."""
    watcher = Player(server, code, cookies=account.cookies.get_dict()).join(watch=True)
    moves = watcher.next("log")["moves"]
    watcher.close()
    return [move["name"] for move in moves]


def test_a_round_is_played_by_ear(server, code, tmp_path):
    account = kept_by_socket(server, code)
    account.submit(f"/t/{code}/members/", name="Gran")
    organiser = Player(server, code, cookies=account.cookies.get_dict()).join()
    organiser.do("configure", options={"players": 3, "robot_pace": "fast"})
    organiser.do("leave")
    organiser.close()

    with listening_to(link_of(account, code, "Gran"), tmp_path) as gran:
        try:
            gran.hears("Are you.*Gran.*Yes", 0)
            gran.seek("Tab", "Yes, that’s me")
            gran.follow("Finished loading Sunday cards")
            gran.seek("Tab", "Sit down|Go to the table")
            gran.follow("heading level 1")
            gran.seek("Tab", "Start game", most=40)
            while True:
                heard = gran.follow(f"{MY_MOVE}|{ROUND_END}")
                if re.search(ROUND_END, gran.since(0)):
                    break
                if heard[1]:
                    take_turn(gran, heard[1])
            said, names = gran.since(0), who_played(server, code, account)
            gran.seek("Tab", "Ready for next round")
        finally:
            (ROOT / "screenshots").mkdir(exist_ok=True)
            (ROOT / "screenshots" / "orca.txt").write_text("\n".join(gran.transcript))

    heard = re.findall(f"({'|'.join(set(names))}): ", said)
    assert heard == names, "each play is said once, and in its order"
