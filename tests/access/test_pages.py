"""Every address in the table against every role, and against forged and odd requests."""

import re
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict
from django.urls import get_resolver, resolve

from players.local import service
from tests.access.conftest import DAILY_ANSWER, OPEN_ANSWER, signed_in, undone
from tests.access.table import ANYONE, PAGES

THROTTLES = {"players_meter"}
KEPT_TOTALS = {"players_modelday", "players_sponsorday", "players_reckoning"}
STRICT = {"default-src 'self'", "base-uri 'none'", "form-action 'self'", "frame-ancestors 'none'"}
ODD = ["9" * 19, "²", "9" * 18, "9" * 5000, "-1", "a\0b", "nan"]


@pytest.fixture
def pages(world, monkeypatch):
    monkeypatch.setattr(service, "prepare_in_background", lambda: None)
    return {address.format(**world): may for address, may in PAGES.items()}


def routes(patterns, above=""):
    for each in patterns:
        route = above + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def fetch(client, method, address, **options):
    with undone(client) as written:
        response = getattr(client, method)(address, **options)
        response.body = b"".join(response).decode()
    return response, written - THROTTLES - KEPT_TOTALS


def let_in(response, address):
    sent_to = urlsplit(response.get("Location", ""))
    turned_back = sent_to.path.endswith("/login/") and sent_to.query.startswith("next=")
    # The admin sends a stranger who signs out to its front page, and so to signing in.
    turned_back |= (address, sent_to.path) == ("/admin/logout/", "/admin/")
    return response.status_code < 400 and not turned_back


def test_the_table_has_every_address(pages):
    assert {resolve(urlsplit(address).path).route for address in pages} == {
        *routes(get_resolver().url_patterns)
    }


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_each_role_gets_what_the_table_says_and_only_an_allowed_post_writes(pages, cast, role):
    client, faults = signed_in(cast[role]), []
    for address, may in pages.items():
        for method, roles in may._asdict().items():
            response, written = fetch(client, method, address)
            if let_in(response, address) != (role in roles):
                faults.append(f"{method} {address}: {response.status_code}")
            if written and (method == "get" or role not in roles):
                faults.append(f"{method} {address} wrote to {written}")
            if OPEN_ANSWER in response.body or (
                DAILY_ANSWER in response.body and role not in ("player", "admin")
            ):
                faults.append(f"{method} {address} gave an answer away")
            policy = response["Content-Security-Policy"]
            if not {*policy.split("; ")} >= STRICT or ("unsafe" in policy and not address.endswith(".svg")):
                faults.append(f"{method} {address}: {policy}")
    assert not faults, "\n".join(faults)


def test_nothing_is_changed_without_the_csrf_token(pages, cast):
    client = signed_in(cast["admin"], enforce_csrf_checks=True)
    for address in pages:
        for method in ("post", "put", "delete"):
            response, written = fetch(client, method, address)
            assert (response.status_code, written) == (403, set()), address


def test_odd_addresses_and_methods_never_give_a_500(world, pages, cast):
    client, faults = signed_in(cast["admin"], raise_request_exception=False), []
    for address, may in PAGES.items():
        usual, whole = "get" if may.get else "post", address.format(**world)
        tries = [(method, whole) for method in ("head", "options", "patch")]
        for name in (name for name in world if f"{{{name}}}" in address):
            tries += [(usual, address.format(**world | {name: odd})) for odd in ODD]
        faults += [each for each in tries if fetch(client, *each)[0].status_code >= 500]
    assert not faults, "\n".join(repr(fault)[:120] for fault in faults)


@pytest.mark.parametrize("method", ["get", "post"])
def test_odd_values_never_give_a_500(pages, cast, method, monkeypatch):
    """The fields are those that a view reads, and those that its page links to."""
    client, faults, read = signed_in(cast["admin"], raise_request_exception=False), [], set()

    def spied(look_up):
        return lambda query, key, *rest, **options: read.add(key) or look_up(query, key, *rest, **options)

    for name in ("__getitem__", "__contains__", "getlist"):
        monkeypatch.setattr(QueryDict, name, spied(getattr(QueryDict, name)))
    for address in (address for address, may in pages.items() if getattr(may, method)):
        read.clear()
        page = fetch(client, method, address)[0]
        names = {*read} - {"csrfmiddlewaretoken"}
        if method == "get" and not page.streaming:
            names |= {*re.findall(r'href="\?(\w+)=', page.text)}
        tries = [dict.fromkeys(names, odd) for odd in ODD if names]
        if method == "get":
            # One bad filter stops the search, and would hide what another does to it.
            tries += [{name: ODD[0]} for name in names]
        faults += [
            (address, data)
            for data in tries
            if fetch(client, method, address, data=data)[0].status_code >= 500
        ]
    assert not faults, "\n".join(repr(fault)[:200] for fault in faults)
