import pytest

from tests.support.browser import Visitors
from tests.support.calls import Caller, launch_in
from tests.support.namespace import Namespace


@pytest.fixture(scope="session")
def namespace():
    namespace = Namespace()
    yield namespace
    namespace.close()


@pytest.fixture(scope="session")
def enclosed_chromium(playwright, namespace, tmp_path_factory):
    browser = launch_in(namespace, playwright, tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture
def visitors(enclosed_chromium):
    """As in the other browser tests, but no packet of theirs can leave the namespace."""
    visitors = Visitors(enclosed_chromium)
    yield visitors
    visitors.close()
    assert visitors.errors == []


@pytest.fixture
def caller(visitors, namespace, code):
    """Makes a page for this test's table: caller(server, "Ann").sit().share()."""

    def make(server, name, **options):
        namespace.let_in(server)
        return Caller(visitors, server, code, name, **options)

    return make
