"""Installed copies, each serving from an empty folder. The libraries are those of the test environment."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.accounts import Visitor
from tests.support.deployment import DEPLOY, copy_of_deploy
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


def test_a_clone_with_windows_line_endings_keeps_its_scripts_runnable(tmp_path):
    source = copy_of_deploy(tmp_path / "source").parent
    for name in (".gitattributes", "Makefile"):
        shutil.copy(ROOT / name, source)
    repository(source)
    subprocess.run(["git", "clone", "-qc", "core.autocrlf=true", source, tmp_path / "clone"], check=True)
    files = [tmp_path / "clone/Makefile", *filter(Path.is_file, (tmp_path / "clone/deploy").rglob("*"))]
    assert [file for file in files if b"\r" in file.read_bytes()] == []
    for script in ("install.sh", "first-boot.sh", "machine/swipe-site"):
        done = subprocess.run(
            ["sh", "-n", tmp_path / "clone/deploy" / script], capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, "")


def test_the_start_script_installs_once_and_passes_its_arguments_on(tmp_path):
    (tmp_path / "scripts").mkdir()
    shutil.copy(ROOT / "scripts/start.py", tmp_path / "scripts")
    (tmp_path / "manage.py").write_text("import sys; print(sys.prefix, *sys.argv[1:])")
    (tmp_path / "requirements.txt").write_text("not a requirement")

    def start():
        command = [sys.executable, tmp_path / "scripts/start.py", "--share", "--port", "8001"]
        return subprocess.run(command, env=os.environ | {"PIP_NO_INDEX": "1"}, capture_output=True, text=True)

    assert "could not be installed" in start().stderr
    (tmp_path / "requirements.txt").write_text("")
    assert start().stdout.startswith("Installing")
    assert start().stdout == f"{tmp_path / '.venv'} serve --share --port 8001\n"


def test_manage_py_installs_in_a_bare_clone_and_keeps_that_out_of_a_piped_backup(tmp_path):
    for name in ("manage.py", "scripts/start.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "swipe_site").mkdir()
    (tmp_path / "swipe_site/command.py").write_text(
        "import sys\ndef main(): print(sys.prefix, *sys.argv[1:])"
    )
    (tmp_path / "requirements.txt").write_text("")
    # -S hides this Python's libraries.
    command = [sys.executable, "-S", tmp_path / "manage.py", "backup", "-"]
    done = subprocess.run(command, env=os.environ | {"PIP_NO_INDEX": "1"}, capture_output=True, text=True)
    assert (done.stdout, done.stderr[:10]) == (f"{tmp_path / '.venv'} backup -\n", "Installing")
