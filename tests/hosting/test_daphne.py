"""swipe_site/hosting/server/ extends Daphne, Autobahn and Twisted in places that they do not promise to keep.

When one of these fails, read the library's new code beside ours before changing the test.
"""

import inspect
import json
import subprocess
import sys

import pytest

from tests.support.programs import ROOT

# The methods that we override, each with where the library calls it and how.
CALLS = [
    ("daphne.server:Server.run", "listener.addCallback(self.listen_success)"),
    ("daphne.server:Server.run", '"before", "shutdown", self.kill_all_applications'),
    ("daphne.server:Server.run", "self.timeout_checker)"),
    ("daphne.server:Server.run", "self.http_factory = "),
    ("daphne.server:Server.run", "self.ws_factory = "),
    ("daphne.server:Server.timeout_checker", "protocol.check_timeouts()"),
    ("daphne.server:Server.create_application", "self.handle_reply, protocol"),
    ("daphne.ws_protocol:WebSocketProtocol.onConnect", "self.server.create_application"),
    ("daphne.ws_protocol:WebSocketProtocol.onMessage", "self.application_queue.put_nowait"),
    ("daphne.http_protocol:WebRequest.process", "transport.protocol = protocol"),
    ("daphne.http_protocol:HTTPFactory.buildProtocol", "protocol.requestFactory = WebRequest"),
    ("autobahn.websocket.protocol:WebSocketProtocol.sendFrame", "self.sendData(raw, sync, chopsize)"),
    ("autobahn.websocket.protocol:WebSocketProtocol.__init__", "self.is_closed = "),
    ("autobahn.websocket.protocol:WebSocketProtocol._dataReceived", "self.data += data"),
    ("autobahn.websocket.protocol:WebSocketProtocol.onFrameEnd", "self.current_frame = None"),
    ("autobahn.websocket.protocol:WebSocketProtocol.onFrameEnd", "self.inside_message = False"),
    ("autobahn.websocket.protocol:WebSocketProtocol.onFrameEnd", "if self.autoPingTimeoutCall"),
    ("autobahn.websocket.protocol:WebSocketProtocol._fail_connection", "if self.failByDrop"),
    ("twisted.web.http:HTTPFactory.buildProtocol", "p.timeOut = self.timeOut"),
    ("twisted.web.http:HTTPChannel.connectionMade", "registerProducer(self, True)"),
    ("twisted.web.http:HTTPChannel.lineReceived", "self.allContentReceived()"),
    ("twisted.web.http:HTTPChannel.rawDataReceived", "self._transferDecoder.dataReceived(data)"),
    ("twisted.web.http:HTTPChannel.requestDone", "if self.persistent:"),
    ("twisted.web.http:Request.__init__", "parsePOSTFormSubmission"),
    ("twisted.web.http:Request._cleanup", "self.channel.requestDone(self)"),
    ("twisted.internet.abstract:FileDescriptor.doWrite", "self.writeSomeData("),
    ("twisted.internet.abstract:FileDescriptor.doWrite", "or self.producerPaused"),
]


def describe():
    """Runs in a process of its own, since importing Daphne installs Twisted's reactor."""
    import json
    import pkgutil
    import sys
    from inspect import getsource, isfunction, signature

    import django

    django.setup()
    from swipe_site.hosting.server import BoundedChannel, BoundedSocket, SwipeServer

    overrides = {
        f"{ours.__name__}.{name}": [len(signature(each).parameters) for each in (method, theirs)]
        for ours in (SwipeServer, BoundedChannel, BoundedSocket)
        for name, method in vars(ours).items()
        if isfunction(method) and name != "__init__" and (theirs := getattr(ours.__base__, name, None))
    }
    sources = {name: getsource(pkgutil.resolve_name(name)) for name in sys.argv[1:]}
    print(json.dumps({"overrides": overrides, "sources": sources}))


@pytest.fixture(scope="module")
def libraries():
    command = [sys.executable, "-c", f"{inspect.getsource(describe)}describe()", *dict(CALLS)]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


@pytest.mark.parametrize(("caller", "call"), CALLS)
def test_the_library_still_works_as_our_overrides_expect(libraries, caller, call):
    assert call in libraries["sources"][caller]


def test_we_override_just_these_and_they_take_the_same_arguments(libraries):
    expected = {
        "SwipeServer": "listen_success create_application handle_reply kill_all_applications timeout_checker",
        "BoundedChannel": (
            "connectionMade connectionLost lineReceived rawDataReceived allContentReceived requestDone "
            "pauseProducing resumeProducing"
        ),
        "BoundedSocket": "onConnect connectionLost sendData dataReceived onMessage",
    }
    names = {f"{kind}.{method}" for kind, methods in expected.items() for method in methods.split()}
    assert libraries["overrides"].keys() == names
    assert [name for name, (ours, theirs) in libraries["overrides"].items() if ours != theirs] == []
