"""No page asks the database more as the site grows."""

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from live.setup import seeding
from tests.benchmarks.generator import add_up, generate
from tests.benchmarks.sweep.addresses import Browser, pages

# A few depend on what is shown, such as your own rank when it is not on the page. None depends on how much.
MOST_QUERIES = 20
SLACK = 3


def queries_with(games):
    counts = {}
    with transaction.atomic():
        generate(games)
        add_up()
        browser = Browser()
        for page in pages():
            with CaptureQueriesContext(connection) as queries:
                browser.fetch(*page).getvalue()
            counts[page] = len(queries)
        transaction.set_rollback(True)
    return counts


def test_every_page_takes_a_constant_number_of_queries(db):
    seeding.send(None)
    few, many = queries_with(40), queries_with(240)
    assert {page: (few[page], count) for page, count in many.items() if count > few[page] + SLACK} == {}
    assert {page: count for page, count in many.items() if count > MOST_QUERIES} == {}
