"""deploy/'s scripts against a stand-in for Docker, and what `check --deploy` says of a careless site."""

import os
import re
import subprocess

import pytest

from swipe_site.hosting.checks import check_public_site
from tests.support.accounts import Visitor, sign_up
from tests.support.commands import refusal
from tests.support.deployment import copy_of_deploy, run_setup, services
from tests.support.programs import ROOT

DOCKER = """#!/bin/sh
echo "$*" >> calls
case "$*" in
  $FAILING) exit 1 ;;
  *--services) printf 'redis\\napp2\\napp1\\n' ;;
esac
"""


@pytest.fixture
def deploy(tmp_path):
    deploy = copy_of_deploy(tmp_path)
    run_setup(deploy, "Cards.example.org").check_returncode()
    (tmp_path / "docker").write_text(DOCKER)
    (tmp_path / "docker").chmod(0o700)
    return deploy


def upgrade(deploy, failing="nothing"):
    """Whether it worked, and what it did to services and the database, in order."""
    environment = {"PATH": f"{deploy.parent}:{os.environ['PATH']}", "FAILING": failing}
    done = subprocess.run([deploy / "upgrade.sh"], env=environment, capture_output=True, check=False)
    calls = (deploy / "calls").read_text()
    return not done.returncode, re.findall(r" ((?:stop|start|restart) .*|migrate|up)(?:$| -d)", calls, re.M)


def test_setup_makes_private_secrets_once(deploy):
    settings = (deploy / ".env").read_text()
    assert "DOMAIN=cards.example.org\n" in settings
    assert "SWIPE_PRIVATE=on\n" in settings
    assert len(set(re.findall(r"=([0-9a-f]{64})\n", settings))) == 2
    assert (deploy / ".env").stat().st_mode & 0o077 == 0
    assert "already" in run_setup(deploy, "other.example.org").stderr
    assert "domain name alone" in run_setup(deploy, "https://cards.example.org/").stderr
    assert (deploy / ".env").read_text() == settings


def test_an_upgrade_stops_migrates_starts_and_restarts_a_service_whose_files_changed(deploy):
    later = (deploy / ".started").stat().st_mtime + 5
    os.utime(deploy / "caddy/Caddyfile", (later, later))
    assert upgrade(deploy) == (True, ["stop app1 app2", "migrate", "up", "restart caddy"])


@pytest.mark.parametrize(
    ("failing", "done"),
    [
        ("*build*", []),
        ("*--deploy", []),
        ("*migrate", ["stop app1 app2", "migrate", "start app1 app2"]),
    ],
)
def test_an_upgrade_that_cannot_go_ahead_leaves_the_release_before_running(deploy, failing, done):
    assert upgrade(deploy, failing) == (False, done)


def test_an_upgrade_fails_if_the_site_does_not_come_up(deploy):
    assert upgrade(deploy, "*up?-d*") == (False, ["stop app1 app2", "migrate", "up"])


def test_only_the_proxy_and_the_relay_face_the_world(tmp_path):
    found = services(tmp_path, "cards.example.org")
    assert {name for name, s in found.items() if "ports" in s or "network_mode" in s} == {"caddy", "coturn"}
    apps = [f"{name}:8000" for name in found if name.startswith("app")]
    assert found["caddy"]["environment"]["APPS"].split() == apps


@pytest.mark.parametrize(
    ("changes", "warnings"),
    [
        ({}, []),
        ({"SWIPE_URL": ""}, ["swipe.W001"]),
        ({"SWIPE_URL": "http://cards.example.org"}, ["swipe.W002"]),
        ({"SWIPE_PROXY_COUNT": 0}, ["swipe.W003"]),
        ({"EMAIL_BACKEND": "swipe_site.hosting.monitoring.logs.PrintedMail"}, ["swipe.W004"]),
        ({"SWIPE_RATE_LIMITS": False}, ["swipe.W005"]),
    ],
)
def test_the_deploy_check_names_what_a_public_site_lacks(settings, changes, warnings):
    sound = {
        "SWIPE_URL": "https://cards.example.org",
        "SWIPE_PROXY_COUNT": 1,
        "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "SWIPE_RATE_LIMITS": True,
    }
    for name, value in (sound | changes).items():
        setattr(settings, name, value)
    assert [warning.id for warning in check_public_site()] == warnings


def test_every_setting_is_in_the_manual():
    source = "".join(path.read_text() for path in (ROOT / "swipe_site/settings").glob("*.py"))
    names = set(re.findall(r'\b(?:text|pasted|switch|number|_urls)\(\s*"([A-Z_]+)"', source))
    manual = (ROOT / "docs/hosts/settings.md").read_text()
    assert "DATABASE_URL" in names
    assert {name for name in names if f"`{name}`" not in manual} == set()


def test_the_first_admins_key_may_be_chosen_but_not_a_guessable_one(start_server):
    server = start_server(SWIPE_PRIVATE="on")
    assert "20 or more" in refusal(server, "first_admin", "--key=KEY")
    server.swipe("first_admin", "--key=TwentyLettersAndNo22")
    assert Visitor(server).get("/accounts/first-admin/?key=twentylettersandno22.").status_code == 200
    server.swipe("first_admin", f"--key={(key := 'OurSundayGameAtGransSinceNineteen87')}")
    assert Visitor(server).get(f"/accounts/first-admin/?key={key[1:]}").status_code == 404
    (ann := Visitor(server)).get(f"/accounts/first-admin/?key={key}")
    assert "Site check" in sign_up(server, visitor=ann).get("/admin/").text
    assert "The admin is at" in server.swipe("first_admin", f"--key={key}")
