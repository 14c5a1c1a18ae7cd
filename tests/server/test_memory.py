import json
import re
import signal
import socket

from tests.support.programs import until

KINDS = {"WebSocketProtocol", "HTTPChannel", "PlayerConsumer", "TableConsumer"}


def objects_in(server):
    def reports():
        return re.findall(r"^Objects: (.*)\n", server.log, re.MULTILINE)

    earlier = len(reports())
    server.process.send_signal(signal.SIGUSR1)
    return json.loads(until(lambda: reports()[earlier:], "the report")[0])


def test_a_closed_socket_is_freed_without_a_collection(start_server, player):
    server = start_server(DJANGO_SETTINGS_MODULE="tests.support.garbage_settings")
    with socket.create_connection(("127.0.0.1", server.port)):
        players = [player(server, name).join() for name in ("Ann", "Bob")]
        # Each kind is first seen alive, so that a rename cannot leave the check below with nothing to find.
        assert set(objects_in(server)["held"]) >= KINDS
    for each in players:
        each.close()

    def all_are_gone():
        objects = objects_in(server)
        assert not KINDS & set(objects["garbage"])
        return not KINDS & set(objects["held"])

    until(all_are_gone, "the sockets to be freed")
