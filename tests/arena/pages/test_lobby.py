import re

import pytest
from django.template import Context, Template

from arena.models import Game
from arena.organising import rights
from arena.ratings.store import rebuild
from players.local import weights
from tests.arena.stored import entry, match_of, store_game, store_series

BOTS = {"white": "random", "black": "greedy", "protocol": "choice", "hints": "none"}


def selected(page):
    return re.findall(r'<option value="([^"]+)" selected', page.text)


def rendered(tag, **context):
    return Template(f"{{% load arena_panels %}}{{% {tag} %}}").render(Context(context))


def test_play_starts_the_chosen_game_and_opens_its_board(as_alice, alice):
    response = as_alice.post("/chess/", {**BOTS, "protocol": "compact", "hints": "flags"})

    game = Game.objects.get()
    assert response.url == f"/chess/games/{game.pk}/"
    assert (game.white.slug, game.black.slug, game.status) == ("random", "greedy", "playing")
    assert (game.match.protocol, game.match.hints, game.match.creator) == ("compact", "flags", alice)


def test_a_visitor_is_sent_to_sign_in_and_starts_nothing(client):
    assert "Sign in to play" in client.get("/chess/").text
    assert client.post("/chess/", BOTS).url == "/accounts/login/?next=/chess/"
    assert not Game.objects.exists()


def test_a_local_model_that_could_not_be_fetched_is_not_suggested(client, monkeypatch):
    monkeypatch.setattr(weights, "status", lambda: weights.Status(weights.Stage.FAILED))

    assert selected(client.get("/chess/"))[:2] == ["random", "greedy"]


def test_with_no_keys_the_default_pair_needs_none(client):
    page = client.get("/chess/")

    assert selected(page) == ["local-llm", "random", "choice", "none"]
    assert '<option value="jev" disabled>Jev (needs a key)</option>' in page.text
    assert "TYPESAFE_API_KEY" in page.text


def test_with_keys_jev_meets_gpt(client, fake):
    assert selected(client.get("/chess/"))[:2] == ["jev", "gpt-5.4-nano"]


def test_an_address_can_fill_the_form(client):
    page = client.get("/chess/?white=search&black=greedy&protocol=score")

    assert selected(page) == ["search", "greedy", "score", "none"]


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"white": "jev"}, "Jev needs TYPESAFE_API_KEY"),
        ({"white": "nobody"}, "Select a valid choice"),
        ({"protocol": "telepathy"}, "Select a valid choice"),
        ({"black": ""}, "This field is required"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_the_reason(as_alice, change, refusal):
    errors = as_alice.post("/chess/", BOTS | change).context["form"].errors

    assert refusal in errors.as_text()
    assert not Game.objects.exists()


def test_a_person_can_seat_only_themselves(as_alice, alice, bob):
    as_alice.post("/chess/", BOTS | {"white": bob.player.slug})
    assert not Game.objects.exists()

    as_alice.post("/chess/", BOTS | {"white": alice.player.slug})
    assert "alice – Greedy</a> is in play" in as_alice.get("/chess/").text


def test_starting_games_is_throttled(as_alice, monkeypatch):
    monkeypatch.setattr(rights, "MAX_NEW_IN_AN_HOUR", 0)

    assert "Try again within the hour" in as_alice.post("/chess/", BOTS).text
    assert not Game.objects.exists()


def test_the_panels_render_nothing_before_any_game(alice):
    assert rendered("chess_live") == rendered("chess_profile player", player=alice.player) == ""


def test_the_live_panel_prefers_games_in_play():
    one, two = entry("one"), entry("two")
    match = match_of(one, two)
    finished = store_game(match, one, two, "1-0")
    assert "Latest chess games" in rendered("chess_live")

    live = store_game(match, one, two, "*", status="playing", termination="", finished_at=None)
    assert re.findall(r'id="tile-(\d+)"', rendered("chess_live")) == [str(live.pk), str(finished.pk)]
    assert re.findall(r'id="tile-(\d+)"', rendered("chess_live 1")) == [str(live.pk)]


def test_polling_the_boards_sends_nothing_until_one_changes(client):
    one, two = entry("one"), entry("two")
    game = store_game(match_of(one, two), one, two, "*", status="playing")
    poll = re.search(r'hx-get="([^"]+)"', rendered("chess_live"))[1]
    assert client.get(poll).status_code == 204

    Game.objects.filter(pk=game.pk).update(status="finished", result="0-1")
    assert "0–1" in client.get(poll).text


def test_a_profile_links_each_figure_to_as_many_games(client):
    model = entry("model")
    store_series(model, entry("greedy", "bot"), "WWWDDL")
    store_series(model, model, "WD")
    rebuild()

    panel = rendered("chess_profile player", player=model.player)

    figures = re.findall(r'href="(/chess/history/\?[^"]+)">(\d+)<', panel)
    assert [count for _, count in figures] == ["3", "2", "1", "6"]
    for link, count in figures:
        assert len(client.get(link.replace("&amp;", "&")).context["page"].rows) == int(count)


def test_loading_the_template_tags_does_not_import_numpy(site):
    code = "import sys; from django.template import engines; engines['django']; print('numpy' in sys.modules)"

    assert site.python(code) == "False"
