"""What can be found wrong with clues from their words alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz

from jevpardy.bank.entries import core_answer, words_in
from jevpardy.bank.models import Finding
from jevpardy.bank.progress import Track, silently

Kind = Finding.Kind
KINDS = (Kind.DUPLICATE, Kind.NEAR_DUPLICATE, Kind.GIVEAWAY, Kind.NEEDS_MEDIA, Kind.NEEDS_OPTIONS)

SHARED_WORDS = 0.7
SHARED_LETTERS = 85
# A clue is compared with the few that share most words with it, among the latest to use each word.
USES_KEPT = 12
COMPARISONS = 3
SHORTEST_GIVEAWAY = 3

FILLER = frozenset(
    {"a", "an", "and", "are", "as", "at", "by", "for", "from", "in", "is", "it", "its", "of", "on"}
    | {"that", "the", "these", "this", "to", "was", "were", "what", "which", "who", "with"}
)
_PICTURE = "(?:picture|photo|photograph|image|clip|video|diagram|map)"
_MEDIA = re.compile(
    r"\b(?:(?:seen|shown|pictured|heard|depicted|highlighted|illustrated) (?:here|above|below)"
    r"(?! (?:the|a|an|by|since) )"
    rf"|(?:in|on|at|from) (?:this|the following) {_PICTURE}(?![ -](?!is |are |you |we |and )\w|\w)"
    rf"|this {_PICTURE} shows|{_PICTURE} (?:above|below|shown)\b(?! (?:the|a|an) )"
    r"|(?:audio|video|visual|picture) (?:clue|daily double)|clue crew|listen to this|you(?:'re| are) hearing)"
    r"|[\[(](?:audio|video|image|picture|photo|instrumental)[\])]|<(?:img|audio|video) [^<>]*src"
    r"|\w\.(?:jpe?g|png|gif|mp3|mp4|wmv)\b"
)
_OPTIONS = re.compile(
    r"\b(?:(?:which|who|what)(?: \w+)? (?:of|among) (?:these|the (?:following|below|options|choices))"
    r"|(?:all|none|one) of the (?:above|following)|the following (?:[\w-]+ ){0,8}except"
    r"|odd one out|(?:does not|doesn't) belong\?|true or false|(?:listed|options|choices) below"
    r"|^(?:which|what|who) (?:\w+ ){0,3}(?:is|was|are|were) not\b)"
)
_OPTION_ANSWER = re.compile(r"true|false|(?:all|none|both|neither) of (?:the above|these|them)")
_OWN_OPTIONS = re.compile(r"[:,] .+ or ")


class Subject(NamedTuple):
    key: str
    category: str
    clue: str
    answer: str
    answer_hash: int


class Flag(NamedTuple):
    kind: Finding.Kind
    remark: str
    twin: str = ""  # another clue's text, kept apart so that a file full of duplicates is not held twice

    @property
    def detail(self) -> str:
        return self.remark + self.twin


def check(
    subjects: Sequence[Subject], others: Sequence[Subject] = (), track: Track = silently
) -> dict[str, list[Flag]]:
    """The flags of each subject that has any, by key. Of two duplicates, the later one is flagged.

    `others` come before them all, and are not flagged themselves.
    """
    flags: dict[str, list[Flag]] = defaultdict(list)
    repeats = _conflicts(chain(others, subjects)) | _repeats(chain(others, subjects), track)
    for subject in track(subjects, "Auditing", len(subjects)):
        if subject.key in repeats:
            flags[subject.key].append(repeats[subject.key])
        for flag in _own_flags(subject):
            flags[subject.key].append(flag)
    return dict(flags)


def _own_flags(subject: Subject) -> Iterator[Flag]:
    text = anyascii(subject.clue).lower()
    answer = core_answer(subject.answer)
    if needed := _MEDIA.search(text):
        yield Flag(Kind.NEEDS_MEDIA, f'It says "{needed[0]}", but players get only its text.')
    offers_choice = " or " in text and _OWN_OPTIONS.search(text)
    if _OPTION_ANSWER.fullmatch(answer):
        yield Flag(Kind.NEEDS_OPTIONS, f'"{subject.answer}" is an answer only among options.')
    elif not offers_choice and (needed := _OPTIONS.search(text)):
        yield Flag(Kind.NEEDS_OPTIONS, f'It says "{needed[0]}", but players are shown no options.')
    if _gives_away(text, answer):
        yield Flag(Kind.GIVEAWAY, f'The answer, "{subject.answer}", appears in the clue.')


def _gives_away(text: str, answer: str) -> bool:
    wanted = answer.split()
    if len(answer) < SHORTEST_GIVEAWAY or FILLER.issuperset(wanted):
        return False
    if max(wanted, key=len)[:-1] not in text.replace("'", ""):
        return False
    phrase, clue = (
        f" {' '.join(word.removesuffix('s') for word in words)} " for words in (wanted, words_in(text))
    )
    # "Of Mars, Venus or Earth, the smallest" names its answer on purpose.
    return phrase in clue and not re.search(rf" or(?: the| an?)?{phrase}|{phrase}(?:\w+ ){{0,2}}or ", clue)


def _conflicts(subjects: Iterator[Subject]) -> dict[str, Flag]:
    first: dict[int, Subject] = {}
    flags = {}
    for subject in subjects:
        earlier = first.setdefault(hash((subject.category.casefold(), subject.clue.casefold())), subject)
        if earlier.answer_hash != subject.answer_hash:
            detail = f'Its category has the same clue with another answer, "{earlier.answer}".'
            flags[subject.key] = Flag(Kind.DUPLICATE, detail)
    return flags


def _repeats(subjects: Iterator[Subject], track: Track) -> dict[str, Flag]:
    """Clues that ask for the same answer in much the same words, in time proportional to their number."""
    by_answer: dict[int, list[Subject]] = defaultdict(list)
    for subject in subjects:
        by_answer[subject.answer_hash].append(subject)
    groups = [group for group in by_answer.values() if len(group) > 1]
    flags = {}
    earlier = _Wordings()
    for subject in track(chain.from_iterable(groups), "Finding duplicates", sum(map(len, groups))):
        if subject.answer_hash != earlier.answer_hash:
            earlier = _Wordings(subject.answer_hash)
        if flag := earlier.add(subject):
            flags[subject.key] = flag
    return flags


class _Wordings:
    """The clues met so far for one answer, indexed by their words."""

    def __init__(self, answer_hash: int | None = None) -> None:
        self.answer_hash = answer_hash
        self.subjects: dict[str, Subject] = {}
        self.uses: dict[str, tuple[str, ...]] = {}

    def add(self, subject: Subject) -> Flag | None:
        words = words_in(subject.clue)
        wording = " ".join(words) or subject.clue
        if twin := self.subjects.get(wording):
            return Flag(Kind.DUPLICATE, f'The same clue is in "{twin.category}".')
        self.subjects[wording] = subject
        telling = [word for word in dict.fromkeys(words) if word not in FILLER]
        shared = Counter(chain.from_iterable(self.uses.get(word, ()) for word in telling))
        for word in telling:
            self.uses[word] = (*self.uses.get(word, ()), wording)[-USES_KEPT:]
        for other, _ in shared.most_common(COMPARISONS):
            if _alike(wording, other):
                twin = self.subjects[other]
                return Flag(Kind.NEAR_DUPLICATE, f'Much like this one in "{twin.category}": ', twin.clue)
        return None


def _alike(one: str, other: str) -> bool:
    if fuzz.ratio(one, other, score_cutoff=SHARED_LETTERS):
        return True
    ours, theirs = set(one.split()) - FILLER, set(other.split()) - FILLER
    return 2 * len(ours & theirs) >= SHARED_WORDS * (len(ours) + len(theirs))
