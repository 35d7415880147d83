import json

import pytest
from django.core.management import CommandError
from django.urls import reverse

from jevpardy.bank.seeding import seed_curators
from judge import calibration, offline
from judge.appeals import file_appeal, review
from judge.calibration import Figures, Judged
from judge.cases import Case, Ruling
from judge.examples import Example
from judge.models import Verdict
from tests.judge.conftest import Sure
from tests.judge.test_commands import OSLO, run

PAGE = reverse("admin:judge_calibration")
# The judge accepts the first two, so it makes one false accept and one false reject.
LABELLED = [
    {**OSLO, "correct": True},
    {**OSLO, "correct": False},
    {**OSLO, "response": "<i>Tigerstaden", "correct": True},
    {**OSLO, "response": "Rome", "correct": False},
    {**OSLO, "response": "Bern", "correct": False},
]


def judged(clue, probability, right):
    return Judged(
        Example(Case("", clue, ("x",), "y"), right, "made"), Ruling(probability >= 0.5, probability, "")
    )


def report(pairs):
    return calibration.report(*zip(*pairs, strict=True))


def test_a_lenient_judge_is_given_a_higher_threshold():
    result = report(
        [judged(f"clue {n}", *point) for n in range(40) for point in ((0.95, True), (0.65, False))]
    )
    assert (result.overall, result.best_threshold) == (Figures(80, 0.5, 1, 0), 0.7)
    assert result.held_out == Figures(80, 1, 0, 0)
    assert [(one.cases, one.observed) for one in result.reliability] == [(40, 0), (40, 1)]
    assert result.calibration_error == pytest.approx((0.65 + 0.05) / 2)
    assert result.brier == pytest.approx((0.65**2 + 0.05**2) / 2)


def test_a_threshold_is_never_scored_on_the_questions_that_chose_it():
    one, other = judged("a", 0.7, False), judged("b", 0.7, True)
    assert one.example.fold != other.example.fold
    assert report([one, other]).held_out.accuracy == 0
    assert report([one]).held_out is None


def test_the_command_scores_a_file(db, write_cases):
    path = write_cases(*LABELLED)
    overall = json.loads(run("calibrate_judge", path, "--json"))["overall"]
    assert overall == pytest.approx(
        {"cases": 5, "accuracy": 0.6, "false_accepts": 1 / 3, "false_rejects": 0.5}
    )
    assert "60.0%" in run("calibrate_judge", path)


def test_the_command_scores_the_reviewed_appeals(alice, curator):
    with pytest.raises(CommandError, match="No appeal has been reviewed"):
        run("calibrate_judge")
    case = Case("", "", ("Oslo",), "Tigerstaden")
    review(file_appeal(Verdict.objects.record(case, offline.rule(case)), alice), curator, uphold=True)
    assert json.loads(run("calibrate_judge", "--json"))["overall"]["false_rejects"] == 1


@pytest.mark.django_db(transaction=True)
def test_a_hosted_model_can_be_scored_alone(roster, fake, write_cases):
    fake.brain = Sure(0.8)
    fake.script("bad_request")
    result = json.loads(run("calibrate_judge", write_cases(*LABELLED), "--judge", "gpt-5.4-nano", "--json"))
    assert (result["fallbacks"], result["reliability"][-1]["high"] > 0.8, len(fake.requests)) == (1, True, 5)


def test_cases_need_labels(db, write_cases):
    with pytest.raises(CommandError, match="line 1: correct"):
        run("calibrate_judge", write_cases(OSLO))


def test_the_page_is_for_curators(client, alice, curator):
    client.force_login(alice)
    assert client.get(PAGE).status_code == 302
    client.force_login(curator)
    assert client.get(PAGE).status_code == 403
    seed_curators()
    assert client.get(PAGE).status_code == 200


def test_the_page_scores_an_upload(admin_client, write_cases):
    with write_cases(*LABELLED).open("rb") as file:
        page = admin_client.post(PAGE, {"judge": "offline", "cases": "file", "file": file}).text
    assert "60.0%" in page
    assert "<circle" in page
    assert "&lt;i&gt;Tigerstaden" in page


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"judge": "offline", "cases": "file"}, "Choose a file"),
        ({"judge": "offline", "cases": "appeals"}, "no labelled cases"),
        ({"judge": "article", "cases": "built-in"}, "TYPESAFE_API_KEY"),
    ],
)
def test_the_page_says_what_is_missing(admin_client, roster, fields, problem):
    assert problem in admin_client.post(PAGE, fields).text


def test_the_page_names_a_bad_line(admin_client, write_cases):
    with write_cases(LABELLED[0], "nonsense").open("rb") as file:
        assert "line 2" in admin_client.post(PAGE, {"judge": "offline", "cases": "file", "file": file}).text
