"""Two presses at the same moment, on PostgreSQL, where nothing but a lock keeps them apart."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.support.server import Server

TRIES = 8


@pytest.fixture(scope="module")
def server(new_data_dir, migrated_database):
    server = Server(new_data_dir(), may_fork=True, DATABASE_URL=migrated_database())
    try:
        yield server.start()
    finally:
        server.kill()


@pytest.fixture
def homes(home_at, server):
    """Kept tables, each with the browser of Bob, the only other member with an account."""
    homes = [home_at(server) for _ in range(TRIES)]
    for home in homes:
        home.keep()
    return [(home, home.member_with_account("Bob")) for home in homes]


def at_once(*presses):
    with ThreadPoolExecutor() as threads:
        statuses = [answer.status_code for answer in threads.map(lambda press: press(), presses)]
    assert max(statuses) < 500


def assert_one_is_left_to_organise(*browsers):
    [table] = [browser.table for browser in browsers if browser.table]
    assert [member["organiser"] for member in table["members"]] == [True]


def test_the_last_two_accounts_leaving_at_once_never_delete_the_table_unasked(homes):
    for home, bob in homes:
        at_once(*[browser.form(home.path("leave/")) for browser in (home.ann, bob)])
        assert_one_is_left_to_organise(home.ann, bob)


def test_of_two_organisers_who_remove_each_other_one_stays(homes):
    for home, bob in homes:
        home.manage("Bob", "promote")
        forms = home.ann.form(home.page_about("Bob")), bob.form(home.page_about(home.ann.name))
        at_once(*[partial(form, action="remove") for form in forms])
        assert_one_is_left_to_organise(home.ann, bob)


def test_two_crossed_merges_leave_one_member(homes):
    for home, bob in homes:
        home.manage("Bob", "promote")
        browsers = home.member("Gran"), home.member("Nana")
        at_once(
            partial(home.ann.form(home.page_about("Gran")), action="merge", twin=home.key_of("Nana")),
            partial(bob.form(home.page_about("Nana")), action="merge", twin=home.key_of("Gran")),
        )
        [_, _, merged] = home.ann.table["members"]
        assert [browser.players for browser in browsers] == [{merged["name"]: merged["id"]}] * 2
