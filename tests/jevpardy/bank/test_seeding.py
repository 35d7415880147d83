import json
from collections import Counter

import pytest

from jevpardy.bank import seeding
from jevpardy.bank.entries import VALUES, tidy
from jevpardy.bank.feedback import rule_on
from jevpardy.bank.models import Category, Clue
from judge.offline import rule

pytestmark = pytest.mark.django_db


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Starts the site with a starter bank of these keys and clues."""
    monkeypatch.setattr(seeding, "STARTER", tmp_path)

    def ship(**texts):
        lines = (
            json.dumps({"key": key, "category": "Rivers", "value": 100, "clue": text, "answer": key})
            for key, text in texts.items()
        )
        (tmp_path / "clues.jsonl").write_text("\n".join(lines))
        seeding.seed_clues()
        return dict(Clue.objects.playable().values_list("key", "text"))

    return ship


def test_the_starter_bank_is_large_full_and_clean(run):
    seeding.seed_clues()
    slots = Counter(Clue.objects.playable().values_list("category", "value"))
    assert Category.objects.count() >= 80
    assert len(slots) == Category.objects.count() * len(VALUES)
    assert min(slots.values()) >= 3
    assert all(tidy(clue.text) == clue.text for clue in Clue.objects.all())
    assert run("audit_clues") == "Open findings: 0.\n"


def test_the_judge_agrees_with_every_starter_clues_own_lists():
    seeding.seed_clues()
    for clue in Clue.objects.complete():
        for response in (clue.answer, *clue.accepted, *clue.rejected):
            assert rule(clue.case(response)).correct == (response not in clue.rejected), clue.key


def test_an_upgrade_adds_new_clues_and_mends_untouched_ones(ship):
    ship(nile="Teh longest")
    pk = Clue.objects.get().pk
    assert ship(nile="The longest", congo="The deepest") == {"nile": "The longest", "congo": "The deepest"}
    assert Clue.objects.get(key="nile").pk == pk


def test_no_upgrade_undoes_a_curators_work(ship):
    keys = ["edited", "ruled", "retired", "deleted"]
    ship(**dict.fromkeys(keys, "First"))
    Clue.objects.filter(key="edited").update(text="Mine")
    rule_on(Clue.objects.get(key="ruled").pk, "also this", accepted=True)
    Clue.objects.filter(key="retired").update(status="retired")
    Clue.objects.filter(key="deleted").delete()
    for wording in ("First", "Second", "Third"):
        assert ship(**dict.fromkeys(keys, wording)) == {"edited": "Mine", "ruled": "First"}
    assert Clue.objects.get(key="ruled").accepted == ("also this",)


def test_a_withdrawn_clue_is_retired_once(ship):
    ship(nile="Longest", congo="Deepest")
    assert ship(nile="Longest") == {"nile": "Longest"}
    Clue.objects.update(status="published")
    assert "congo" in ship(nile="The longest")


def test_starting_with_nothing_new_is_one_query(ship, django_assert_num_queries):
    ship(nile="Longest")
    with django_assert_num_queries(1):
        seeding.seed_clues()
