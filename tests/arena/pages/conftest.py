import pytest

from arena.bots import seed_bots


@pytest.fixture(autouse=True)
def _players(roster):
    seed_bots()


@pytest.fixture
def staff(operator):
    return operator


@pytest.fixture
def as_alice(client, alice):
    client.force_login(alice)
    return client
