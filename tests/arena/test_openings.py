import pytest

from arena import openings
from arena.analysis import engine
from arena.bots import stockfish
from arena.position import Position, material


async def evaluations(nodes):
    async with engine.started() as running:
        return {
            each.name: (await engine.evaluate(running, Position(each.fen), nodes, each))[0]
            for each in openings.book()
        }


def test_the_book_has_a_hundred_different_positions_with_white_to_move():
    boards = [each.board() for each in openings.book()]
    assert len({board.epd() for board in boards}) == len({each.name for each in openings.book()}) == 100
    assert all(board.turn and 6 <= board.ply() <= 10 for board in boards)
    assert all(abs(material(board, True) - material(board, False)) <= 1 for board in boards)


def test_a_draw_is_seeded_and_repeats_nothing_until_it_must():
    drawn = openings.draw(250, seed=1)
    assert len(set(drawn[:100])) == len(set(drawn[100:200])) == 100
    assert openings.draw(10, seed=1) == drawn[:10] != openings.draw(10, seed=2)


@pytest.mark.skipif(not stockfish.path(), reason="Stockfish is not installed")
async def test_no_opening_is_worth_a_pawn_to_either_side():
    assert {name: lead for name, lead in (await evaluations(10_000)).items() if abs(lead) >= 100} == {}
