import dataclasses

import pytest

from jevpardy.rules import pace, round, turns
from live import consumers
from tests.fakes import Knowing
from tests.jevpardy.table import ANSWERS, Browser, add_clues


@pytest.fixture
def clues(db):
    add_clues()


@pytest.fixture
def quick(monkeypatch):
    """The same rules with shorter waits."""
    monkeypatch.setattr(pace, "SHORTEST_READING", 0.02)
    monkeypatch.setattr(consumers, "MESSAGE_BURST", 1000)
    monkeypatch.setattr(round, "REBOUND_PAUSE", 0.02)
    monkeypatch.setattr(turns, "AI_PICK_SECONDS", 0.02)
    for name, timing in pace.PACES.items():
        monkeypatch.setitem(pace.PACES, name, dataclasses.replace(timing, reading_per_letter=0))


@pytest.fixture
def knowing(fake, roster):
    fake.brain = Knowing(ANSWERS)
    return fake


@pytest.fixture
async def browse(runner, clues, quick):
    """Makes browsers, signed in as the given user, that talk to pages and sockets."""
    browsers = []

    async def browse(user=None):
        browsers.append(Browser())
        if user:
            await browsers[-1].http.aforce_login(user, "django.contrib.auth.backends.ModelBackend")
        return browsers[-1]

    yield browse
    for browser in browsers:
        await browser.disconnect()
