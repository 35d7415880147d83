import re
from html import unescape

import pytest

from players.models import Call
from tests.arena.playing import play_game
from tests.arena.stored import FOOLS_MATE, entry, match_of, store_game

MARKUP = "</script><img src=x>"


@pytest.fixture
def game():
    white, black = entry("one", name="One"), entry("two", name="Two")
    return store_game(match_of(white, black), white, black, "0-1", FOOLS_MATE)


def record_call(game, **fields):
    return Call.objects.create(
        **{"player": game.white, "subject": game.key, "step": 1, **fields}, charged_nanos=9
    )


def exact_bodies(page):
    return [unescape(body) for body in re.findall(r'class="exact">(.*?)</pre>', page.text, re.DOTALL)]


def test_a_shared_link_names_the_players_and_the_ending(client, game):
    page = client.get(f"/chess/games/{game.pk}/").text

    assert "<title>One vs Two, 0–1 · Jev Arena</title>" in page
    assert 'content="Two won: checkmate, after 2 moves of chess.' in page


def test_a_game_that_has_not_begun_has_no_page(client, game):
    game.status = "waiting"
    game.save()

    for pk in (game.pk, game.pk + 1, 10**30):
        assert client.get(f"/chess/games/{pk}/").status_code == 404


def test_markup_in_names_and_replies_stays_text(client):
    white, black = entry("one", name=MARKUP), entry("two", version=MARKUP)
    notes = {1: {"reason": MARKUP, "rejected": [{"fault": "illegal", "problem": MARKUP}]}}
    game = store_game(match_of(white, black), white, black, "1-0", "e4", notes=notes, opening=MARKUP)
    record_call(game, request=MARKUP, reply=f'{{"a": "{MARKUP}"}}', error=MARKUP, model=MARKUP)
    here = f"/chess/games/{game.pk}/"

    for address in (
        here,
        f"{here}standing/",
        f"{here}calls/1/",
        f"/chess/matches/{game.match_id}/",
        "/chess/",
        "/chess/history/?player=one",
        "/chess/history/matches/",
    ):
        page = client.get(address).text
        assert "&lt;img src=x&gt;" in page
        assert "<img src=x" not in page


@pytest.mark.django_db(transaction=True)
def test_the_inspector_shows_every_attempt_exactly_and_no_key(client, fake):
    fake.script("overloaded", "illegal", None, "bad_key")
    game = play_game("gpt-5.4-nano", "jev")

    first = client.get(f"/chess/games/{game.pk}/calls/1/")
    refused = client.get(f"/chess/games/{game.pk}/calls/2/")

    attempts = game.calls.filter(step=1)
    assert exact_bodies(first) == [body for call in attempts for body in (call.request, call.reply)]
    assert "Attempt 3 of 3" in first.text
    assert "Rejected (illegal)" in first.text
    assert "Lasting failure" in refused.text
    keys = [value for name, value in fake.env.items() if name.endswith("_API_KEY")]
    for page in (first, refused, client.get(f"/chess/games/{game.pk}/")):
        assert not [key for key in keys if key in page.text]


def test_the_inspector_reads_only_this_game_and_ply(client, game):
    record_call(game, request="ours")
    record_call(game, request="another ply", step=2)
    record_call(game, request="a trivia room", subject=f"room.{game.pk}")
    record_call(game, request="another game", subject=f"{game.key}0")

    page = client.get(f"/chess/games/{game.pk}/calls/1/")

    assert re.findall(r"<pre[^>]*>(.*?)</pre>", page.text) == ["ours"]
    for ply in (0, game.plies + 2):
        assert client.get(f"/chess/games/{game.pk}/calls/{ply}/").status_code == 404


def test_an_unknown_cost_is_not_shown_as_zero(client, game):
    record_call(game, outcome="timeout", cost_nanos=None)

    assert "<dt>Cost</dt><dd>unknown</dd>" in client.get(f"/chess/games/{game.pk}/calls/1/").text


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        (r'{"text":"{\"move\":\"e2e4\"}"}', '{\n  "text": {\n    "move": "e2e4"\n  }\n}'),
        (r'["one\ntwo\\n"]', '[\n  "one\ntwo\\\\n"\n]'),
        (r'"\ud83d"', r'"\ud83d"'),
        ("Bad Gateway", "Bad Gateway"),
        ("[" * 5000, "[" * 5000),
    ],
    ids=["nested", "line break", "half a pair", "not JSON", "too deep"],
)
def test_a_reply_is_laid_out_for_reading(client, game, reply, shown):
    record_call(game, reply=reply)

    page = client.get(f"/chess/games/{game.pk}/calls/1/")

    assert f'<pre tabindex="0">{shown}</pre>' in unescape(page.text)


def test_pieces_are_drawn_by_the_site_and_cached(client):
    knight = client.get("/chess/pieces/bn.svg")

    assert knight["Content-Type"] == "image/svg+xml"
    assert 'id="black-knight"' in knight.text
    assert "max-age" in knight["Cache-Control"]
    assert client.get("/chess/pieces/bx.svg").status_code == 404
