import json

import pytest

from jevpardy.bank.feedback import report_clue
from jevpardy.bank.models import Clue, Finding
from players.models import Player
from tests.jevpardy.bank.making import make_clue, play


@pytest.fixture
def audit(run):
    return lambda: [
        (f["problem"], f["clue"]) for f in map(json.loads, run("audit_clues", "--json").splitlines())
    ]


@pytest.mark.parametrize(
    ("clue", "answer", "problem"),
    [
        ("The Nile delta is the mouth of this river", "the Nile", "giveaway"),
        ("Bolivar's name lives on in Bolivia", "(Simón) Bolívar", "giveaway"),
        ("Otters hold hands, and so does this animal", "an otter", "giveaway"),
        ("Paris, city of lovers, poets or painters, is this capital", "Paris", "giveaway"),
        ("Its name is in the word Romania", "Oman", None),
        ("Go on, name this board game", "Go", None),
        ("Of Mars, Venus or Earth, the smallest", "Mars", None),
        ("The bird seen here cannot fly", "kiwi", "needs-media"),
        ("Name the tower in this photo", "Eiffel", "needs-media"),
        ("[audio] This composer wrote it", "Bach", "needs-media"),
        ("Owls spell things out in this picture writing", "hieroglyphs", None),
        ("This glow is seen above the Arctic", "aurora", None),
        ("Which of these is a fish?", "hake", "needs-options"),
        ("Which language is NOT Slavic?", "Hungarian", "needs-options"),
        ("Bats are blind", "False", "needs-options"),
        ("Which of these is a fish: hake, newt or toad?", "hake", None),
        ("Which of the Beatles played drums?", "Ringo", None),
    ],
)
def test_a_clue_is_judged_by_its_words(clue, answer, problem, audit):
    make_clue(clue, answer)
    assert audit() == ([(problem, clue)] if problem else [])


@pytest.mark.parametrize(
    ("clue", "answer", "category", "problem"),
    [
        ("this river flows through VIENNA and Budapest!", "Danube", "Europe", "duplicate"),
        ("This river flows through Vienna and Budapest", "the Rhine", "Rivers", "duplicate"),
        ("This river flows thru Viena and Budapest", "Danube", "Europe", "near-duplicate"),
        ("Through Budapest and Vienna flows this long river", "Danube", "Europe", "near-duplicate"),
        ("Strauss wrote a waltz about this blue river", "Danube", "Rivers", None),
        ("This river flows through Verona and Trento", "the Adige", "Rivers", None),
    ],
)
def test_the_later_of_two_like_clues_is_flagged(clue, answer, category, problem, audit):
    make_clue("This river flows through Vienna and Budapest", "the Danube")
    make_clue(clue, answer, category)
    assert audit() == ([(problem, clue)] if problem else [])


def test_a_near_duplicate_is_found_among_many_clues_with_its_answer(audit):
    make_clue("Terracotta soldiers guard an emperor's tomb in this country", "China")
    for n in range(200):
        make_clue(f"This country {n**5:x} {(n + 7) ** 7:o} {3**n % 10**9}", "China")
    make_clue("In this country terracotta soldiers guard the tomb of an emperor", "China")
    assert ("near-duplicate", Clue.objects.last().text) in audit()


def test_a_draft_is_flagged_before_its_published_twin_and_a_retired_clue_never(audit):
    make_clue("Twins", "same", status="retired")
    draft = make_clue("Twins", "same", status="draft")
    make_clue("Twins", "same")
    audit()
    assert Finding.objects.get().clue == draft


def test_a_dismissed_finding_stays_dismissed_and_a_mended_one_goes(audit):
    make_clue("Seen here"), make_clue("Shown here")
    audit()
    Finding.objects.filter(clue__text="Seen here").update(dismissed=True)
    Clue.objects.filter(text="Shown here").update(text="Mended")
    assert audit() == []


@pytest.mark.parametrize(
    ("value", "right", "missed", "flagged"),
    [(100, 2, 10, True), (500, 12, 0, True), (100, 0, 9, False), (100, 6, 4, False), (500, 2, 10, False)],
)
def test_a_value_is_flagged_only_when_play_clearly_contradicts_it(
    value, right, missed, flagged, audit, alice
):
    clue = make_clue(value=value)
    for outcome in ["right"] * right + (["wrong", "passed"] * missed)[:missed]:
        play(clue, alice.player, outcome)
    assert audit() == ([("difficulty", clue.text)] if flagged else [])


def test_models_repeat_viewings_and_old_wordings_say_nothing_of_difficulty(audit, alice, roster):
    clue, reworded = make_clue(value=500), make_clue(value=500)
    for _ in range(12):
        play(clue, Player.objects.get(slug="jev"), "right")
        play(clue, alice.player, "right", fresh=False)
        play(reworded, alice.player, "right")
    Clue.objects.filter(pk=reworded.pk).update(text="Harder now")
    assert audit() == []


def test_reports_count_each_person_once_and_reopen_the_finding(audit, alice, bob):
    clue = make_clue()
    report_clue(clue.pk, alice, "Typo"), report_clue(clue.pk, alice, "Wrong answer")
    assert Finding.objects.get().detail == "One player: Wrong answer"
    Finding.objects.update(dismissed=True)
    report_clue(clue.pk, bob, "Out of\ndate"), report_clue(None, bob, "Gone")
    assert audit() == [("reported", clue.text)]
    assert Finding.objects.get().detail == "2 players, most recently: Out of date"
