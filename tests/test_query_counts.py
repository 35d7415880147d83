"""The speed sweep leaves no page out, and none asks the database more as the site grows."""

from collections import defaultdict
from urllib.parse import urlsplit

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from live.setup import seeding
from tests.access.table import PAGES
from tests.benchmarks.generator import add_up, generate
from tests.benchmarks.sweep.addresses import FORMS, Browser, exports, pages

# A few depend on what is shown, such as your own rank when it is not on the page. None depends on how much.
MOST_QUERIES = 20
MOST_QUERIES_OF_A_FORM = 50
SLACK = 3


def route_of(address):
    return resolve(urlsplit(address.format_map(defaultdict(lambda: 1))).path).route


def test_the_sweep_has_every_page_admin_list_and_export():
    """Another test holds the access table to the site's addresses, the admin's among them."""
    answering = {route_of(address) for address, may in PAGES.items() if may.get}
    swept = {route_of(address) for _, address in (*pages(), *exports(), *FORMS)}
    # The admin redirects those that end with an id to the row's form.
    assert {route for route in answering - swept if not route.endswith("<path:object_id>/")} == set()


def queries_with(games):
    counts = {}
    with transaction.atomic():
        generate(games)
        add_up()
        browser = Browser()
        for page in (*pages(), *FORMS):
            with CaptureQueriesContext(connection) as queries:
                browser.fetch(*page).getvalue()
            counts[page] = len(queries)
        transaction.set_rollback(True)
    return counts


def test_every_page_takes_a_constant_number_of_queries(db):
    seeding.send(None)
    few, many = queries_with(40), queries_with(240)
    assert {page: (few[page], count) for page, count in many.items() if count > few[page] + SLACK} == {}
    most = defaultdict(lambda: MOST_QUERIES, dict.fromkeys(FORMS, MOST_QUERIES_OF_A_FORM))
    assert {page: count for page, count in many.items() if count > most[page]} == {}
