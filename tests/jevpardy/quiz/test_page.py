import asyncio

import pytest

from jevpardy.bank.models import Category, Clue
from jevpardy.quiz.models import Comparison, Result
from live.db import in_db
from live.models import Job
from live.runner import Runner
from tests.fakes.brains import Knowing

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("roster")]

ANSWERS = {"The capital of Peru": "Lima", "The <b>red</b> planet": "Mars"}
FORM = {"contestants": ["gpt-5.4-nano", "jev:words"], "count": 10, "up_to": 500, "budget_usd": 1}


@pytest.fixture
def staff(client, operator, fake):
    fake.brain = Knowing(ANSWERS)
    category = Category.objects.create(name="Things")
    for text, answer in ANSWERS.items():
        Clue.objects.create(category=category, value=200, text=text, answer=answer)
    client.force_login(operator)
    return client


def run_jobs():
    async def run():
        runner = asyncio.create_task(Runner().run())
        for _ in range(3000):
            if not await in_db(Job.objects.active().exists):
                break
            await asyncio.sleep(0.02)
        runner.cancel()
        await asyncio.wait([runner])

    asyncio.run(run())


def test_a_comparison_runs_as_a_job_and_shows_every_response_as_text(staff):
    url = staff.post("/quiz/", FORM).url
    assert "0 of 4 responses are in" in staff.get(url).text
    run_jobs()
    page = staff.get(url).text
    assert page.count(">2 of 2<") == 2
    assert "✓ what is mars" in page
    assert "The &lt;b&gt;red" in page
    assert "hx-trigger" not in page
    assert url in staff.get("/quiz/").text


def test_after_a_restart_it_asks_only_what_is_left(staff, fake):
    staff.post("/quiz/", FORM | {"contestants": ["gpt-5.4-nano"]})
    run_jobs()
    Result.objects.filter(number=1).delete()
    Job.objects.update(state=Job.State.ACTIVE, lease_until=Comparison.objects.get().created_at)
    run_jobs()
    assert (Result.objects.count(), len(fake.requests)) == (2, 3)


def test_one_contestants_failure_is_shown_and_the_others_go_on(staff, fake):
    fake.always("bad_key", "gpt-5.4-nano")
    url = staff.post("/quiz/", FORM).url
    run_jobs()
    page = staff.get(url).text
    assert "GPT-5.4 nano stopped early" in page
    assert page.count(">2 of 2<") == 1


def test_stopping_ends_the_spending(staff, fake):
    url = staff.post("/quiz/", FORM).url
    assert "It ended with 0 of 4" in staff.post(f"{url}stop/", follow=True).text
    run_jobs()
    assert not fake.requests


@pytest.mark.parametrize(
    "mistake", [{"contestants": ["greedy"]}, {"count": 301}, {"budget_usd": "nan"}, {"up_to": 100}]
)
def test_a_bad_form_starts_nothing(staff, mistake):
    assert staff.post("/quiz/", FORM | mistake).context["form"].errors
    assert not Comparison.objects.exists()


def test_a_curator_does_not_get_in(staff, curator):
    url = staff.post("/quiz/", FORM).url
    staff.force_login(curator)
    for response in (staff.get(url), staff.post("/quiz/", FORM), staff.post(f"{url}stop/")):
        assert response.status_code == 403
    assert [comparison.finished for comparison in Comparison.objects.all()] == [False]
