"""Time and memory of the offline judge: python -m tests.benchmarks.judge [FILE_OR_FOLDER ...]"""

import resource
import statistics
import sys
import time
from pathlib import Path

from judge import offline
from judge.casefiles import BUILT_IN, load_examples
from judge.cases import Case

AWKWARD = {
    "10,000 characters": Case("", "", ("Oslo",), "word " * 2000),
    "emoji": Case("", "", ("Oslo",), "🎉" * 300),
    "40 words": Case("", "", ("Oslo",), " ".join(f"os{a}{b}o" for a in "bcdfg" for b in "aeioulmn")),
    "a key of 90 notes": Case("", "", (f"Oslo ({';'.join(['ab'] * 90)})",), ", ".join(["Bergen"] * 37)),
    "1,000 answers": Case("", "", tuple(f"answer number {n}" for n in range(1000)), "answer, reply and more"),
}


def milliseconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main():
    examples = load_examples(map(Path, sys.argv[1:] or [BUILT_IN]))
    before = peak_megabytes()
    print(f"warm-up: {milliseconds(offline.warm_up):.0f} ms, {peak_megabytes() - before:.0f} MB")
    # Each case is timed once, so that no cache has seen it.
    times = {}
    for example in examples:
        times.setdefault(example.source, []).append(milliseconds(offline.rule, example.case))
    times["all"] = [one for source in times.values() for one in source]
    for source, taken in times.items():
        median, worst = statistics.median(taken), statistics.quantiles(taken, n=100)[-1]
        print(f"{source:<22} median {median:.3f} ms, mean {statistics.fmean(taken):.3f}, p99 {worst:.2f}")
    for name, case in AWKWARD.items():
        print(f"{name:<22} {milliseconds(offline.rule, case):.2f} ms")


if __name__ == "__main__":
    main()
