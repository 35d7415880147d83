"""The rules of one clue, driven by a pretend clock."""

import math

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from jevpardy.rules.entrant import Entrant, Result
from jevpardy.rules.lane import Lane
from jevpardy.rules.pace import LONGEST_TEMPO, MOST_STRETCH, PACES
from jevpardy.rules.round import Illegal, Phase, Round

ANN, BEN, LLM, SPELLER = 1, 2, 3, 4
VALUE = 300


class Table:
    def __init__(self, rebounds=False, pace="close", stretch=1):
        pace = PACES[pace]
        self.entrants = {
            ANN: Entrant(credit=0.05),
            BEN: Entrant(credit=0.28),
            LLM: Entrant(Lane(pace, stretch, spells=False)),
            SPELLER: Entrant(Lane(pace, stretch * LONGEST_TEMPO, spells=True)),
        }
        self.now = 100.0
        self.round = Round("A clue", self.entrants, pace, rebounds=rebounds, stretch=stretch, now=self.now)

    def wait(self, seconds):
        until = self.now + seconds
        self.round.advance(self.now)
        for _ in range(500):
            if self.round.wake_at > until:
                break
            self.now = max(self.now, self.round.wake_at)
            self.round.advance(self.now)
        else:
            pytest.fail("The round keeps asking to be woken at a time that has passed.")
        self.now = until
        return self

    def until_open(self):
        return self.wait(self.round.wake_at - self.now + 1e-9)

    def buzz(self, seat, reaction=None):
        reaction = self.now - self.round.began if reaction is None else reaction
        self.round.buzz(seat, self.round.heat, reaction, self.now)

    def says(self, seat, response, unsure=False):
        lane = self.entrants[seat].lane
        self.entrants[seat].unsure = unsure
        lane.write(response, [("x", 0.1)])
        lane.finish(response, self.round.race_time(self.now))

    def misses(self, seat, response="wrong"):
        self.buzz(seat)
        self.wait(0.3).round.answer(seat, response, self.now)
        self.round.rule(False, self.now)


def test_the_earlier_reaction_wins_though_it_arrives_later():
    table = Table().until_open().wait(1.02)
    table.buzz(ANN, 1.0)
    assert table.wait(0.2).round.holder is None
    table.buzz(BEN, 0.97)
    assert table.wait(0.1).round.holder == BEN


def test_a_person_whose_buzz_was_on_its_way_beats_an_ai():
    table = Table(pace="true").until_open().wait(1)
    table.says(LLM, "What is Oslo?")
    table.wait(0.2).buzz(BEN, 0.95)
    assert table.wait(0.1).round.holder == BEN


def test_an_early_buzz_locks_that_person_out_briefly():
    table = Table()
    table.buzz(ANN, -1)
    table.until_open().wait(0.2)
    with pytest.raises(Illegal, match="early"):
        table.buzz(ANN)
    table.wait(0.4).buzz(ANN)
    assert table.wait(0.3).round.holder == ANN


def test_a_blank_answer_is_refused_and_leaves_the_full_time():
    table = Table().until_open()
    table.buzz(ANN)
    with pytest.raises(Illegal, match="Type an answer"):
        table.wait(0.3).round.answer(ANN, " ", table.now)
    assert table.wait(11).round.phase == Phase.ANSWERING
    assert table.wait(2).round.phase == Phase.JUDGING
    assert table.entrants[ANN].response == ""


def test_a_wrong_answer_ends_a_classic_clue():
    table = Table().until_open()
    table.misses(ANN)
    assert table.round.phase == Phase.CLOSED
    with pytest.raises(Illegal):
        table.buzz(BEN)


def test_a_rebound_is_open_to_everyone_but_the_one_who_missed():
    table = Table(rebounds=True).until_open()
    table.misses(ANN)
    table.until_open()
    with pytest.raises(Illegal, match="out of this clue"):
        table.buzz(ANN)
    with pytest.raises(Illegal, match="already taken"):
        table.round.buzz(BEN, 0, 0, table.now)
    table.buzz(BEN)
    assert table.wait(0.1).round.holder == BEN


def test_a_buzz_after_time_is_up_is_ignored():
    table = Table().until_open().wait(12.1)
    with pytest.raises(Illegal, match="Time is up"):
        table.buzz(ANN)
    assert table.wait(0.3).round.phase == Phase.CLOSED


@pytest.mark.parametrize(("rebounds", "holder"), [(False, LLM), (True, None)])
def test_an_unsure_ai_passes_only_under_rebounds(rebounds, holder):
    table = Table(rebounds).until_open()
    table.says(LLM, "What is Oslo?", unsure=True)
    assert table.wait(4).round.holder == holder


def test_an_ai_does_not_repeat_an_answer_that_was_ruled_wrong():
    table = Table(rebounds=True).until_open()
    table.says(LLM, "What is Oslo?")
    table.misses(ANN, "oslo")
    table.until_open().wait(4)
    assert table.entrants[LLM].result == Result.PASSED


