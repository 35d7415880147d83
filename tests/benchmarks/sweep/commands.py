"""Commands as a shell runs them, start-up included, against fake providers that answer at once."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

from arena.models import Match
from judge.casefiles import BUILT_IN
from tests.benchmarks.load import usage
from tests.cluster.services import Redis
from tests.fakes import FakeProcess
from tests.site import Site

COMMANDS = [
    "judge {folder}/case.jsonl --judge offline",
    "quiz jev --limit 1",
    "match greedy random --games 2 --seed 1",
    "match jev gpt-5.4-nano --games 2 --max-moves 5 --seed 1",
    "match jev gpt-5.4-mini --quote",
    "import_clues {folder}/clue.jsonl --dry-run",
    "export_clues",
    "audit_clues",
    "calibrate_judge --judge offline",
    "report {match}",
    "report {match} --format json",
    "report {largest}",
    "recompute {folder}/bundle.json",
    "analyse {played} --nodes 1000",
    "suite mate jev --positions 5 --seed 1",
    "import_puzzles {folder}/puzzle.csv",
    "check_providers",
    "prune_calls",
    "rebuild_ratings",
    "fit_judge {folder}/case.jsonl --dry-run",
    "build_lexicon {wordnet} --output {folder}/lexicon",
    "backup {folder}/backup",
    "restore {database}",
]
CLUE = {"category": "Rivers", "value": 100, "clue": "It flows through Baghdad", "answer": "Tigris"}
PUZZLE = """PuzzleId,FEN,Moves,Rating
fool,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,600
"""
# The variable is WordNet's own, and the default is where Debian's wordnet-base puts its files.
WORDNET = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
STARTS = 5


def commands(sites, wanted):
    print(f"{'':58}{'games':>8}{'CPU s':>8}{'wall s':>8}{'peak MB':>9}")
    with FakeProcess() as fake, tempfile.TemporaryDirectory(dir=sites[0].data_dir.parent) as scratch:
        names = {site: _inputs(site, Path(scratch) / site.data_dir.name) for site in sites}
        for command in filter(wanted, COMMANDS):
            if "wordnet" in command and not WORDNET.is_dir():
                print(f"{command:58}not timed, as there is no {WORDNET}")
                continue
            for site in sites:
                target = Site(names[site]["folder"] / "restored") if "restore" in command else site
                cpu, wall, peak = _run(
                    target, [word.format(**names[site]) for word in command.split()], fake.env
                )
                print(f"{command:58}{site.games:8,}{cpu:8.2f}{wall:8.2f}{peak:9.0f}")


def start(sites, _):
    _time_starts("`serve`, until /healthz and the front page have answered", sites, _serve)
    with Redis() as redis:
        _time_starts("`worker`, until it is ready", sites, _work, REDIS_URL=redis.url)


def _serve(site):
    site.launch("serve", "--port", 0)
    address = site.wait_for_log(r"is at (\S+)/")[1]
    for path in ("/healthz", "/"):
        urlopen(address + path, timeout=60).close()


def _work(site):
    site.launch("worker").ready()


def _time_starts(title, sites, launch, **env):
    print(f"{title:58}{'games':>8}{'CPU s':>8}{'wall s':>8}")
    for generated in sites * STARTS:
        site, began = Site(generated.data_dir, **env), time.monotonic()
        try:
            launch(site)
            print(f"{'':58}{generated.games:8,}{usage(site)[0]:8.2f}{time.monotonic() - began:8.2f}")
        finally:
            site.stop()


def _inputs(site, folder):
    site.connect()
    largest, match = Match.objects.series().order_by("pk").values_list("pk", flat=True)[:2]
    folder.mkdir()
    (folder / "case.jsonl").write_text(min(BUILT_IN.glob("*.jsonl")).read_text().splitlines()[0])
    (folder / "clue.jsonl").write_text(json.dumps(CLUE))
    (folder / "puzzle.csv").write_text(PUZZLE)
    # Generated results do not follow from their moves, which `recompute` would notice.
    site.run("match", "greedy", "random", "--games", 10, "--seed", 1)
    played = Match.objects.latest("pk").pk
    (folder / "bundle.json").write_text(site.run("report", played, "--format", "json").stdout)
    paths = {"folder": folder, "database": site.database, "wordnet": WORDNET}
    return paths | {"match": match, "largest": largest, "played": played}


def _run(site, arguments, env):
    """GNU time reads the peak, as a child of this process would report at least this one's size."""
    began = time.monotonic()
    command = ["/usr/bin/time", "-f", "%U %S %M", *site.command, *arguments]
    done = subprocess.run(
        command, env=site.env | env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    assert done.returncode == 0, done.stderr
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return user + system, time.monotonic() - began, kilobytes / 1000
