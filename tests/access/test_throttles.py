"""Whatever a client can repeat has a limit, which made-up forwarding headers do not lift."""

import itertools

import pytest

from arena.errors import NotAllowed
from arena.organising import matches, rights
from jevpardy.views import play
from players import throttle
from players.models import Meter, User
from tests.access.conftest import signed_in
from tests.arena.playing import begin

CHESS_GAME = {"white": "random", "black": "greedy", "protocol": "choice", "hints": "none"}


@pytest.mark.parametrize(
    ("role", "method", "addresses", "limit"),
    [
        ("visitor", "post", "/accounts/login/ /admin/login/", 5),
        ("visitor", "get", "/chess/games.pgn /chess/matches/{match}.csv /chess/leaderboard.csv", 5),
        ("visitor", "get", "/jevpardy/games.json /jevpardy/leaderboard.csv", 5),
        ("player", "get", "/accounts/download/", 5),
        ("player", "post", "/jevpardy/games/{played}/appeals/{attempt}/", 30),
        ("player", "post", "/jevpardy/games/{played}/clues/{square}/report/", 30),
        ("outsider", "post", "/jevpardy/rooms/{room}/join/", 40),
        ("curator", "post", "/admin/judge/appeal/calibration/", 30),
        ("operator", "post", "/quiz/", 30),
    ],
)
def test_a_limit_is_shared_by_its_addresses_and_binds_one_client(
    world, cast, settings, role, method, addresses, limit
):
    settings.SIGNINS_PER_HOUR = settings.EXPORTS_PER_HOUR = 5
    settings.PROXIES = 1
    addresses = itertools.cycle(addresses.format(**world).split())

    def ask(client, forwarded):
        return getattr(client, method)(next(addresses), headers={"X-Forwarded-For": forwarded})

    client = signed_in(cast[role])
    pages = [ask(client, f"192.0.2.{made_up}, 198.51.100.1") for made_up in range(limit + 1)]
    assert [page.status_code == 429 for page in pages] == [False] * limit + [True]
    assert "Try again in" in pages[-1].text
    assert int(pages[-1]["Retry-After"]) > 0
    assert (ask(client, "198.51.100.2").status_code == 429) == (role != "visitor")


def test_new_games_of_both_kinds_are_limited(world, bob, monkeypatch):
    monkeypatch.setattr(play, "NEW_GAMES_AN_HOUR", 2)
    monkeypatch.setattr(rights, "MAX_NEW_IN_AN_HOUR", 2)
    client = signed_in(bob)
    for address, form in [("/jevpardy/new/", {}), ("/chess/", CHESS_GAME)]:
        pages = [client.post(address, form, follow=True).text for _ in range(3)]
        assert ["Try again" in page for page in pages] == [False, False, True]


def test_free_chess_is_bounded_for_each_player_and_for_all(roster, alice, operator, monkeypatch):
    monkeypatch.setattr(rights, "MAX_GAMES_IN_A_DAY", 5)
    matches.stop(begin("random", "greedy", creator=alice, games_per_pairing=4))
    with pytest.raises(NotAllowed, match="5 games a day"):
        begin("random", "greedy", creator=alice, games_per_pairing=2)
    for number in range(rights.MAX_MATCHES_OF_ALL_PLAYERS):
        begin("random", "greedy", creator=User.objects.create_user(f"guest-{number}"))
    with pytest.raises(NotAllowed, match="as many players' matches"):
        begin("random", "greedy", creator=alice)
    assert begin("random", "greedy", creator=operator, games_per_pairing=6).is_running


def test_old_counts_clear_themselves(db):
    Meter.objects.bulk_create(
        Meter(key, 1) for key in ("rate.1600000000.signup.x", "spend.2020-01-01", "match.1")
    )
    throttle.allow("darts", "x", limit=1, seconds=60)
    assert {meter.key.split(".")[-1] for meter in Meter.objects.all()} == {"x", "2020-01-01", "1"}
    assert Meter.objects.count() == 3
