"""The command line and the first start."""

import json
import socket

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.site import Site


def test_the_first_start_sets_everything_up_and_its_link_makes_one_admin(tmp_path):
    site = Site(tmp_path / "new").start()
    try:
        link = site.wait_for_log(r"one-time link: (\S+)")[1]
        with httpx.Client(follow_redirects=True) as browser:
            browser.get(link)
            password = dict.fromkeys(["password", "password1", "password2"], "plum-anchor-violin")
            form = {"username": "owner", "csrfmiddlewaretoken": browser.cookies["csrftoken"], **password}
            assert browser.post(link, data=form).url.path == "/admin/"
            assert browser.get(link).status_code == 404
            assert browser.get(f"{site.url}/static/css/base.css").is_success
            assert browser.get(site.url, headers={"Host": "elsewhere.example"}).status_code == 400
    finally:
        site.stop()
    assert site.server.returncode == 0
    assert "Traceback" not in site.log
    for name in ("secret-key", "jevarena.sqlite3"):
        assert (site.data_dir / name).stat().st_mode & 0o077 == 0


def test_a_port_in_use_gets_one_line(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in site.refusal("serve", "--port", taken.getsockname()[1])


def test_a_host_that_cannot_be_one_gets_one_line(site):
    assert "Cannot listen" in site.refusal("serve", "--host", "ü..x")


def test_django_s_own_server_points_to_ours(site):
    assert "Use `serve`" in site.refusal("runserver")


def test_the_socket_size_limit_holds_for_clients_and_not_for_a_long_game_s_snapshot(site):
    site.run("match", "random", "greedy", "--games", 1, "--max-moves", 5, "--seed", 1)
    site.python("Move.objects.update(reason='x' * 50_000)")
    site.start()
    with connect(f"ws://127.0.0.1:{site.port}/ws/chess/1/", origin=site.url, proxy=None) as watcher:
        assert [len(move["reason"]) for move in json.loads(watcher.recv(30))["moves"]] == [50_000] * 10
        with pytest.raises(ConnectionClosed):  # noqa: PT012  # It may close before the last frame is sent.
            watcher.send(["x" * 40_000] * 2)
            list(iter(lambda: watcher.recv(30), None))
