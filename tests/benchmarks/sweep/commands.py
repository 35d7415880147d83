"""Commands as a shell runs them, start-up included, against fake providers that answer at once."""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

from arena.models import Match
from judge.casefiles import BUILT_IN
from tests.benchmarks.load import usage
from tests.fakes import FakeProcess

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
    "recompute {folder}/bundle.json",
    "analyse {played} --nodes 1000",
    "suite mate jev --positions 5 --seed 1",
    "import_puzzles {folder}/puzzle.csv",
    "check_providers",
    "prune_calls",
    "rebuild_ratings",
    "backup {folder}/backup",
]
CLUE = {"category": "Rivers", "value": 100, "clue": "It flows through Baghdad", "answer": "Tigris"}
PUZZLE = """PuzzleId,FEN,Moves,Rating
fool,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,600
"""
STARTS = 5


def commands(sites, wanted):
    print(f"{'':58}{'games':>8}{'CPU s':>8}{'wall s':>8}{'peak MB':>9}")
    with FakeProcess() as fake, tempfile.TemporaryDirectory(dir=sites[0].data_dir.parent) as scratch:
        names = {site: _inputs(site, Path(scratch) / site.data_dir.name) for site in sites}
        for command in filter(wanted, COMMANDS):
            for site in sites:
                cpu, wall, peak = _run(
                    site, [word.format(**names[site]) for word in command.split()], fake.env
                )
                print(f"{command:58}{site.games:8,}{cpu:8.2f}{wall:8.2f}{peak:9.0f}")


def start(sites, _):
    print(f"{'Until /healthz and then the front page have answered':58}{'games':>8}{'CPU s':>8}{'wall s':>8}")
    for site in sites * STARTS:
        began = time.monotonic()
        try:
            site.launch("serve", "--port", 0)
            address = site.wait_for_log(r"is at (\S+)/")[1]
            for path in ("/healthz", "/"):
                urlopen(address + path, timeout=60).close()
            print(f"{'':58}{site.games:8,}{usage(site)[0]:8.2f}{time.monotonic() - began:8.2f}")
        finally:
            site.stop()


def _inputs(site, folder):
    site.connect()
    match = Match.objects.series().earliest("pk").pk
    folder.mkdir()
    (folder / "case.jsonl").write_text(min(BUILT_IN.glob("*.jsonl")).read_text().splitlines()[0])
    (folder / "clue.jsonl").write_text(json.dumps(CLUE))
    (folder / "puzzle.csv").write_text(PUZZLE)
    # Generated results do not follow from their moves, which `recompute` would notice.
    site.run("match", "greedy", "random", "--games", 10, "--seed", 1)
    played = Match.objects.latest("pk").pk
    (folder / "bundle.json").write_text(site.run("report", played, "--format", "json").stdout)
    return {"folder": folder, "match": match, "played": played}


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