def test_the_clue_closes_at_once_when_nobody_is_left_in():
    table = Table().until_open()
    for person, ai in [(ANN, LLM), (BEN, SPELLER)]:
        table.round.sit_out(person, table.now)
        table.round.fail(ai, "down", table.now)
    assert table.wait(0).round.phase == Phase.CLOSED


@pytest.mark.parametrize("pace", PACES)
def test_letters_come_one_at_a_time_at_every_pace(pace):
    table = Table(pace=pace).until_open()
    table.says(SPELLER, "what is oslo")
    table.wait(8)
    assert [len(text) for _, text in table.entrants[SPELLER].lane.trace] == list(range(1, 13))


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize("stretch", [1, 1.5, 2.25, 3.4, MOST_STRETCH])
@pytest.mark.parametrize("seat", [LLM, SPELLER])
def test_pacing_never_holds_an_ai_past_the_end_of_the_race(pace, stretch, seat):
    table = Table(pace=pace, stretch=stretch).until_open()
    table.says(seat, "what is " + "a very long answer " * 4)
    assert table.wait(table.round.lasts).round.holder == seat


def test_letters_stand_still_while_someone_answers():
    table = Table(rebounds=True).until_open()
    table.says(SPELLER, "what is oslo")
    table.wait(1).buzz(ANN)
    shown = table.wait(0.3).entrants[SPELLER].lane.shown
    assert shown == table.wait(5).entrants[SPELLER].lane.shown != "what is oslo"


class AnyRound(RuleBasedStateMachine):
    people, ais = st.sampled_from([ANN, BEN]), st.sampled_from([LLM, SPELLER])

    @initialize(rebounds=st.booleans(), pace=st.sampled_from(list(PACES)), opened=st.booleans())
    def deal(self, rebounds, pace, opened):
        self.table = Table(rebounds, pace)
        self.round, self.verdicts = self.table.round, []
        if opened:
            self.table.until_open()

    def attempt(self, action):
        before = repr((self.table.entrants, vars(self.round)))
        try:
            action()
        except Illegal:
            assert repr((self.table.entrants, vars(self.round))) == before
        self.table.wait(0)

    @rule(seconds=st.sampled_from([0.01, 0.1, 0.3, 1, 2.5, 13]))
    def wait(self, seconds):
        self.table.wait(seconds)

    @rule(seat=st.integers(0, 4), stale=st.integers(0, 1), reaction=st.floats(-1, 30))
    def buzz(self, seat, stale, reaction):
        self.attempt(lambda: self.round.buzz(seat, self.round.heat - stale, reaction, self.table.now))

    @rule(seat=people, text=st.sampled_from(["", "oslo", "bergen"]))
    def answer(self, seat, text):
        self.attempt(lambda: self.round.answer(seat, text, self.table.now))

    @rule(seat=people)
    def sit_out(self, seat):
        self.attempt(lambda: self.round.sit_out(seat, self.table.now))

    @rule(seat=ais, text=st.sampled_from(["what is oslo", "x", None]), unsure=st.booleans())
    def model_finishes(self, seat, text, unsure):
        if self.round.phase != Phase.READING and self.table.entrants[seat].lane.response is None:
            self.table.says(seat, text, unsure) if text else self.round.fail(seat, "down", self.table.now)
            self.table.wait(0)

    @precondition(lambda self: self.round.phase == Phase.JUDGING)
    @rule(correct=st.booleans())
    def judge(self, correct):
        self.verdicts.append((self.round.holder, correct))
        self.round.rule(correct, self.table.now)

    @invariant()
    def one_holder_and_only_while_answering(self):
        assert (self.round.holder is not None) == (self.round.phase in (Phase.ANSWERING, Phase.JUDGING))
        awaiting = [
            seat for seat, entrant in self.table.entrants.items() if entrant.response and not entrant.result
        ]
        assert awaiting in ([], [self.round.holder])

    @invariant()
    def scores_are_the_sum_of_the_verdicts(self):
        for seat, entrant in self.table.entrants.items():
            owed = sum(VALUE if correct else -VALUE for judged, correct in self.verdicts if judged == seat)
            assert (entrant.result or Result.NO_BUZZ).points(VALUE) == owed

    @invariant()
    def nobody_is_judged_twice_or_after_the_end(self):
        assert len(dict(self.verdicts)) == len(self.verdicts) <= (4 if self.round.rebounds else 1)
        assert not any(correct for _, correct in self.verdicts[:-1])

    @invariant()
    def it_never_waits_for_ever_on_a_contestant(self):
        assert self.round.wake_at < math.inf or self.round.phase in (Phase.JUDGING, Phase.CLOSED)


TestAnyRound = AnyRound.TestCase
TestAnyRound.settings = settings(max_examples=150, stateful_step_count=30)
