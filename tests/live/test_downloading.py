"""Large downloads from the real server, to clients that are slow or stop reading."""

import http.client
import sys

import httpx
import pytest

from tests.site import ROOT

# In place of the PGN of all games: more than the kernel's buffers hold, and an error if the site has a game.
SERVER = """
import django, os
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
from arena.reports import formats
from config.cli import main
from live import slow_readers

def lines(games, *_):
    yield from (f"{number:999}\\n" for number in range(30_000))
    print("Produced.", flush=True)
    assert not games.exists()

formats.of_games, slow_readers.STALL_SECONDS = lines, float(os.environ.get("STALL_SECONDS", 600))
main()
"""
EXPORT = "".join(f"{number:999}\n" for number in range(30_000)).encode()


@pytest.fixture
def site(site):
    site.command = [sys.executable, "-c", SERVER]
    site.env["PYTHONPATH"] = str(ROOT)
    return site


def unread_download(site):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
    connection.request("GET", "/chess/games.pgn")
    return connection, connection.getresponse()


def test_a_client_that_reads_late_gets_it_all_and_keeps_its_connection(site):
    connection, response = unread_download(site.start())
    site.wait_for_log("Produced")
    assert response.read() == EXPORT
    connection.request("GET", "/healthz")
    assert connection.getresponse().read() == b"ok"
    assert "Traceback" not in site.log


def test_a_client_that_stops_reading_is_dropped(site):
    site.env["STALL_SECONDS"] = "0.1"
    _, response = unread_download(site.start())
    site.wait_for_log("stopped reading")
    with pytest.raises((ConnectionError, http.client.IncompleteRead)):
        response.read()
    assert "Traceback" not in site.log


def test_a_download_that_fails_halfway_is_cut_off(site):
    site.run("match", "random", "greedy", "--games", 1, "--max-moves", 5)
    with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
        httpx.get(f"{site.start().url}/chess/games.pgn", timeout=20)
    assert "already been started" not in site.log
