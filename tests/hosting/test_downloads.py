"""A long answer is never whole in memory, and a client that is slow to read it holds up nobody."""

import asyncio
import http.client
import json
import zlib
from contextlib import ExitStack, closing

import psutil
import pytest
from django.core.serializers.json import DjangoJSONEncoder

from accounts import export
from accounts.models import User
from realtime import lanes, limits
from swipe_site.pages import Pages
from tests.support.accounts import sign_up
from tests.support.results import record_game

MB = 1024 * 1024
ROUNDS, MOVES = 8000, "p9H9S/02 " * 1000


@pytest.mark.parametrize("games", [0, 1, 4, 5])
def test_the_pieces_of_a_download_make_ordinary_json(db, monkeypatch, games):
    monkeypatch.setattr(export, "ROWS_AT_ONCE", 2)
    zoe = User.objects.create_user("Zoë", "zoe@example.org")
    for _ in range(games):
        record_game((zoe, 0), ("guest", 7))
    data = export.everything_about(zoe) | {
        "odd": [{}, [], {"a\n": ["]\n", None, zoe.round_results.values()]}]
    }
    encoder = DjangoJSONEncoder()
    whole = json.dumps(
        data,
        indent=2,
        ensure_ascii=False,
        default=lambda value: list(value) if hasattr(value, "query") else encoder.default(value),
    )
    assert "".join(export.as_json(data)) == whole
    assert len(json.loads(whole)["rounds"]) == games


def ask_for_data(server, visitor, **headers):
    client = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    client.request("GET", "/account/data/", headers={"Cookie": visitor.cookie_header} | headers)
    return client


def test_a_long_download_that_is_not_read_takes_no_memory_and_no_turn(start_server, program):
    server = start_server(program=program)
    ann = sign_up(server)
    assert ann.get("/account/data/").json()["seats_played"] == []
    server.sql("INSERT INTO game_playedgame (id, options, full_table) VALUES ('g', '{}', 0)")
    server.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %s) "
        "INSERT INTO game_playedround (game_id, number, lead, deal, moves, ended_at) "
        "SELECT 'g', i, 0, '', %s, '2026-01-01' FROM n",
        *(ROUNDS, MOVES),
    )
    server.sql(
        "INSERT INTO game_appearance (round_id, seat, since, player_id, robot, by_robot, held_at_end) "
        "SELECT r.id, 0, 0, p.id, '', 0, 1 FROM game_playedround r, game_player p"
    )
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss
    with closing(ask_for_data(server, ann)) as slow, ExitStack() as stack:
        stalled = slow.getresponse()
        # With a lane's worth stalled, the next one shows that they have given up their turns.
        for _ in range(lanes.SLOW.at_once - 1):
            other = stack.enter_context(closing(ask_for_data(server, ann)))
            stack.enter_context(other.getresponse())
        with closing(ask_for_data(server, ann, **{"Accept-Encoding": "gzip"})) as quick:
            text = zlib.decompressobj(wbits=31).decompress(quick.getresponse().read())
        assert process.memory_info().rss - before < 35 * MB < len(text) / 1.9
        assert stalled.read() == text
    assert len(json.loads(text)["seats_played"]) == ROUNDS
    assert "Warning" not in server.log


def test_django_ends_its_request_even_with_no_room_for_the_answer(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    ended = []

    async def django(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": bytes(2 * limits.ANSWER_BYTES_IN_MEMORY)})
        ended.append(True)

    async def receive():
        return {"type": "http.request"}

    scope = {"method": "GET", "path": "/", "headers": [], "client": ("127.0.0.1", 1)}
    with pytest.raises(FileNotFoundError):
        asyncio.run(Pages(django)(scope, receive, None))
    assert ended
