import pytest
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.test import Client

from accounts.models import User


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture
def signed_in(db):
    """Makes an account, and gives a client that is signed in to it."""

    def make(name, **fields):
        client = Client()
        client.user = User.objects.create_user(name, f"{name}@example.org", **fields)
        client.force_login(client.user)
        return client

    return make


@pytest.fixture
def moderator(signed_in):
    client = signed_in("Mod", is_staff=True)
    client.user.groups.add(Group.objects.get(name="Moderators"))
    return client
