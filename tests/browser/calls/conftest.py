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
    browser = launch_in(namespace, playwright, tmp_path_factory.mktemp("chromium"), is_whole=False)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def whole_chromium(playwright, namespace, tmp_path_factory):
    browser = launch_in(namespace, playwright, tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture
def is_whole(request):
    return request.node.get_closest_marker("whole_browser") is not None


@pytest.fixture
def visitors(request, is_whole):
    """As in the other browser tests, but no packet of theirs can leave the namespace."""
    visitors = Visitors(request.getfixturevalue("whole_chromium" if is_whole else "enclosed_chromium"))
    yield visitors
    visitors.close()
    assert visitors.errors == []


@pytest.fixture
def caller(visitors, namespace, code, is_whole):
    """Makes a page for this test's table: caller(server, "Ann").sit().share()."""

    def make(server, name, **options):
        assert is_whole or options.get("allowed", True), "a page with no permission needs `whole_browser`"
        namespace.let_in(server)
        return Caller(visitors, server, code, name, **options)

    return make
