"""What SQLite stores, Postgres must not refuse."""

from judge.cases import Case, Ruling
from judge.models import Verdict


def test_a_nul_from_a_model_or_a_person_breaks_no_write_and_no_search(db):
    case = Case("Signs", "a\0b", ("a\0b", r"\u0000"), "A response.")
    Verdict.objects.record(case, Ruling(correct=True, probability=1, reason="The same."), clue_id=None)
    stored = Verdict.objects.get(clue="a\0b")
    assert stored.clue in ("a\0b", "a\ufffdb")
    assert stored.answers == [stored.clue, r"\u0000"]
