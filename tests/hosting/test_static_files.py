import os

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
