"""What an import does to a bank, and what survives an export."""

import csv
import io
import json

import pytest
from django.core.management import CommandError
from django.db import IntegrityError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jevpardy.bank.entries import VALUES, tidy
from jevpardy.bank.exporting import FIELDS
from jevpardy.bank.feedback import rule_on
from jevpardy.bank.models import Category, Clue
from jevpardy.bank.seeding import seed_clues
from tests.jevpardy.bank.making import make_clue

HEADER = "category,value,clue,answer,accepted\n"
NILE = "Rivers,100,It waters Cairo,Nile,\n"
SEINE = "Rivers,200,It waters Paris,Seine,Sequana | la Seine\n"


def test_a_dry_run_lists_what_would_happen_and_changes_nothing(load, bank):
    load(HEADER + NILE + SEINE)
    before = bank(*FIELDS)
    new = "Rivers,300,The one seen here,Volga,\n"
    assert load(HEADER + NILE + SEINE.replace("200", "400") + new + new, "--dry-run").splitlines() == [
        "add    Row 4: Rivers, 300: The one seen here = Volga",
        'change Row 3: value "200" becomes "400"',
        "skip   Row 5: It repeats row 4.",
        "skip   Row 2: It is in the bank already.",
        'flag   Row 4: It says "seen here", but players get only its text.',
        "Dry run, nothing saved (sheet): 1 added (1 as drafts), 1 changed, 2 skipped.",
    ]
    assert bank(*FIELDS) == before


def test_flagged_clues_arrive_as_drafts_whatever_a_sheet_says(load, bank):
    make_clue("It waters Cairo", "the Nile", "Egypt")
    load(
        "category,clue,answer,status\nRivers,It waters Cairo,Nile,published\nRivers,It waters Paris,Seine,\n"
    )
    assert bank("status") == [("published",), ("draft",), ("published",)]
    assert Clue.objects.get(status="draft").findings.get().detail == 'The same clue is in "Egypt".'


def test_a_sheet_mends_an_answer_and_keeps_what_curators_added(load, bank):
    load(HEADER + NILE)
    rule_on(Clue.objects.get().pk, "Iteru", accepted=True)
    mended = HEADER + "RIVERS,,It waters Cairo,the River Nile,Nil\n"
    assert "1 changed" in load(mended)
    assert "0 added (0 as drafts), 0 changed" in load(mended)
    assert bank("category", "value", "answer", "accepted") == [
        ("Rivers", 100, "the River Nile", ["Iteru", "Nil"])
    ]


def test_importing_again_undoes_no_edit_and_revives_no_retired_clue(load, bank):
    load(HEADER + NILE + SEINE)
    Clue.objects.filter(answer="Nile").update(text="It waters Luxor")
    Clue.objects.filter(answer="Seine").update(status="retired")
    before = bank(*FIELDS)
    assert "edited since" in load(HEADER + NILE + SEINE)
    assert bank(*FIELDS) == before


def test_a_sheet_overturns_no_ruling_except_against_its_new_answer(load, bank):
    load(HEADER + SEINE)
    for response in ("Sequana", "the Marne"):
        rule_on(Clue.objects.get().pk, response, accepted=False)
    assert "0 changed" in load(HEADER + SEINE)
    load(HEADER + "Rivers,200,It waters Paris,Marne,\n")
    assert bank("answer", "rejected") == [("Marne", ["Sequana"])]


def test_a_sheet_overturns_no_ruling_by_spelling_it_another_way(load, bank):
    header = "category,clue,answer,accepted,rejected\n"
    load(header + "Rivers,It waters Vienna,Danube,Donau,the Rhine\n")
    assert "0 changed" in load(header + "Rivers,It waters Vienna,Danube,RHINE,donau\n")
    assert bank("accepted", "rejected") == [(["Donau"], ["the Rhine"])]


