"""Tables in a known position, for tests against a real server."""

from .rigging import holding, position, rig

ANN_TO_PLAY = position(
    holding("2C 9H TS", up="4H", down="5D 6D"), holding("3C 8C KS", down="7D"), pile="KH", turn=0
)
# Going out leaves Bob past any target.
ANN_TO_WIN = position(holding("2C"), holding("TS TD"), sheet=[[0, 450]])


def start_game(players, change=ANN_TO_PLAY, /, **options):
    """Starts a game for these joined players, the first hosting, and waits until all see the position."""
    host = players[0]
    host.do("configure", options={"players": max(2, len(players))} | options)
    host.do("start")
    plant(players, change)


def plant(players, change):
    version = rig(players[0].server, players[0].code, change)
    for player in players:
        player.sees(lambda state: state["version"] >= version)


def cards_in_play(state):
    """The parts of a state that only a move may change."""
    seats = [(seat["name"], seat["score"], seat["cards"], seat["table"]) for seat in state["seats"]]
    return [
        seats,
        *(state[field] for field in ("phase", "move", "turn", "hand", "pile", "cleared", "flipped")),
    ]
