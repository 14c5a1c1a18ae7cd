import signal
import time

from tests.support.programs import until


def test_a_closed_socket_is_freed_without_a_collection(start_server, player):
    server = start_server(DJANGO_SETTINGS_MODULE="tests.support.garbage_settings")
    for name in ("Ann", "Bob"):
        player(server, name).join().close()
    # Daphne lets go of closed connections once a second.
    time.sleep(3)
    server.process.send_signal(signal.SIGUSR1)
    garbage = until(lambda: server.log.partition("Garbage:")[2], "the report")
    for kind in ("BoundedSocket", "HTTPChannel", "PlayerConsumer", "TableConsumer"):
        assert kind not in garbage
