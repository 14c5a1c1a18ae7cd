"""Makes time pass on a running server, in place of a sleep."""

from math import ceil

SKIPPING_CLOCK = {"DJANGO_SETTINGS_MODULE": "tests.support.skipping_clock_settings"}
# Short enough for a player to answer each ping before the server takes them for silent.
STEP_SECONDS = 2


def skip(seconds, *players):
    """On these players' servers, which were started with SKIPPING_CLOCK."""
    for _ in range(ceil(seconds / STEP_SECONDS)):
        for path in {player.server.data_dir / "skipped" for player in players}:
            so_far = float(path.read_text()) if path.exists() else 0
            # A server must never read half of it.
            (draft := path.with_suffix(".new")).write_text(str(so_far + STEP_SECONDS))
            draft.replace(path)
        # A message wakes the server, which then runs the timers that have come due.
        for player in players:
            assert [frame for frame in player.drain() if frame["type"] == "error"] == []
