"""The offline judge on the starter bank, given only each key: python -m tests.benchmarks.judge_bank"""

import json
import random
from collections import defaultdict
from pathlib import Path

import jevpardy
from judge.cases import CALIBRATED, Case
from judge.offline import rule
from judge.text import major, words

STARTER = Path(jevpardy.__file__).parent / "bank" / "starter"


def responses(clue, rivals, rng):
    yield from (("listed as accepted", text) for text in clue.get("accepted", []))
    yield from (("listed as rejected", text) for text in clue.get("rejected", []))
    answer, others = clue["answer"], rng.sample(rivals, 3)
    four = rng.sample([answer, *others], 4)
    yield from (("another answer", other) for other in rivals)
    yield "wrong or right", f"{others[0]} or {answer}"
    yield "right and wrong", f"{answer} and {others[0]}"
    yield "right, wrong", f"{answer}, {others[0]}"
    yield "wrong, right", f"{others[1]}, {answer}"
    yield "two with a space", " ".join(rng.sample([answer, others[0]], 2))
    for rival in [text for text in clue.get("rejected", []) if _words(text).isdisjoint(_words(answer))][:1]:
        yield "rival with a comma", ", ".join(rng.sample([answer, rival], 2))
        yield "rival with a space", " ".join(rng.sample([answer, rival], 2))
    yield "four with commas", ", ".join(four)
    yield "four with spaces", " ".join(four)


def _words(text):
    return {word.text for word in major(words(text))}


def main():
    files = sorted(STARTER.glob("*.jsonl"))
    clues = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    rng, rulings = random.Random(0), defaultdict(list)
    for clue in clues:
        answers = {other["answer"] for other in clues if other["category"] == clue["category"]}
        for kind, response in responses(clue, sorted(answers - {clue["answer"]}), rng):
            rulings[kind].append(rule(Case(clue["category"], clue["clue"], (clue["answer"],), response)))
    for kind, group in sorted(rulings.items()):
        accepted = [ruling for ruling in group if ruling.correct]
        unsure = sum(ruling.decided_by == CALIBRATED for ruling in accepted)
        print(f"{kind:<20} accepted {len(accepted):>4} of {len(group)}, {unsure} by the calibrated model")


if __name__ == "__main__":
    main()
