import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from jevpardy.bank.seeding import seed_clues
from players import gateway
from players.intervals import wilson
from players.models import Call
from tests.fakes.brains import Knowing

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("roster")]

CLUES = [
    {"category": "Cities", "clue": "The capital of Peru", "answer": "Lima"},
    {"category": "Years", "clue": "The year of the Great Fire of London", "answer": 1666},
    {"category": "Secrets", "clue": "Nobody knows this word", "answer": "xyzzyquux"},
]


@pytest.fixture
def paper(tmp_path, fake):
    fake.brain = Knowing({clue["clue"]: str(clue["answer"]) for clue in CLUES[:2]})
    (tmp_path / "clues.jsonl").write_text("\ufeff" + "\n\n".join(map(json.dumps, CLUES)), "utf-8")
    return tmp_path / "clues.jsonl"


def quiz(*arguments, out=None):
    out = out or StringIO()
    call_command("quiz", *map(str, arguments), stdout=out)
    return json.loads(out.getvalue()) if "--json" in arguments else out.getvalue()


def test_json_has_every_response_in_order_and_no_request_holds_an_answer(paper, fake):
    report = quiz("jev", "--clues", paper, "--json")
    assert [(clue["response"], clue["correct"]) for clue in report["clues"]] == [
        ("what is lima", True),
        ("what is 1666", True),
        ("what is no idea", False),
    ]
    assert sum(clue["requests"] for clue in report["clues"]) == len(fake.requests) == Call.objects.count()
    assert all(clue["seconds"] > 0 for clue in report["clues"])
    assert (report["decoder"], report["right"], report["models"]) == ("lookahead", 2, ["jev-1.14.0"])
    assert not any("xyzzy" in json.dumps(seen.body) for seen in fake.requests)


def test_contestants_and_decoders_are_compared_on_the_same_clues(paper):
    table = quiz("gpt-5.4-nano", "jev", "--decoder", "classic", "--decoder", "words", "--clues", paper)
    assert [line.split()[:4] for line in table.splitlines()[1:4]] == [
        ["gpt-5.4-nano", "2", "of", "3"],
        ["jev:classic", "1", "of", "3"],
        ["jev:words", "2", "of", "3"],
    ]


def test_a_seed_fixes_the_sample_of_the_bank(fake):
    seed_clues()

    def sample(seed):
        report = quiz("gpt-5.4-nano", "--limit", 3, "--values", 100, "--seed", seed, "--json")
        return [clue["clue"] for clue in report["clues"]]

    assert sample(1) == sample(1) != sample(2)


def test_an_outage_is_not_a_wrong_answer(paper, fake, monkeypatch):
    monkeypatch.setattr(gateway, "RETRIES", 0)
    fake.script("overloaded")
    report = quiz("gpt-5.4-nano", "--clues", paper, "--limit", 2, "--json")
    assert (report["answered"], report["failed"], report["accuracy"]) == (1, 1, 1)


def test_it_stops_at_its_budget_and_still_prints_what_it_has(paper, fake):
    with pytest.raises(CommandError, match=r"budget \(\$0\) is used up"):
        quiz("jev", "--clues", paper, "--budget", 0, "--json", out=(out := StringIO()))
    assert json.loads(out.getvalue())["clues"] == []
    assert not fake.requests


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "it has no clues"),
        (b'{"clue": "a", "answer": "b"}\nnot json', "line 2: Invalid JSON"),
        (b'{"clue": "a"}', "line 1: answer: Field required"),
        (b"[]", "line 1: Input should be an object"),
        (json.dumps({"clue": "a" * 1001, "answer": "b"}).encode(), "line 1: clue: .* at most 1000"),
        (b"\xff\xfe\x00", "not UTF-8"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_asked(paper, fake, content, message):
    paper.write_bytes(content)
    with pytest.raises(CommandError, match=message):
        quiz("jev", "--clues", paper)
    assert not fake.requests


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nobody"], "no trivia contestant called 'nobody'. Ready to play: local-llm, local-speller"),
        (["greedy"], "no trivia contestant called 'greedy'"),
        (["jev"], "needs TYPESAFE_API_KEY"),
        (["local-llm", "--decoder", "words"], "writes its response whole"),
        (["local-llm", "--clues", "absent.jsonl"], "Cannot read absent.jsonl"),
        (["local-llm", "--limit", "0"], "1 or more"),
        (["local-llm", "--budget", "nan"], "number of dollars"),
        (["local-llm"], "no such published clues"),
    ],
)
def test_a_mistake_gets_one_clear_line(arguments, message):
    with pytest.raises(CommandError, match=message):
        quiz(*arguments)


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(0, 0) == pytest.approx((0, 1))
