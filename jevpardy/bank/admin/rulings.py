"""The panels beside a clue's form: try a response, rule on one, dismiss a finding."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from jevpardy.bank.admin.common import log_change
from jevpardy.bank.admin.forms import CANNOT_REJECT
from jevpardy.bank.entries import MAX_ANSWER, MAX_CLUE, tidy
from jevpardy.bank.feedback import rule_on
from jevpardy.bank.models import Category, Clue
from judge import offline
from judge.cases import Case

may_change = permission_required("bank.change_clue", raise_exception=True)


@require_POST
@may_change
def try_response(request: HttpRequest) -> HttpResponse:
    case = _case_in(request.POST)
    ruling = offline.rule(case) if case.answers[0] else None
    return render(request, "admin/bank/clue/_ruling.html", {"ruling": ruling, "response": case.response})


def _case_in(form: QueryDict) -> Case:
    """The clue as it stands in its form, saved or not."""

    def typed(name: str, length: int = MAX_ANSWER) -> str:
        return tidy(form.get(name, "")[:length])

    rows = [
        name.removesuffix("text")
        for name in form
        if name.startswith("alternatives-") and name.endswith("-text")
    ]
    rulings = [(typed(f"{row}text"), typed(f"{row}accepted")) for row in rows if f"{row}DELETE" not in form]
    category_id = typed("category", 18)
    category = Category.objects.filter(pk=category_id).first() if category_id.isdecimal() else None
    return Case(
        category=str(category or ""),
        clue=typed("text", MAX_CLUE),
        answers=(typed("answer"), *(text for text, accepted in rulings if text and accepted == "True")),
        response=typed("response"),
        rejected=tuple(text for text, accepted in rulings if text and accepted == "False"),
    )


@require_POST
@may_change
def rule(request: HttpRequest, pk: int) -> HttpResponse:
    clue = get_object_or_404(Clue, pk=pk)
    accepted = "accept" in request.POST
    response = tidy(request.POST.get("accept" if accepted else "reject", ""))
    if rule_on(clue.pk, response, accepted):
        done = f'{"Accepted" if accepted else "Rejected"} "{response}"'
        log_change(request, Clue.objects.filter(pk=pk), f"{done}.")
        messages.success(request, f"{done}, from the next game on.")
    elif response:
        messages.error(request, CANNOT_REJECT.format(response))
    return _back_to(clue, request)


@require_POST
@permission_required("bank.change_finding", raise_exception=True)
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    clue = get_object_or_404(Clue, pk=pk)
    if clue.findings.filter(kind=request.POST.get("kind", "")).update(dismissed=True):
        messages.success(request, "The finding was dismissed.")
    return _back_to(clue, request)


def _back_to(clue: Clue, request: HttpRequest) -> HttpResponse:
    return redirect(reverse("admin:bank_clue_change", args=[clue.pk], query=request.GET))
