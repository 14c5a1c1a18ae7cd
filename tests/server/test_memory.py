import json
import re
import signal

from tests.support.programs import until

KINDS = {"BoundedSocket", "PlayerConsumer", "TableConsumer"}


def kinds_held_by(server):
    def reports():
        return re.findall(r"^Objects: (.*)\n", server.log, re.MULTILINE)

    earlier = len(reports())
    server.process.send_signal(signal.SIGUSR1)
    return set(json.loads(until(lambda: reports()[earlier:], "the report")[0]))


def test_nothing_of_a_closed_socket_is_kept(start_server, program, player):
    server = start_server(program=program, DJANGO_SETTINGS_MODULE="tests.support.garbage_settings")
    players = [player(server, name).join() for name in ("Ann", "Bob")]
    # Each kind is first seen alive, so that a rename cannot leave the check below with nothing to find.
    assert kinds_held_by(server) >= KINDS
    for each in players:
        each.close()
    until(lambda: not KINDS & kinds_held_by(server), "the sockets to be freed")
