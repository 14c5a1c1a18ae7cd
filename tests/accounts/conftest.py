import pytest
from django.core.cache import cache

from accounts.models import User
from tests.accounts.clients import signed_in
from tests.support.accounts import PASSWORD


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", "ann@example.org", PASSWORD)


@pytest.fixture
def anns_browser(ann):
    return signed_in("Ann")
