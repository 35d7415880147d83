from dataclasses import replace

import pytest
from django.urls import reverse

from jevpardy.bank.seeding import seed_curators
from judge import offline
from judge.appeals import file_appeal, review
from judge.cases import Case
from judge.models import Appeal, Configuration, Verdict
from judge.signals import appeal_upheld
from players.models import Player

CASE = Case("CAPITALS", "Norway's capital", ("Oslo",), "<b>Tigerstaden</b>")
QUEUE = reverse("admin:judge_appeal_changelist")


def page_of(appeal):
    return reverse("admin:judge_appeal_change", args=[appeal.pk])


@pytest.fixture
def appeal(alice):
    return file_appeal(Verdict.objects.record(CASE, offline.rule(CASE)), alice)


@pytest.fixture
def desk(client, curator):
    seed_curators()
    client.force_login(curator)
    return client


@pytest.fixture
def upheld():
    """The rulings that listeners were told of."""
    heard = []

    def listen(verdict, **_):
        heard.append(verdict.correct)

    appeal_upheld.connect(listen)
    yield heard
    appeal_upheld.disconnect(listen)


def test_a_verdict_keeps_the_case_as_it_was_judged(appeal):
    verdict = Verdict.objects.get()
    assert (verdict.case, verdict.explanation) == (CASE, offline.rule(CASE).reason)


def test_a_long_response_is_stored_cut_short(db):
    case = replace(CASE, response="x" * 10_000)
    Verdict.objects.record(case, offline.rule(case))
    assert 0 < len(Verdict.objects.get().response) < 10_000


def test_a_verdict_is_appealed_once(appeal, bob):
    assert file_appeal(appeal.verdict, bob) == appeal


def test_the_queue_shows_responses_as_text(desk, appeal):
    for url in (QUEUE, page_of(appeal)):
        assert "&lt;b&gt;Tigerstaden" in desk.get(url).text


def test_upholding_flips_the_verdict_once_and_keeps_an_example(desk, appeal, upheld):
    for _ in range(2):
        desk.post(page_of(appeal), {"_uphold": "1"})
    verdict = Verdict.objects.get()
    assert (verdict.correct, verdict.explanation, upheld) == (True, "Accepted on appeal.", [True])
    assert [(example.case, example.correct) for example in Appeal.objects.examples()] == [(CASE, True)]


def test_denying_keeps_the_verdict_and_an_example(desk, appeal, upheld):
    assert not Appeal.objects.examples()
    desk.post(QUEUE, {"action": "deny", "_selected_action": appeal.pk})
    assert ([example.correct for example in Appeal.objects.examples()], upheld) == ([False], [])


def test_a_decision_leads_to_the_next_appeal(desk, appeal, bob):
    following = file_appeal(Verdict.objects.record(CASE, offline.rule(CASE)), bob)
    assert desk.post(page_of(appeal), {"_deny": "1"}).url == page_of(following)
    assert desk.post(page_of(following), {"_deny": "1"}).url == QUEUE


def test_a_curator_cannot_uphold_their_own_appeal(desk, curator):
    own = file_appeal(Verdict.objects.record(CASE, offline.rule(CASE)), curator)
    assert "someone else must review it" in desk.post(page_of(own), {"_uphold": "1"}, follow=True).text
    assert not Verdict.objects.get().correct


def test_if_a_score_cannot_be_corrected_nothing_changes(appeal, curator):
    def fail(**_):
        raise RuntimeError("no")

    appeal_upheld.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            review(appeal, curator, uphold=True)
    finally:
        appeal_upheld.disconnect(fail)
    assert not Appeal.objects.open().get().verdict.correct


def test_players_cannot_review(client, appeal, bob):
    client.force_login(bob)
    client.post(page_of(appeal), {"_uphold": "1"})
    assert Appeal.objects.open().exists()


def test_only_an_admin_configures_the_judge_and_only_with_a_hosted_model(desk, admin_client, roster):
    start = reverse("admin:judge_configuration_changelist")
    assert desk.get(start, follow=True).status_code == 403
    page = admin_client.get(start).url
    fields = {"mode": "assisted", "unsure_from": 0, "unsure_to": 1, "threshold": 0.5, "patience": 2}
    for slug, saved in (("local-llm", None), ("jev", "jev")):
        admin_client.post(page, {**fields, "assistant": Player.objects.get(slug=slug).pk})
        assert getattr(Configuration.load().assistant, "slug", None) == saved


def test_an_admin_can_read_the_verdicts(admin_client, appeal):
    assert "Tigerstaden" in admin_client.get(reverse("admin:judge_verdict_changelist")).text
