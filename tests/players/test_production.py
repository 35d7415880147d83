"""The real server, set up as the guide says."""

import asyncio
import re
import socket

import httpx

from tests.bots import crowd
from tests.players.conftest import until

PUBLIC = "https://arena.example.org"


def test_deploy_checks_are_clean_with_an_https_address(site):
    site.env["JEVARENA_URL"] = PUBLIC
    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_behind_a_proxy(site):
    site.env["JEVARENA_URL"] = PUBLIC
    with socket.create_server(("127.0.0.1", 0)) as free:
        site.port = free.getsockname()[1]
    site.start()
    link = site.wait_for_log(rf"one-time link: {PUBLIC}(\S+)")[1]
    assert httpx.get(f"{site.url}/accounts/").headers["Location"] == f"{PUBLIC}/accounts/"
    proxied = {"Host": "arena.example.org", "Origin": PUBLIC, "X-Forwarded-Proto": "https"}
    with httpx.Client(base_url=site.url, headers=proxied) as proxy:
        page = proxy.get(link)
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        token = re.search(r"csrftoken=(\w+).*Secure", page.headers["Set-Cookie"])[1]
        form = {"username": "admin", "csrfmiddlewaretoken": token}
        form["password1"] = form["password2"] = "plum-anchor-violin"
        created = proxy.post(link, data=form, headers={"Cookie": f"csrftoken={token}"})
        assert created.headers["Location"] == "/admin/"
        assert proxy.get(link).status_code == 404


def test_an_oversized_request_is_refused_before_it_is_read(site):
    def status_of(path, header, body=b""):
        with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
            connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode() + body)
            return int(connection.recv(99).split()[1])

    [person] = crowd(site, 1)
    site.python("User.objects.update(is_staff=True)")
    site.start()
    as_staff = f"Cookie: uploads={httpx.get(f'{site.url}/admin/', cookies=person.cookies).cookies['uploads']}"
    assert "uploads" not in httpx.get(f"{site.url}/admin/login/").cookies
    assert status_of("/admin/login/", "Cookie: uploads=made:up\r\nContent-Length: 1000001") == 413
    assert status_of("/admin/", f"{as_staff}\r\nContent-Length: 101000001") == 413
    assert status_of("/accounts/login/", "Transfer-Encoding: chunked", b"f4241\r\n" + b"x" * 1_000_001) == 413
    # A proxy or a browser sends the whole body before it reads the answer.
    assert status_of("/accounts/login/", "Content-Length: 20000000", b"x" * 20_000_000) == 413
    assert status_of("/admin/", f"{as_staff}\r\nContent-Length: 2000000", b"x" * 2_000_000) == 403
    assert "Traceback" not in site.log


def test_a_server_that_has_called_a_vendor_stops_silently(site, fake):
    site.env.update(fake.env)
    site.python(
        "from arena.organising import matches\n"
        "matches.start_game(*Player.objects.filter(slug__in=['jev', 'gpt-5.4-nano']), None)"
    )
    site.start()
    asyncio.run(until(lambda: len(fake.attempts) == 2))
    before = site.log
    site.stop()
    assert (site.server.returncode, site.log) == (0, before)
