import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from jevpardy.bank.audit.queue import audit_bank
from jevpardy.bank.feedback import report_clue, rule_on
from jevpardy.bank.models import Category, Clue, Finding
from jevpardy.bank.seeding import seed_clues
from judge.appeals import file_appeal, review
from judge.cases import Ruling
from judge.models import Verdict
from players.models import Player
from tests.jevpardy.bank.making import make_clue, make_column, play

CLUES, CATEGORIES, QUEUE = (f"/admin/bank/{name}/" for name in ("clue", "category", "finding"))
SHEET = b"category,clue,answer\nRivers,It waters Cairo,Nile\n"


def form_for(clue, alternatives=(), **changes):
    form = {"category": clue.category_id, "value": clue.value, "text": clue.text, "answer": clue.answer}
    form |= {
        "status": clue.status,
        "alternatives-TOTAL_FORMS": len(alternatives),
        "alternatives-INITIAL_FORMS": 0,
    }
    for number, (text, accepted) in enumerate(alternatives):
        form |= {f"alternatives-{number}-text": text, f"alternatives-{number}-accepted": accepted}
    return form | changes


def act(client, address, action, *rows, **extra):
    return client.post(
        address, {"action": action, "_selected_action": [row.pk for row in rows], **extra}, follow=True
    )


def listed(client, address):
    return list(client.get(address).context["cl"].result_list)


def upload(client, content, **extra):
    return client.post(f"{CLUES}import/", {"file": SimpleUploadedFile("a.csv", content), **extra}).text


def test_a_curator_sees_the_bank_and_appeals_and_nothing_else(curating):
    apps = curating.get("/admin/").context["app_list"]
    assert {model["object_name"] for app in apps for model in app["models"]} == {
        "Appeal",
        "Category",
        "Clue",
        "Finding",
    }
    assert curating.get("/admin/auth/group/").status_code == 403


@pytest.mark.parametrize(("is_staff", "refusal"), [(False, 302), (True, 403)])
def test_nobody_else_can_use_the_curators_tools(client, alice, is_staff, refusal):
    clue = make_clue()
    alice.is_staff = is_staff
    alice.save()
    client.force_login(alice)
    tools = ["import/", "import/progress/", "export/csv/", "try/", f"{clue.pk}/rule/", f"{clue.pk}/dismiss/"]
    for address in [*(CLUES + tool for tool in tools), f"{QUEUE}run/"]:
        assert client.post(address, {"accept": "x"}).status_code == refusal
    assert clue.accepted == ()


def test_a_clue_is_added_with_its_answers_and_audited_at_once(curating):
    form = form_for(
        make_clue(), [("Donau", True), ("Rhine", False)], text=" The Danube,\r\nsay ", answer="Danube"
    )
    assert "Gives its answer away" in curating.post(f"{CLUES}add/", form, follow=True).text
    clue = Clue.objects.get(answer="Danube")
    assert (clue.text, clue.accepted, clue.rejected) == ("The Danube, say", ("Donau",), ("Rhine",))


def test_the_answer_itself_cannot_be_rejected(curating):
    clue = make_clue(answer="the Danube")
    assert (
        "cannot be rejected"
        in curating.post(f"{CLUES}{clue.pk}/change/", form_for(clue, [("danube", False)])).text
    )


def test_a_response_is_tried_against_the_form_before_it_is_saved(curating):
    clue = make_clue(answer="Danube")

    def ruling(response, *alternatives):
        return (
            curating.post(f"{CLUES}try/", form_for(clue, alternatives, response=response))
            .context["ruling"]
            .correct
        )

    assert ruling("What is the Danube?")
    assert not ruling("Ister")
    assert ruling("Ister", ("Ister", True))
    assert not ruling("Danubee", ("Danubee", False))
    assert clue.accepted == ()


def test_a_clue_shows_its_results_and_a_wrong_response_is_accepted_in_one_click(curating, alice, roster):
    clue = make_clue(answer="Danube", value=100)
    for response in ["What is Donau?", "donau!", "What is Donau?", "Rhine"]:
        play(clue, alice.player, "wrong", response)
    for outcome in ["right"] * 6 + ["no_buzz"]:
        play(clue, alice.player, outcome)
    play(clue, Player.objects.get(slug="jev"), "right")
    page = curating.get(f"{CLUES}{clue.pk}/change/")
    assert page.context["wrong_responses"] == [("Donau", 3, ""), ("Rhine", 1, "")]
    assert page.context["results"].measured == 300
    for shown in (page.text, curating.get(CLUES).text):
        assert "6 of 10" in shown
        assert "1 of 1" in shown
    page = curating.post(f"{CLUES}{clue.pk}/rule/", {"accept": "Donau"}, follow=True)
    assert page.context["wrong_responses"][0].ruling == "accepted"
    assert clue.accepted == ("Donau",)


