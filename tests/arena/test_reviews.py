import asyncio

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from arena import backlog
from arena.bots import stockfish
from arena.followups import queue_followups
from arena.models import Review
from live.db import in_db
from tests.arena.stored import entry, match_of, store_game

needs_stockfish = pytest.mark.skipif(not stockfish.path(), reason="Stockfish is not installed")

SCHOLARS_MATE = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"


def play(moves=SCHOLARS_MATE, result="1-0", **fields):
    white, black = entry("alpha"), entry("beta")
    return store_game(match_of(white, black), white, black, result, moves, **fields)


def review_page(client, game):
    return client.get(reverse("arena:game_review", args=[game.pk])).text


@needs_stockfish
async def test_a_finished_game_is_reviewed_in_the_background(runner, settings, client):
    settings.REVIEW_NODES = 3000
    game = await in_db(play, notes={1: {"book": True}})
    await in_db(queue_followups, game)
    async with asyncio.timeout(120):
        while await in_db(backlog.is_waiting, "reviews"):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    review = await in_db(Review.objects.get)
    assert review.evaluations[-2:] == [1000, 1000]
    assert [review.totals[colour]["blunders"] for colour in ("white", "black")] == [0, 1]
    assert [loss is not None for loss in review.losses] == [False, *[True] * 5, False]
    page = await in_db(review_page, client, game)
    assert '<a href="#6">3… Nf6</a>' in page
    assert "hx-get" not in page


@needs_stockfish
@pytest.mark.django_db(transaction=True)
def test_the_command_reviews_a_match_and_blames_nobody_for_a_fallback(capsys):
    game = play(notes={6: {"fallback": True}}, black_side={"fallbacks": 1})
    call_command("analyse", game.match_id, nodes=2000)
    blunders = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("Blunders"))
    assert blunders.split() == ["Blunders", "0", "(0%)", "0", "(0%)"]
    assert Review.objects.get().losses[5] is None


@needs_stockfish
@pytest.mark.django_db(transaction=True)
def test_stalemating_a_beaten_king_is_a_blunder():
    game = play("Qb6", "1/2-1/2", start_fen="k7/8/8/8/8/8/1Q6/4K3 w - - 0 1", termination="stalemate")
    call_command("analyse", game.match_id, nodes=2000)
    assert Review.objects.get().totals["white"]["blunders"] == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("search", ["exit 1", "true"])
def test_an_engine_that_dies_or_hangs_on_a_game_does_not_block_the_rest(monkeypatch, tmp_path, search):
    monkeypatch.setattr("arena.analysis.engine.SECONDS_A_POSITION", 0.2)
    script = tmp_path / "engine"
    script.write_text(
        '#!/bin/sh\nwhile read word rest; do case $word in uci) echo "id name x"; echo uciok;;'
        f" isready) echo readyok;; go) {search};; esac; done\n"
    )
    script.chmod(0o700)
    monkeypatch.setattr(stockfish, "path", lambda: str(script))
    game = play()
    store_game(game.match, game.black_entry, game.white_entry, "1-0", SCHOLARS_MATE)
    with pytest.raises(CommandError, match="failed on 2 of the games"):
        call_command("analyse", game.match_id, nodes=1)


@pytest.mark.django_db
def test_the_page_says_why_there_is_no_graph(client, monkeypatch, settings):
    settings.REVIEW_NODES = 3000
    game = play()
    monkeypatch.setattr(stockfish, "path", lambda: None)
    queue_followups(game)
    assert "Install Stockfish" in review_page(client, game)
    monkeypatch.setattr(stockfish, "path", lambda: "stockfish")
    assert f"./run analyse {game.match_id}" in review_page(client, game)
    queue_followups(game)
    assert "hx-get" in review_page(client, game)


@pytest.mark.django_db
def test_nobody_gets_the_engines_help_during_a_game(client):
    assert not review_page(client, play("e4", "*", status="playing", termination="")).strip()
