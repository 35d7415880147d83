"""Imports, audits, exports, deals from and lists a large clue bank.

python -m tests.benchmarks.bank [--clues 200000] [--format csv|json|xlsx]
"""

import argparse
import csv
import itertools
import json
import os
import sqlite3
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import openpyxl
from wordfreq import top_n_list

from tests.site import COMMAND, Site

HEADER = ["show_number", "category", "value", "question", "answer"]
ROUNDS = 3


def archive_rows(count):
    """Like a show's archive: columns of five, common words and answers that recur, and 1% near duplicates."""
    rng, words = Random(1), top_n_list("en", 30_000)
    weights = list(itertools.accumulate(1 / (rank + 20) for rank in range(len(words))))
    answers = [f"{rng.choice(words)} {rng.choice(words)}".title() for _ in words]
    clue = answer = ""
    for number in range(count):
        if number % 100 == 99:
            clue += " again"
        else:
            clue = " ".join(rng.choices(words, cum_weights=weights, k=15)).capitalize()
            answer = rng.choices(answers, cum_weights=weights)[0]
        yield [number // 60, f"CATEGORY {number // 5}", f"${(number % 5 + 1) * 200:,}", clue, answer]


def write_file(path, count):
    rows = archive_rows(count)
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in itertools.chain([HEADER], rows):
            sheet.append(row)
        book.save(path)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows(itertools.chain([HEADER], rows))
            return
        for number, row in enumerate(rows):
            file.write(("," if number else "[") + json.dumps(dict(zip(HEADER, row, strict=True))))
        file.write("]")


def longest_wait(site, running):
    """How long a game would have waited for SQLite's write lock, at worst."""
    longest = 0
    with closing(sqlite3.connect(site.data_dir / "jevarena.sqlite3", timeout=300)) as database:
        while running():
            asked = time.perf_counter()
            database.executescript("BEGIN IMMEDIATE; ROLLBACK")
            longest = max(longest, time.perf_counter() - asked)
            time.sleep(0.05)
    return longest


def measure(label, site, *arguments):
    started, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], env=site.env, stdout=quiet, stderr=quiet)
    with ThreadPoolExecutor(1) as thread:
        ended = thread.submit(os.wait4, process.pid, 0)
        waited = longest_wait(site, lambda: not ended.done())
    _, status, usage = ended.result()
    assert status == 0, label
    wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    figures = f"{wall:6.1f} s wall {cpu:6.1f} s CPU {usage.ru_maxrss / 1024:5.0f} MB"
    print(f"{label:24}{figures}, other writers wait {waited:.1f} s", flush=True)


def probe():
    """Runs in a site's own process, and prints each task's median milliseconds of CPU."""
    from django.test import Client

    from jevpardy.bank.dealing import deal
    from players.models import User

    client, rng = Client(headers={"host": "localhost"}), Random(1)
    client.force_login(User.objects.get_or_create(username="admin", is_staff=True, is_superuser=True)[0])

    def page(name):
        assert client.get(f"/admin/bank/{name}/").status_code == 200

    def milliseconds(task):
        started = time.process_time()
        task()
        return (time.process_time() - started) * 1000

    tasks = {
        "deal a board": lambda: deal(rng, lambda ids: ()),
        "list of clues": lambda: page("clue"),
        "list of categories": lambda: page("category"),
    }
    print(
        json.dumps(
            {name: statistics.median(milliseconds(task) for _ in range(21)) for name, task in tasks.items()}
        )
    )


def compare(default, large):
    code = "from tests.benchmarks.bank import probe; probe()"
    runs = [[json.loads(site.python(code)) for site in (default, large)] for _ in range(ROUNDS)]
    for name in runs[0][0]:
        before, after = (statistics.median(run[side][name] for run in runs) for side in (0, 1))
        print(f"{name:24}{before:6.1f} ms default {after:6.1f} ms large {after / before:5.2f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clues", type=int, default=200_000)
    parser.add_argument("--format", choices=["csv", "json", "xlsx"], default="csv")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        default, small, large = (Site(Path(folder, name)) for name in ("default", "small", "large"))
        path = Path(folder, f"clues.{options.format}")
        default.run("clearsessions")
        for site, count in ((small, options.clues // 10), (large, options.clues)):
            site.run("clearsessions")
            write_file(path, count)
            measure(f"import {count:,}", site, "import_clues", path)
        measure("import them again", large, "import_clues", path)
        measure("audit", large, "audit_clues")
        measure("export", large, "export_clues")
        compare(default, large)


if __name__ == "__main__":
    main()