def test_an_edited_export_cannot_leave_its_answer_rejected(run, load):
    load("category,clue,answer,rejected\nRivers,It waters Basel,Danube,the Rhine\n")
    with pytest.raises(CommandError, match='Row 2: "the Rhine" is both accepted and rejected'):
        load(run("export_clues", "--format", "csv").replace("Danube", "Rhine"))


def test_one_wording_with_two_answers_is_two_clues_and_stays_so(load, bank):
    both = HEADER + NILE + NILE.replace("Nile", "rain")
    load(both), load(both)
    assert bank("answer", "status") == [("Nile", "published"), ("rain", "draft")]


def test_row_numbers_called_key_replace_nothing(load, bank):
    load("key,category,clue,answer\n1,Rivers,It waters Cairo,Nile\n")
    load("key,category,clue,answer\n1,Rivers,It waters Paris,Seine\n")
    assert bank("answer") == [("Nile",), ("Seine",)]


def test_an_edited_export_rewrites_its_clues(run, load, bank):
    load(HEADER + SEINE)
    exported = run("export_clues", "--format", "csv")
    load(exported.replace("Paris", "Rouen").replace("Sequana | ", "").replace("published", "retired"))
    assert bank("clue", "accepted", "status") == [("It waters Rouen", ["la Seine"], "retired")]
    with pytest.raises(CommandError, match=r"Row 3 has the same key, .* as row 2"):
        load(exported + exported.splitlines()[1].replace("Paris", "Troyes"))


def test_a_failure_while_saving_leaves_the_bank_as_it_was(load, bank, monkeypatch):
    def fail_at_the_end(flags):
        assert Clue.objects.count() == 2
        raise IntegrityError

    monkeypatch.setattr("jevpardy.bank.importing.saving.record", fail_at_the_end)
    with pytest.raises(CommandError, match="Nothing was imported"):
        load(HEADER + NILE + SEINE.replace("It waters", "Seen here in"))
    assert bank() == []
    assert not Category.objects.exists()


@pytest.mark.parametrize("file_format", ["jsonl", "csv"])
def test_the_starter_bank_survives_export_and_import(file_format, run, load, bank):
    seed_clues()
    make_clue("The flag shown here", status="published")
    make_clue("Twins", "same", status="retired"), make_clue("Twins", "same", status="draft")
    before, exported = bank(*FIELDS), run("export_clues", "--format", file_format)
    assert "0 added (0 as drafts), 0 changed" in load(exported)
    Category.objects.all().delete()
    load(exported)
    assert bank(*FIELDS) == before


texts = (st.text("=+-@'\"|;,\\[]<>&# a0é", max_size=6) | st.text(max_size=6)).map(tidy).filter(bool)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts, texts, st.lists(texts, min_size=1, max_size=5, unique=True), st.sampled_from(VALUES))
def test_any_text_comes_back_unchanged_and_is_never_a_formula(
    run, load, bank, category, text, answers, value
):
    Category.objects.all().delete()
    clue = make_clue(text, answers[0], category, value)
    for number, other in enumerate(answers[1:]):
        clue.alternatives.create(text=other, accepted=number < 2)
    before = bank(*FIELDS)
    as_csv, as_jsonl = run("export_clues", "--format", "csv"), run("export_clues")
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(as_csv)) for cell in row)
    for exported in (as_csv, as_jsonl):
        Category.objects.all().delete()
        load(exported)
        assert bank(*FIELDS) == before


def test_the_commands_speak_utf8_in_any_locale_and_fail_in_one_line(site, tmp_path):
    site.env.update(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    (tmp_path / "a.csv").write_text(HEADER + "Puddings,100,Seen here: a crème,brûlée,\n", "cp1252")
    site.run("import_clues", tmp_path / "a.csv", "--dry-run")
    site.run("import_clues", tmp_path / "a.csv")
    assert json.loads(site.run("export_clues").stdout.splitlines()[-1])["answer"] == "brûlée"
    failed = site.run("import_clues", tmp_path, check=False)
    assert (failed.returncode, failed.stdout, len(failed.stderr.splitlines())) == (1, "", 1)
