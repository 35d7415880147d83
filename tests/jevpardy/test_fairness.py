import pytest

from jevpardy.rules.buzzer import CREDIT_CAP
from tests.benchmarks import fair_race


@pytest.mark.parametrize("round_trips", [(0.25, 0.02), (0.02, 0.25)])
def test_a_reaction_30_ms_earlier_wins_on_either_connection(round_trips):
    assert fair_race.earlier_reaction_wins(*round_trips, trials=2000) >= 0.99


def test_a_liar_gains_no_more_than_the_cap():
    assert fair_race.most_that_a_liar_gains(trials=2000) <= CREDIT_CAP


@pytest.mark.parametrize(("llm_seconds", "letter_seconds"), [(0.15, 0.03), (4, 0.03), (0.5, 0.4)])
def test_the_default_pace_keeps_uneven_models_close(llm_seconds, letter_seconds):
    assert 0.3 < fair_race.llm_share_of_buzzes(llm_seconds, letter_seconds, games=30) < 0.7
