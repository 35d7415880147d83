import io
import json
import lzma
from dataclasses import asdict

import pytest
from django.core.management import CommandError, call_command

from judge.casefiles import BUILT_IN
from judge.scorer import load, shipped
from tests.judge.conftest import UNCERTAIN, Sure

OSLO = {"id": "one", "category": "", "clue": "Norway's capital", "answers": ["Oslo"], "response": "Oslo"}


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def test_judge_prints_one_verdict_a_line_in_order(site, write_cases):
    responses = ["What is Oslo?", "", "x" * 10_000, "🇳🇴", "Осло"]
    path = write_cases(*({**OSLO, "id": index, "response": text} for index, text in enumerate(responses)), "")
    verdicts = list(map(json.loads, site.run("judge", path).stdout.splitlines()))
    assert [(one["id"], one["correct"]) for one in verdicts] == list(
        enumerate([True, False, False, False, True])
    )
    assert all(one["reason"] and 0 <= one["probability"] <= 1 for one in verdicts)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("{", "line 2: Invalid JSON"),
        ("[]", "line 2: Input should be an object"),
        ({**OSLO, "answers": []}, "line 2: answers"),
        ({**OSLO, "answers": "Oslo"}, "line 2: answers"),
        ({"answers": ["Oslo"]}, "line 2: response: Field required"),
    ],
)
def test_a_bad_line_is_named(db, write_cases, line, problem):
    with pytest.raises(CommandError, match=problem):
        run("judge", write_cases(OSLO, line))


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["--judge", "nobody"], "No judge is called"),
        (["--judge", "local-llm"], "only hosted models"),
        (["--judge", "article"], "TYPESAFE_API_KEY"),
        (["--budget", "nan"], "--budget"),
    ],
)
def test_a_bad_option_is_explained(roster, write_cases, options, problem):
    with pytest.raises(CommandError, match=problem):
        run("judge", write_cases(OSLO), *options)


def test_a_missing_file_is_named(db):
    with pytest.raises(CommandError, match="nowhere: No such file"):
        run("judge", "nowhere")


@pytest.mark.django_db(transaction=True)
def test_with_a_key_only_uncertain_cases_are_sent(roster, fake, write_cases):
    fake.brain = Sure(0.9)
    path = write_cases(OSLO, asdict(UNCERTAIN))
    deciders = [json.loads(line)["decided_by"] for line in run("judge", path).splitlines()]
    assert (deciders, len(fake.requests)) == (["rules", "jev"], 1)
    run("judge", path, "--judge", "offline")
    run("judge", path, "--budget", 0)
    assert len(fake.requests) == 1


def test_refitting_writes_weights_for_the_features_in_use(db, tmp_path):
    output = tmp_path / "weights.json"
    fuller = tmp_path / "more.jsonl"
    rows = [{**OSLO, "clue": str(n), "response": f"Oslo in {n}00", "correct": True} for n in range(30)]
    fuller.write_text("\n".join(map(json.dumps, rows)))
    assert "more.jsonl" in run("fit_judge", fuller, "--output", output)
    for shape, refitted in load(output).items():
        # A feature gets a weight only from cases that have it, and a few are found only in the public sets.
        ours, theirs = refitted.weights.keys(), shipped()[shape].weights.keys()
        assert len(ours & theirs) > 0.85 * len(ours | theirs)


def test_refitting_on_too_little_writes_nothing(db, tmp_path, monkeypatch):
    monkeypatch.setattr("judge.management.commands.fit_judge.BUILT_IN", BUILT_IN / "game-1.jsonl")
    with pytest.raises(CommandError, match="Too few cases"):
        run("fit_judge", BUILT_IN / "game-2.jsonl", "--output", tmp_path / "weights.json")
    assert not list(tmp_path.iterdir())


def test_the_lexicon_is_built_from_wordnets_files(tmp_path):
    files = {
        "data.noun": "  1 A licence\n"
        "01 18 n 01 poet 0 000 | writes verse\n"
        "02 18 n 02 Keats 0 John_Keats 0 001 @i 01 n 0000 | English poet (1795-1821)\n",
        "index.noun": "poet n 1 0 1 0 01\njohn_keats n 1 1 @ 1 0 02\n",
        "data.adj": "03 01 a 01 poetic 0 001 \\ 01 n 0101 | of poets\n",
        "data.verb": "",
        "data.adv": "",
        "noun.exc": "geese goose\n",
        "verb.exc": "wrote write\n",
        "cntlist.rev": "poet%1:18:00:: 1 9\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    run("build_lexicon", tmp_path, "--output", tmp_path / "table")
    table = json.loads(lzma.decompress((tmp_path / "table").read_bytes()))
    assert (
        table["senses"][int(table["index"]["john keats"])]
        == "18|keats,john keats||0||English,1795|1795 1821 english poet"
    )
    (tmp_path / "data.verb").write_text("nonsense\n")
    with pytest.raises(CommandError, match="not in WordNet"):
        run("build_lexicon", tmp_path, "--output", tmp_path / "table")
    assert (table["parts"], table["infinitives"]) == ({"keats": "name", "poetic": "adj"}, {"wrote": "write"})
    assert (table["roots"]["poetic"], table["singulars"]) == ("poet", {"geese": "goose"})
