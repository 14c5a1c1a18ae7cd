import os
import re
import shutil
import sys
import uuid
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.player import Player
from tests.support.server import SERVERS, Server
from tests.support.services import Postgres, Redis

BROWSER_TESTS = Path(__file__).with_name("browser")
LONGEST = re.compile(
    r"/(faults|hosting|players|robots)/"
    r"|/test_(large_\w+|mail|old_firefox|reach|recovery|table_people|table_play|who_is_who)\.py"
)


def pytest_configure(config):
    # Linux then lets a process finish its turn before another that wakes, so more gets done on busy cores.
    if hasattr(config, "workerinput") and sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        # The tests of one file may share servers, so one worker runs them all.
        if BROWSER_TESTS not in item.path.parents:
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))
    yield
    # Playwright leaves an event loop running, which Django's ORM refuses, so the browser's tests come last.
    # Long tests go first, so that no core waits for the last of them. Other plugins have sorted by now.
    items.sort(
        key=lambda item: (
            BROWSER_TESTS in item.path.parents,
            "/upgrade/" not in item.nodeid,
            not LONGEST.search(item.nodeid),
        )
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"With CI=true a skip is a failure: {report.longrepr}"
    return report


def made_once(tmp_path_factory, name, make):
    """A folder that the first worker to need it makes for them all. `make test` keeps it for all its runs."""
    base = tmp_path_factory.getbasetemp()
    this_run = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = Path(os.environ.get("TEST_MADE_ONCE", this_run), name)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            make(folder)
    return folder


@pytest.fixture(scope="session")
def new_data_dir(tmp_path_factory):
    """Makes a data folder that is already migrated and collected, which saves seconds a server."""

    def prepare(folder):
        folder.mkdir()
        Server(folder, may_fork=True).start().stop()

    prepared = made_once(tmp_path_factory, "prepared", prepare)
    return lambda: shutil.copytree(prepared, tmp_path_factory.mktemp("server") / "data", copy_function=_copy)


def _copy(source, target):
    """Collected files are many, and no server changes them, so they are linked."""
    (os.link if re.search(r"/prepared/static/\w+/", source) else shutil.copy2)(source, target)


@pytest.fixture(scope="session")
def server(new_data_dir):
    """One server on SQLite, shared by the tests that do it no harm."""
    server = Server(new_data_dir(), may_fork=True)
    try:
        yield server.start()
    finally:
        server.kill()


@pytest.fixture(scope="module", params=SERVERS)
def program(request):
    """Runs a test once on each of the servers that `swipe serve` offers."""
    return request.param


@pytest.fixture
def start_server(new_data_dir):
    """Starts a server of the test's own, with these environment variables."""
    servers = []

    def start(*, wait=True, may_fork=True, **variables):
        servers.append(Server(new_data_dir(), may_fork=may_fork, **variables))
        return servers[-1].start(wait=wait)

    yield start
    for server in servers:
        server.kill()
        print(server.log)


@pytest.fixture(scope="session")
def new_postgres(tmp_path_factory, new_data_dir):
    """Starts a PostgreSQL that has Swipe's empty tables in its database `migrated`."""

    def prepare(folder):
        first = Postgres()
        try:
            url = first.new_database(name="migrated")
            Server(new_data_dir(), may_fork=True, DATABASE_URL=url).swipe("migrate")
            first.save_as(folder)
        finally:
            first.remove()

    prepared = made_once(tmp_path_factory, "postgres", prepare)
    return lambda: Postgres(copy_of=prepared)


@pytest.fixture(scope="session")
def postgres(new_postgres):
    """Shared. A test that stops the database makes a Postgres of its own."""
    postgres = new_postgres()
    yield postgres
    postgres.remove()


@pytest.fixture(scope="session")
def migrated_database(postgres):
    """Makes a PostgreSQL database that is already migrated, and gives its URL."""
    return lambda: postgres.new_database("migrated")


@pytest.fixture
def redis():
    redis = Redis()
    yield redis
    redis.stop()


@pytest.fixture
def start_pair(start_server, migrated_database, redis):
    """Starts two processes at once on one PostgreSQL database and one Redis."""

    def start(**variables):
        shared = {"DATABASE_URL": migrated_database(), "REDIS_URL": redis.url} | variables
        return [server.wait() for server in [start_server(wait=False, **shared) for _ in range(2)]]

    return start


@pytest.fixture
def code():
    return uuid.uuid4().hex[:10].upper()


@pytest.fixture
def player(code):
    """Makes socket clients for this test's table: player(server, "Ann").join()."""
    players = []

    def make(server, name=None, *, code=code, **options):
        players.append(Player(server, code, name, **options))
        return players[-1]

    yield make
    for player in players:
        player.close()
