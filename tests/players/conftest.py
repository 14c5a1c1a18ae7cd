import uuid

import pytest

from tests.players.home import Home


@pytest.fixture
def home_at():
    homes = []

    def make(server):
        homes.append(Home(server, uuid.uuid4().hex[:10].upper()))
        return homes[-1]

    yield make
    for page in (page for home in homes for page in home.pages):
        page.close()


@pytest.fixture
def home(home_at, server):
    return home_at(server)
