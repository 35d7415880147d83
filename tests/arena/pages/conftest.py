import pytest

from arena.bots import seed_bots
from players.models import User


@pytest.fixture(autouse=True)
def _players(roster):
    seed_bots()


@pytest.fixture
def staff(db):
    return User.objects.create_user("staff", is_staff=True)


@pytest.fixture
def as_alice(client, alice):
    client.force_login(alice)
    return client
