"""The batcher, driven directly on each kind of database."""

import json
import subprocess
import sys

import pytest

from game.store.commits import pause_after
from tests.support.programs import ROOT
from tests.support.server import Server


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def outcomes(request, new_data_dir):
    """Django takes one database a process, so the scenes run in a process of their own."""
    site = Server(new_data_dir())
    if request.param == "postgres":
        site.environment["DATABASE_URL"] = request.getfixturevalue("migrated_database")()
    command = [sys.executable, "-m", "tests.store.commit_scenes"]
    done = subprocess.run(command, cwd=ROOT, env=site.environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def test_a_commit_cancelled_while_it_waits_gives_way_to_the_next(outcomes):
    assert outcomes["cancelled_while_waiting"] == {"answers": [True], "stored": ["second"]}


def test_after_a_commit_cancelled_too_late_the_next_is_told_of_the_conflict(outcomes):
    assert outcomes["cancelled_while_writing"] == {"answers": [False], "stored": ["first"]}


def test_of_two_steps_from_one_version_only_the_stored_one_succeeds(outcomes):
    assert outcomes["rivals"] == {"answers": [True, False], "stored": ["first"]}


def test_a_conflict_fails_only_its_own_table(outcomes):
    assert outcomes["one_conflict"] == {"answers": [False, True], "stored": ["first", "second"]}


def test_a_step_that_the_database_rejects_is_no_outage_and_fails_only_its_own_table(outcomes):
    rejected, other = outcomes["one_bug"]["answers"]
    assert rejected in ("IntegrityError", "CheckViolation")
    assert (other, outcomes["one_bug"]["stored"]) == (True, ["new", "first"])


def test_a_large_batch_with_any_characters_is_stored_as_it_is(outcomes):
    assert outcomes["large_and_odd"] == {"answers": [True, True], "stored": True}


def test_a_quiet_server_and_one_with_full_batches_both_pause_less_than_a_busy_one():
    assert [round(1000 * pause_after(steps)) for steps in (1, 3, 4, 6, 12, 60)] == [12, 36, 40, 40, 20, 4]
