from datetime import datetime

import pytest

from tests.support.family import Family


@pytest.fixture
def family(db):
    """Ann, who has an account, has kept the table with the guests Bob and Cy seated."""
    family = Family("Ann", "Bob", "Cy")
    family.keep()
    return family


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr("django.utils.timezone.now", lambda: datetime.fromisoformat(moment))

    set_to("2027-02-20T12:00Z")
    return set_to
