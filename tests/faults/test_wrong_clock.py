"""A computer's clock can be far ahead at a start, and can be set back while people play."""

from datetime import timedelta

import pytest
from django.utils import timezone

from realtime import clock, process
from realtime.models import Process
from tests.support.programs import until
from tests.support.rigging import holding, position
from tests.support.tables import start_game

DAY = 24 * 3600


@pytest.fixture
def server(start_server):
    return start_server(DJANGO_SETTINGS_MODULE="tests.support.wrong_clock_settings")


def put_clock_out(server, seconds):
    (server.data_dir / "clock-error").write_text(str(seconds))


def test_a_start_forty_days_ahead_prunes_only_what_was_old_already(server, code, player):
    for table in (code, "OLD"):
        start_game([player(server, name, code=table).join() for name in ("Ann", "Bob")])
    server.kill()
    server.sql("UPDATE game_savedtable SET changed_at = datetime('now', '-31 days') WHERE code = 'OLD'")
    put_clock_out(server, 40 * DAY)
    server.start()
    until(lambda: not server.sql("SELECT 1 FROM game_savedtable WHERE code = 'OLD'"), "the pruning")
    assert server.sql("SELECT code, phase FROM game_savedtable") == [(code, "playing")]


def test_robots_play_on_when_the_clock_is_set_back(server, player):
    ann = player(server, "Ann").join()
    start_game([ann], position(holding("9C 3C 4C"), holding("5C 6C 7C")))
    move = ann.do("play", move=ann.state["move"], hand=["9C"])["move"]
    put_clock_out(server, -3600)
    ann.sees(lambda state: state["move"] > move and state["turn"] == 0)


@pytest.fixture
def believed_on(db, settings, tmp_path, monkeypatch):
    """Reads the clock on a day, and gives the day that is then believed."""
    settings.SWIPE_CLOCK_FILE, start = tmp_path / "clock.json", timezone.now()

    def read(day):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))
        return round((clock.surely_past() - start) / timedelta(days=1))

    return read


@pytest.mark.parametrize(
    ("days", "believed"),
    [
        ([0, 1, 2, 3, 4, 5, 6, 9], [0, 0, 0, 0, 0, 0, 3, 6]),
        ([0, 7, 14, 54, 55, 21, 28], [0, 0, 7, 14, 14, 14, 21]),
        ([0, 40, 47], [0, 0, 40]),
        ([40, 0, 3, 6], [40, 0, 0, 3]),
    ],
    ids=["always on", "weekly, once wrong", "really off for long", "wrong at the first start"],
)
def test_a_time_is_believed_once_the_clock_has_run_on_from_it(believed_on, days, believed):
    assert [believed_on(day) for day in days] == believed


def test_with_no_sound_reading_the_last_heartbeat_is_believed(believed_on, settings):
    Process.objects.create(id="earlier", seen_at=timezone.now())
    settings.SWIPE_CLOCK_FILE.write_text("{")
    assert believed_on(40) == 0


def test_a_heartbeat_from_the_future_does_not_keep_a_dead_process_alive(db):
    Process.objects.create(id="dead", address="elsewhere", seen_at=timezone.now() + timedelta(hours=1))
    process._beat()
    assert Process.objects.get(id="dead").seen_at <= timezone.now()
