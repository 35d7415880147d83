from random import Random

import pytest

from jevpardy.bank import dealing
from jevpardy.bank.dealing import NotEnoughClues, deal, replacement
from jevpardy.bank.entries import VALUES
from jevpardy.bank.models import Clue
from jevpardy.bank.seeding import seed_clues
from tests.jevpardy.bank.making import make_clue, make_column

pytestmark = pytest.mark.django_db


def nothing(ids):
    return ()


def clues_on(board):
    return [clue for column in board for clue in column]


def test_a_board_is_three_categories_in_rising_value_with_no_answer_twice():
    seed_clues()
    categories = set()
    for seed in range(40):
        board = deal(Random(seed), nothing)
        assert [[clue.value for clue in column] for column in board] == [list(VALUES)] * 3
        assert [len({clue.category for clue in column}) for column in board] == [1, 1, 1]
        assert len({column[0].category for column in board}) == 3
        assert len({clue.answer_hash for clue in clues_on(board)}) == 15
        categories |= {column[0].category for column in board}
    assert len(categories) > 50
    assert deal(Random(7), nothing) == deal(Random(7), nothing)


def test_a_regular_player_meets_no_clue_twice_in_forty_games():
    seed_clues()
    met = set()
    for seed in range(40):
        met |= {clue.pk for clue in clues_on(deal(Random(seed), met.intersection))}
    assert len(met) == 40 * 15


def test_someone_who_has_seen_everything_still_gets_a_board_from_a_bounded_search():
    seed_clues()
    asked = []
    assert len(clues_on(deal(Random(1), lambda ids: asked.extend(ids) or ids))) == 15
    assert len(asked) < Clue.objects.count() / 2


@pytest.mark.parametrize("seen", [nothing, list])
def test_dealing_takes_a_few_queries_however_much_has_been_seen(seen, django_assert_max_num_queries):
    seed_clues()
    for seed in range(10):
        with django_assert_max_num_queries(5):
            deal(Random(seed), seen)


def test_a_dealt_clue_brings_its_answers_along(django_assert_num_queries):
    seed_clues()
    board = deal(Random(1), nothing)
    with django_assert_num_queries(0):
        assert sum(len(clue.case("x").rejected) for clue in clues_on(board))


@pytest.mark.parametrize("unfit", ["draft", "retired", "excluded"])
def test_one_unfit_clue_takes_its_column_out(unfit):
    make_column("A"), make_column("B")
    gap = make_column("C")[2]
    if unfit != "excluded":
        Clue.objects.filter(pk=gap.pk).update(status=unfit)
    with pytest.raises(NotEnoughClues, match="3 categories"):
        deal(Random(1), nothing, exclude=[gap.pk] if unfit == "excluded" else [])


def test_the_only_board_without_a_repeated_answer_is_found():
    make_column("A")
    for category in "BC":
        make_column(category)[0].delete()
    make_clue(answer="the Nile", category="B")
    make_clue(answer="Congo", category="B")
    make_clue(answer="(River) Nile", category="C")
    for seed in range(10):
        assert {"Congo", "(River) Nile"} <= {clue.answer for clue in clues_on(deal(Random(seed), nothing))}


def test_a_value_that_is_rare_in_a_large_category_is_found(monkeypatch):
    monkeypatch.setattr(dealing, "CLUES_TRIED", 3)
    for category in "ABC":
        make_column(category)
        for _ in range(10):
            make_clue(category=category)
    assert len(clues_on(deal(Random(1), nothing))) == 15


def test_a_replacement_prefers_the_same_category_and_an_unseen_clue():
    old, met, fresh = (make_clue() for _ in range(3))
    elsewhere = make_clue(category="Lakes")
    make_clue(value=200)
    make_clue(answer=old.answer)
    assert replacement(old, Random(1), {met.pk}.intersection) == fresh
    assert replacement(old, Random(1), nothing, [met.pk, fresh.pk]) == elsewhere
    assert replacement(old, Random(1), nothing, [met.pk, fresh.pk, elsewhere.pk]) is None


def test_a_category_is_dealt_as_soon_as_its_last_draft_is_published():
    make_column("A"), make_column("B"), make_column("C", status="draft")
    Clue.objects.update(status="published")
    assert len(clues_on(deal(Random(1), nothing))) == 15
