import pytest

from tests.support.family import Family


@pytest.fixture
def family(db):
    """Ann, who has an account, has kept the table with the guests Bob and Cy seated."""
    family = Family("Ann", "Bob", "Cy")
    family.keep()
    return family