def test_a_once_wrong_response_that_became_the_answer_cannot_be_rejected(curating, alice):
    clue = make_clue(answer="the Rhine")
    play(clue, alice.player, "wrong", "What is Rhine?")
    page = curating.post(f"{CLUES}{clue.pk}/rule/", {"reject": "Rhine"}, follow=True)
    assert clue.rejected == ()
    assert "cannot be rejected" in page.text


@pytest.mark.parametrize(
    ("response", "ruled_right", "answer_now", "rulings"),
    [
        ("Donau", False, "the Danube", ["Donau"]),
        ("Donau", False, "the Rhine", []),
        ("What is the Danube?", True, "Danube", []),
    ],
)
def test_an_appeal_teaches_no_clue_another_answer_or_to_refuse_its_own(
    alice, admin_user, response, ruled_right, answer_now, rulings
):
    clue = make_clue(answer="Danube")
    verdict = Verdict.objects.record(clue.case(response), Ruling(ruled_right, 0.5, "So."), clue_id=clue.pk)
    clue.answer = answer_now
    clue.save()
    review(file_appeal(verdict, alice), admin_user, uphold=True)
    assert [*clue.accepted, *clue.rejected] == rulings


def test_deleting_a_category_clears_the_findings_of_its_twins(curating):
    first, twin = make_clue("Twins", "same"), make_clue("Twins", "same", category="Lakes")
    audit_bank()
    act(curating, CATEGORIES, "delete_selected", first.category, confirmed="yes")
    assert list(Clue.objects.all()) == [twin]
    assert not Finding.objects.exists()


def test_a_ruling_is_added_once_and_can_be_flipped(db):
    clue = make_clue()
    rule_on(clue.pk, "What is the Rhine?", True), rule_on(clue.pk, "rhine", True), rule_on(None, "gone", True)
    assert (clue.accepted, clue.rejected) == (("the Rhine",), ())
    rule_on(clue.pk, "I think it's the RHINE", False)
    assert (clue.accepted, clue.rejected) == ((), ("the Rhine",))


def test_editing_retiring_and_deleting_leave_a_past_game_alone(curating, alice):
    clue = make_clue("As played", "Danube")
    square = play(clue, alice.player, "right")
    report_clue(clue.pk, alice, "Dull")
    curating.post(
        f"{CLUES}{clue.pk}/change/", form_for(clue, text="Edited", answer="Rhine", status="retired")
    )
    assert Clue.objects.get().text == "Edited"
    curating.post(f"{CLUES}{clue.pk}/delete/", {"post": "yes"})
    square.refresh_from_db()
    assert (square.clue, square.text, square.answer, square.attempts.count()) == (
        None,
        "As played",
        "Danube",
        1,
    )


def test_clues_are_searched_filtered_and_changed_in_bulk(curating):
    draft, flagged = make_clue("It waters Cairo", status="draft"), make_clue("Seen here", category="Lakes")
    audit_bank()
    for query, found in {
        "q=cairo": draft,
        "q=lakes": flagged,
        "audit=flagged": flagged,
        "audit=clear&_facets=1": draft,
    }.items():
        assert listed(curating, f"{CLUES}?{query}") == [found]
    assert (
        "1 clue is now published"
        in act(curating, f"{CLUES}?status__exact=draft", "publish", draft, select_across=1).text
    )
    act(curating, CLUES, "retire", flagged)
    assert list(Clue.objects.playable()) == [draft]
    act(curating, CATEGORIES, "retire", draft.category)
    assert not Clue.objects.playable()


