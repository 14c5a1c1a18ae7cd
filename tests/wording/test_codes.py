"""A code without its sentence would reach a player only when that refusal first happened."""

import ast
import inspect
import re

from game import routing  # noqa: F401  (with the URLs, it imports every kind of refusal)
from realtime.frames import BadFrame
from social.friends.socket import FriendsSocket
from swipe_site import urls  # noqa: F401
from tests.support.programs import ROOT
from wording import Problem
from wording.sentences import SENTENCES

KNOWN = SENTENCES | FriendsSocket.sentences


def kinds(base):
    return {base.__name__}.union(*map(kinds, base.__subclasses__()))


def codes_given():
    """Each literal code in the source, with the names of the arguments that go with it."""
    makers = kinds(Problem) - {"Dismissed"} | kinds(BadFrame) | {"Why"}
    for path in (path for name in ("game", "realtime", "social") for path in (ROOT / name).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text())):
            name = isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2]
            given = call.args if name in makers else call.args[1:] if name == "tell_error" else []
            if given and isinstance(given[0], ast.Constant):
                names = [key.value for key in given[1].keys] if given[1:] else [k.arg for k in call.keywords]
                yield given[0].value, set(names)


def arguments_of(sentence):
    if isinstance(sentence, str):
        return set(re.findall(r"%\((\w+)\)s", sentence))
    return set(list(inspect.signature(sentence).parameters)[1:])


def test_every_code_has_a_sentence_that_takes_its_arguments():
    given = list(codes_given())
    assert len(given) > 100
    assert [code for code, names in given if code not in KNOWN or arguments_of(KNOWN[code]) != names] == []
