"""Pages and exports, through all of Django's middleware, the two sites taking turns."""

import statistics
import tracemalloc

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.benchmarks.sweep import addresses

RUNS = 7
MOST_MS, MOST_RATIO = 100, 2
# An export's memory is traced over this much of it, as tracing is slow.
TRACED_BYTES = 4_000_000


def pages(sites, wanted):
    browsers = _browsers(sites)
    print(f"{'Milliseconds of CPU':84}{'small':>7}{'large':>7}{'ratio':>6}  queries")
    for viewer, address in filter(lambda page: wanted(page[1]), [*addresses.pages(), *addresses.FORMS]):
        times, queries = {site: [] for site in sites}, []
        for site in sites:
            site.connect()
            browsers[site].fetch(viewer, address).getvalue()
        for site in sites * RUNS:
            site.connect()
            began = site.clock()
            browsers[site].fetch(viewer, address).getvalue()
            times[site].append(1000 * (site.clock() - began))
        for site in sites:
            site.connect()
            with CaptureQueriesContext(connection) as captured:
                browsers[site].fetch(viewer, address).getvalue()
            queries.append(len(captured))
        small, large = map(statistics.median, times.values())
        missed = "  MISS" if large >= MOST_MS or large > MOST_RATIO * small else ""
        scans = "".join(f"  SCANS {table}" for table in sites[-1].scans(captured.captured_queries))
        figures = f"{small:7.1f}{large:7.1f}{large / small:6.1f}{queries[0]:5}{queries[1]:4}"
        print(f"{viewer:9}{address:75}{figures}{missed}{scans}", flush=True)


def exports(sites, wanted):
    browsers = _browsers(sites)
    print(f"{'':46}{'games':>8}{'first ms':>10}{'all s':>8}{'sent MB':>9}{'peak MB':>9}")
    for viewer, address in filter(lambda export: wanted(export[1]), addresses.exports()):
        for site in sites:
            site.connect()
            began = site.clock()
            chunks = iter(browsers[site].fetch(viewer, address))
            sent, first = len(next(chunks)), site.clock() - began
            sent, whole = sent + sum(map(len, chunks)), site.clock() - began
            peak = _peak_bytes(browsers[site], viewer, address)
            figures = f"{1000 * first:10.0f}{whole:8.2f}{sent / 1e6:9.1f}{peak / 1e6:9.1f}"
            print(f"{address:46}{site.games:8,}{figures}")


def _peak_bytes(browser, viewer, address):
    tracemalloc.start()
    response, sent = browser.fetch(viewer, address), 0
    for chunk in response:
        if (sent := sent + len(chunk)) > TRACED_BYTES:
            break
    response.close()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _browsers(sites):
    browsers = {}
    for site in sites:
        site.connect()
        browsers[site] = addresses.Browser()
    return browsers
