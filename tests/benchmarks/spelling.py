"""Measures the trivia contestants through `quiz`, on the starter bank's 100- and 200-point clues.

    python -m tests.benchmarks.spelling seats [CLUES]      local-llm and local-speller
    python -m tests.benchmarks.spelling decoders [CLUES]   each decoder on the local model
    python -m tests.benchmarks.spelling latency [CLUES]    each decoder on a flawless fake, as slow as Jev

The clues are split in two by a hash. Prompts and drafts were tuned on one half, and this uses the other.
"""

import json
import random
import re
import sys
import tempfile
import zlib
from pathlib import Path

from tests.fakes.brains import Knowing
from tests.fakes.process import FakeProcess
from tests.site import ROOT, Site

DECODERS = [argument for name in ("classic", "lookahead", "words") for argument in ("--decoder", name)]
THRESHOLDS = (0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)


def held_out_clues():
    files = sorted((ROOT / "jevpardy/bank/starter").glob("*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    clues = [row for row in rows if row["value"] <= 200 and zlib.crc32(row["clue"].encode()) % 2]
    random.Random(0).shuffle(clues)
    return clues


def quiz(folder, clues, *arguments, **env):
    paper = Path(folder) / "clues.jsonl"
    paper.write_text("\n".join(map(json.dumps, clues)))
    done = Site(folder, **env).run("quiz", *arguments, "--clues", paper, "--json", timeout=3600)
    reports = json.loads(done.stdout)["contestants"]
    for report in reports:
        low, high = report["interval"]
        most = max(each["tokens"] for each in report["clues"])
        print(
            f"{report['decoder'] or report['player']:10} {report['right']} of {report['answered']}"
            f" = {report['accuracy']:.1%} ({low:.0%} to {high:.0%}), {report['mean_requests']:.2f} requests,"
            f" {report['mean_tokens']:,.0f} tokens (most {most:,}),"
            f" {report['mean_seconds']:.2f} s, ${report['cost_usd'] / report['answered']:.5f} a clue"
        )
    return reports


def compare(reports):
    classic, lookahead, _ = reports
    print(
        f"lookahead: {classic['mean_requests'] / lookahead['mean_requests']:.2f} times fewer requests than"
        f" classic, in {lookahead['mean_seconds'] / classic['mean_seconds']:.2f} of its time"
    )


def local(folder, clues, *arguments):
    reports = quiz(folder, clues, *arguments, JEVARENA_MODEL_DIR="", HF_HUB_OFFLINE="0")
    for value in (100, 200):
        marks = [
            [m for m, clue in zip(r["clues"], clues, strict=True) if clue["value"] == value] for r in reports
        ]
        print(
            f"Right of {len(marks[0])} worth {value}:", *(sum(m["correct"] for m in each) for each in marks)
        )
    print("Right less wrong responses, when passing below a confidence of", *THRESHOLDS)
    for report in reports:
        nets = (
            sum(1 if each["correct"] else -1 for each in report["clues"] if each["confidence"] >= threshold)
            for threshold in THRESHOLDS
        )
        print(f"{report['decoder'] or report['player']:10}", *nets)
    return reports


def seats(folder, clues):
    local(folder, clues, "local-llm", "local-speller")


def decoders(folder, clues):
    compare(local(folder, clues, "local-speller", *DECODERS))


def latency(folder, clues):
    # Answers that classic cannot write would have it ramble to its cap, which would flatter the others.
    answers = {clue["clue"]: re.sub(r"[()]", "", clue["answer"]) for clue in clues}
    writable = {
        clue: answer
        for clue, answer in answers.items()
        if answer.isascii() and answer.replace(" ", "").isalpha() and 3 <= len(answer) <= 30
    }
    with FakeProcess(Knowing(writable), latency=0.19, latency_per_1k=0.01) as fake:
        asked = [clue for clue in clues if clue["clue"] in writable]
        compare(quiz(folder, asked, "jev", *DECODERS, **fake.env))


if __name__ == "__main__":
    measure = {"seats": seats, "decoders": decoders, "latency": latency}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as folder:
        measure(folder, held_out_clues()[: int(sys.argv[2]) if sys.argv[2:] else None])
