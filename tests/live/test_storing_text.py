"""What SQLite stores, Postgres must not refuse."""

from judge.cases import Case, Ruling
from judge.models import Verdict


def test_a_nul_from_a_model_or_a_person_breaks_no_write_and_no_search(db):
    case = Case("Signs", "A clue.", ("a\0b", r"\u0000"), "a\0b")
    Verdict.objects.record(case, Ruling(correct=True, probability=1, reason="The same."), clue_id=None)
    stored = Verdict.objects.get(response="a\0b")
    assert stored.response in ("a\0b", "a\ufffdb")
    assert stored.answers == [stored.response, r"\u0000"]
