import os

from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator

from swipe_site.pages import PIECE_BYTES, Pages
from swipe_site.static import with_static_files
from tests.support.accounts import Visitor
from tests.support.server import Server


def test_a_page_open_across_an_upgrade_still_gets_its_files(new_data_dir):
    server = Server(new_data_dir(), may_fork=True)
    builds = server.data_dir / "static"
    [own] = builds.glob("*.done")
    for age, build in enumerate(["older", "before"]):
        (builds / build).mkdir()
        (builds / build / "late.js").write_text("export {};")
        (builds / f"{build}.done").touch()
        os.utime(builds / f"{build}.done", (age, age))
    try:
        visitor = Visitor(server.start())
        answer = visitor.get("/static/before/late.js")
        assert (answer.text, "javascript" in answer.headers["Content-Type"]) == ("export {};", True)
        headers = visitor.get(f"/static/{own.stem}/css/base.css").headers
        assert (headers["Content-Encoding"], headers["X-Content-Type-Options"]) == ("gzip", "nosniff")
        assert visitor.get("/static/before/%2e%2e/%2e%2e/secret_key").status_code == 404
        assert visitor.get("/static/older/late.js").status_code == 404
        assert not (builds / "older").exists()
    finally:
        server.kill()


def test_a_file_comes_whole_or_in_part_whatever_the_server_offers_to_send_by_itself(tmp_path, settings):
    (tmp_path / "build").mkdir()
    (tmp_path / "build.done").touch()
    content = os.urandom(PIECE_BYTES + 5)
    (tmp_path / "build/large.png").write_bytes(content)
    settings.STATIC_ROOT = tmp_path / "build"
    pages = Pages(with_static_files(None))

    async def offering(scope, receive, send):
        offers = {"http.response.pathsend": {}, "http.response.zerocopysend": {}}
        await pages(scope | {"extensions": offers}, receive, send)

    def fetch(method, *headers):
        client = HttpCommunicator(offering, method, "/static/build/large.png", headers=headers)
        answer = async_to_sync(client.get_response)(timeout=30)
        return answer["status"], answer["body"]

    assert fetch("GET") == (200, content)
    assert fetch("GET", (b"range", b"bytes=3-9")) == (206, content[3:10])
    assert fetch("HEAD") == (200, b"")
