import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from tests.support.accounts import PASSWORD


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", "ann@example.org", PASSWORD)


@pytest.fixture
def anns_browser(ann):
    browser = Client()
    browser.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    return browser