def test_a_selection_of_any_size_is_deleted_after_one_question(curating):
    seed_clues()
    kept = make_clue(status="draft")
    address = f"{CLUES}?status__exact=published"
    asked = act(curating, address, "delete_selected", Clue.objects.first(), select_across=1, index=0)
    assert f"Delete {Clue.objects.count() - 1:,} clues?" in asked.text
    curating.post(address, dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', asked.text)))
    assert list(Clue.objects.all()) == [kept]


@pytest.mark.parametrize("listed_at_most", [1, 150])
def test_clues_are_filtered_by_category_however_many_there_are(curating, monkeypatch, listed_at_most):
    monkeypatch.setattr("jevpardy.bank.admin.clues.CATEGORIES_LISTED", listed_at_most)
    lake, _ = make_clue(category="Lakes"), make_clue()
    assert listed(curating, f"{CLUES}?category={lake.category_id}") == [lake]


def test_categories_say_why_they_cannot_fill_a_column(curating):
    make_column("Full"), make_column("Samey", answer="Nile")
    gappy = make_column("Gappy")
    gappy[4].delete()
    Clue.objects.filter(pk=gappy[2].pk).update(status="draft")
    assert [category.name for category in listed(curating, f"{CATEGORIES}?fills=yes")] == ["Full"]
    page = curating.get(f"{CATEGORIES}?fills=no&_facets=1").text
    assert "No published clue at 300, 500. Drafts are waiting at 300." in page
    assert "would repeat an answer" in page


def test_a_category_name_is_taken_in_any_case(curating):
    make_clue(category="Rivers")
    assert "already" in curating.post(f"{CATEGORIES}add/", {"name": "RIVERS"}).text
    assert Category.objects.count() == 1


def test_the_queue_is_worked_by_mending_dismissing_and_retiring(curating):
    mend, fine, bad = (make_clue(f"{verb} here", status="draft") for verb in ("Seen", "Shown", "Heard"))
    assert "Open findings: 3" in curating.post(f"{QUEUE}run/", follow=True).text
    saved = curating.post(f"{CLUES}{mend.pk}/change/?from=queue", form_for(mend, text="Mended", _publish="1"))
    assert saved.url == QUEUE
    act(curating, QUEUE, "dismiss_and_publish", fine.findings.get())
    act(curating, QUEUE, "retire", bad.findings.get())
    assert listed(curating, QUEUE) == []
    assert set(Clue.objects.playable()) == {mend, fine}
    act(curating, f"{QUEUE}?state=dismissed", "reopen", fine.findings.get())
    assert [finding.clue for finding in listed(curating, QUEUE)] == [fine]
    curating.post(f"{CLUES}{fine.pk}/dismiss/", {"kind": "needs-media"})
    assert listed(curating, QUEUE) == []


def test_mending_one_twin_clears_the_others_finding(curating):
    first, _ = make_clue("Twins", "same"), make_clue("Twins", "same")
    audit_bank()
    curating.post(f"{CLUES}{first.pk}/change/", form_for(first, text="Single", answer="other"))
    assert not Finding.objects.exists()


def test_a_file_is_previewed_then_imported_then_downloaded(curating, bank):
    assert "Import these clues" in upload(curating, SHEET)
    assert "Row 3 has no answer" in upload(curating, SHEET + b"Rivers,Lost,\n", confirm="yes")
    assert bank() == []
    upload(curating, SHEET, confirm="yes")
    assert bank() == [("Rivers", "It waters Cairo", "Nile")]
    assert "already has everything" in upload(curating, curating.get(f"{CLUES}export/csv/").getvalue())
    assert (
        json.loads(act(curating, CLUES, "export_jsonl", make_clue("Chosen")).getvalue())["clue"] == "Chosen"
    )


def test_markup_stays_text_on_every_page(curating, alice):
    markup = "<img src=x>"
    sheet = f"category,clue,answer,accepted\n{markup},{markup} seen here,{markup},{markup}2\n".encode()
    pages = [upload(curating, sheet)]
    upload(curating, sheet, confirm="yes")
    clue = Clue.objects.get()
    play(clue, alice.player, "wrong", markup)
    report_clue(clue.pk, alice, markup)
    pages += [
        upload(curating, sheet.replace(b">2", b">3")),
        curating.post(f"{CLUES}try/", form_for(clue, response=markup)).text,
        curating.post(f"{CLUES}{clue.pk}/rule/", {"accept": markup}, follow=True).text,
        curating.post(f"{CLUES}{clue.pk}/change/", form_for(clue), follow=True).text,
        *(curating.get(page).text for page in (CATEGORIES, QUEUE, f"{CLUES}{clue.pk}/delete/", "/admin/")),
    ]
    for page in pages:
        assert markup not in page
        assert "&lt;img src=x&gt;" in page


def test_deleting_a_category_says_how_many_clues_go_with_it(curating):
    page = f"{CATEGORIES}{make_column('Rivers')[0].category_id}/delete/"
    assert "Clues: 5" in curating.get(page).text
    curating.post(page, {"post": "yes"})
    assert not Clue.objects.exists()
