"""The probability that the model's reply starts with a given text, summed over ways to tokenise it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from players.local.engine import LONGEST_PATH, Distribution, Mind, Tokens
from players.local.vocabulary import Vocabulary

# A branch is dropped when it could add less than this share to what is already found.
NEGLIGIBLE = 0.02
BRANCHES_PER_PASS = 3
MOST_PASSES = 80
LONGEST_TOKEN = 24


class Branch(NamedTuple):
    probability: float
    path: Tokens
    text: str


class PrefixSearch:
    """A best-first search of the tokens that could spell any of the targets, which are already folded."""

    def __init__(self, vocabulary: Vocabulary, targets: Iterable[str], lead: Tokens = ()) -> None:
        self.found = dict.fromkeys(targets, 0.0)
        self._vocabulary = vocabulary
        self._targets = sorted(self.found)
        self._frontier = [Branch(1.0, lead, "")]
        self._likeliest_through: dict[str, float] = {}

    def next_branches(self) -> list[Branch]:
        if not self._frontier:
            return []
        self._frontier.sort(reverse=True)
        floor = max(*self.found.values(), self._frontier[0].probability)
        worthwhile = [
            branch
            for branch in self._frontier
            # An odd tokenisation of a text that a far likelier branch has covered is negligible too.
            if branch.probability > NEGLIGIBLE * max(floor, self._likeliest_through.get(branch.text, 0.0))
        ]
        self._frontier = worthwhile[BRANCHES_PER_PASS:]
        return worthwhile[:BRANCHES_PER_PASS]

    def extend(self, branch: Branch, after: Distribution) -> None:
        first = bisect_left(self._targets, branch.text)
        stems = set()
        for target in self._targets[first:]:
            if not target.startswith(branch.text):
                break
            if rest := target[len(branch.text) :]:
                finishing = self._vocabulary.starting(rest)
                if len(finishing):
                    self.found[target] += branch.probability * float(after[finishing].sum())
                stems.add(rest[: min(len(rest) - 1, LONGEST_TOKEN)])
        if len(branch.path) >= LONGEST_PATH:
            return
        for piece in {stem[:length] for stem in stems for length in range(len(stem) + 1)}:
            for token in self._vocabulary.spelled.get(piece, ()):
                self._add(branch, token, piece, float(after[token]))

    def favour(self, reply: str, weight: float) -> None:
        for target in self.found:
            if reply.startswith(target):
                self.found[target] += weight

    def _add(self, parent: Branch, token: int, piece: str, share: float) -> None:
        branch = Branch(parent.probability * share, (*parent.path, token), parent.text + piece)
        self._frontier.append(branch)
        for length in range(len(branch.text), len(parent.text), -1):
            if self._likeliest_through.get(branch.text[:length], 0.0) >= branch.probability:
                break
            self._likeliest_through[branch.text[:length]] = branch.probability


def run(mind: Mind, searches: Sequence[PrefixSearch]) -> None:
    """Advances the searches together, so that they share passes through the network but nothing else."""
    for _ in range(MOST_PASSES):
        steps = [(search, branch) for search in searches for branch in search.next_branches()]
        if not steps:
            return
        after = mind.after(branch.path for _, branch in steps)
        for search, branch in steps:
            search.extend(branch, after[branch.path])
