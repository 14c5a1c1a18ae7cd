import pytest

from accounts.models import User


@pytest.fixture
def people(db):
    return [User.objects.create_user(name, f"{name}@example.org") for name in ("Ann", "Bob", "Cyd")]
