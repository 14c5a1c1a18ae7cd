"""Chat and signals go on while a robot or a hint is being worked out."""

import pytest

from tests.support.programs import until
from tests.support.rigging import holding, position
from tests.support.tables import start_game


@pytest.mark.parametrize("thinker", ["robot", "hint"])
def test_a_table_talks_while_it_is_thought_about(start_server, player, thinker):
    server = start_server(DJANGO_SETTINGS_MODULE="tests.support.pondering_settings")
    ann, bob = (player(server, name).join() for name in ("Ann", "Bob"))
    start_game([ann, bob], position(holding("2C 9H"), turn=0 if thinker == "hint" else 2), players=3)
    move = ann.state["move"]
    if thinker == "hint":
        ann.send("hint", move=move)
    until((server.data_dir / thinker).exists, "the thinking to begin")
    bob.do("chat", text="Take your time")
    bob.do("signal", to=ann.state["peer"], data={})
    assert (ann.next("chat", "hint")["type"], ann.next("signal")["from"]) == ("chat", bob.state["peer"])
    (server.data_dir / "go on").touch()
    if thinker == "hint":
        assert ann.next("hint")["move"] == move
    else:
        ann.sees(lambda state: state["move"] > move)
