"""Installed copies, each serving from an empty folder. The libraries are those of the test environment."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.accounts import Visitor
from tests.support.deployment import DEPLOY
from tests.support.programs import ROOT, need
from tests.support.server import Server

PAGES = [
    "/",
    "/help/",
    "/rules/",
    "/score/",
    "/t/ANY/tv/",
    "/accounts/login/",
    "/leaderboard/",
    "/admin/login/",
]


def as_docker_sees_it(folder):
    folder.mkdir()
    for name in re.findall(r"^!(.+)$", (DEPLOY / "Dockerfile.dockerignore").read_text(), re.MULTILINE):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def wheel(source):
    command = [sys.executable, "-m", "build", "--no-isolation", source]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return next(source.glob("dist/*.whl"))


def repository(source):
    shutil.copy(ROOT / ".gitignore", source)
    git = [need("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Swipe"]):
        environment = {"GIT_CONFIG_GLOBAL": os.devnull, "PATH": os.environ["PATH"]}
        subprocess.run([*git, *step], cwd=source, env=environment, check=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, repository])
def test_an_installed_copy_serves_everything_from_an_empty_folder(package, tmp_path, server, player):
    source, installed, empty = (
        as_docker_sees_it(tmp_path / "source"),
        tmp_path / "installed",
        tmp_path / "empty",
    )
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--no-compile", "--target", installed, package(source)], check=True)
    shutil.rmtree(source)
    empty.mkdir()

    site = Server(tmp_path, DJANGO_SETTINGS_MODULE="swipe_site.settings", PYTHONPATH=str(installed))
    site.environment["SWIPE_DATA_DIR"] = str(tmp_path / "data")
    with site.log_path.open("w") as log:
        command = [installed / "bin/swipe", "serve", "--port", str(site.port)]
        site.process = subprocess.Popen(command, cwd=empty, env=site.environment, stdout=log, stderr=log)
    try:
        visitor = Visitor(site.wait())
        pages = {path: visitor.get(path) for path in PAGES}
        assert {path: page.status_code for path, page in pages.items()} == dict.fromkeys(PAGES, 200)
        linked = set(
            re.findall(r'"(/(?:static|avatars)/[^"#]+)', "".join(page.text for page in pages.values()))
        )
        assert {".css", ".js"} <= {address[address.rfind(".") :] for address in linked}
        assert [address for address in linked if not visitor.get(address).ok] == []
        state = player(site, "Ann").join().do("start")
        # The build is a hash of every template and static file, so none is missing or changed.
        assert state["build"] == player(server, "Ann").join().state["build"]
        imported = max((ROOT / "static").glob("js/table/*/*.js")).relative_to(ROOT / "static")
        assert visitor.get(f"/static/{state['build']}/{imported}").ok
    finally:
        site.kill()
    assert list(empty.iterdir()) == []
