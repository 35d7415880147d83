"""Pairing a response's words with the key's, to see what is missing and what is extra."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cached_property

from rapidfuzz import fuzz

from judge import lexicon
from judge.numbers import same_number
from judge.rules.spelling import is_misspelling
from judge.rules.vocabulary import ABBREVIATIONS
from judge.text import MINOR, Phrase, Word, initials, major, without_article


class Link(Enum):
    SAME = auto()
    FORM = auto()  # a plural, a numeral, an abbreviation, other spacing
    SPELLING = auto()
    NICKNAME = auto()  # or an initial
    ROOT = auto()  # Australian, Australia


class Alignment:
    """Words are paired one kind of link at a time, the surest first."""

    def __init__(self, key: Phrase, response: Phrase, *, person: bool = False) -> None:
        self.key = key
        self.response = response
        self.key_links: dict[int, Link] = {}
        self.response_links: dict[int, Link] = {}

        self._pair_quotation()
        self._pair_words(Link.SAME, lambda wanted, typed: wanted.text == typed.text)
        self._pair_words(Link.FORM, _is_other_form)
        self._pair_runs(Link.FORM, _is_joined)
        self._pair_words(Link.SPELLING, _is_misspelled)
        self._pair_runs(Link.SPELLING, _is_misspelled_run)
        self._pair_words(Link.NICKNAME, self._is_short_name if person else self._is_initial)
        self._pair_words(Link.ROOT, _shares_root)

        # A shared "the" is no overlap. So the rules may count on `found` and `given` being empty together.
        if not (_divide(key, self.key_links)[0] and _divide(response, self.response_links)[0]):
            self.key_links, self.response_links = {}, {}
        self.found, self.missing = _divide(key, self.key_links)
        self.given, self.extra = _divide(response, self.response_links)
        self.links = set(self.key_links.values())

    @cached_property
    def entries(self) -> tuple[str, str]:
        """The key and the response, as the lexicon would list them."""
        return lexicon.entry(self.key), lexicon.entry(self.response)

    @property
    def is_whole(self) -> bool:
        return not self.missing and not self.extra

    @property
    def recall(self) -> float:
        return len(self.found) / (len(self.found) + len(self.missing))

    @property
    def precision(self) -> float:
        return len(self.given) / (len(self.given) + len(self.extra))

    def around(self) -> tuple[Phrase, Phrase, Phrase]:
        """The response's unpaired words before, among and after the words that give the answer."""
        places = [at for at, word in enumerate(self.response) if word in self.given]
        first, last = (places[0], places[-1]) if places else (len(self.response), len(self.response))
        among = tuple(self.response[at] for at in range(first, last) if at not in self.response_links)
        return self.response[:first], among, self.response[last + 1 :]

    def _pair_quotation(self) -> None:
        """In "the Dead Sea the Aral Sea", the Aral's Sea is the second."""
        name = [word.text for word in without_article(self.key)]
        typed = [word.text for word in self.response]
        for start in range(len(typed) - len(name) + 1):
            if typed[start : start + len(name)] == name:
                self.key_links = dict.fromkeys(range(len(self.key) - len(name), len(self.key)), Link.SAME)
                self.response_links = dict.fromkeys(range(start, start + len(name)), Link.SAME)
                return

    def _pair_words(self, link: Link, matches: Callable[[Word, Word], bool]) -> None:
        for at, wanted in enumerate(self.key):
            if at in self.key_links:
                continue
            for to, typed in enumerate(self.response):
                if to not in self.response_links and matches(wanted, typed):
                    self.key_links[at] = self.response_links[to] = link
                    break

    def _pair_runs(self, link: Link, matches: Callable[[Phrase, Word, bool], bool]) -> None:
        """Pair several words on one side with one word on the other."""
        for many, many_links, one, one_links, run_is_key in (
            (self.key, self.key_links, self.response, self.response_links, True),
            (self.response, self.response_links, self.key, self.key_links, False),
        ):
            for at, word in enumerate(one):
                if at in one_links or len(word.text) < 2:
                    continue
                for start, end in _free_runs(many, many_links):
                    if matches(many[start:end], word, run_is_key):
                        one_links[at] = link
                        many_links.update(dict.fromkeys(range(start, end), link))
                        break

    def _is_initial(self, wanted: Word, typed: Word) -> bool:
        """T. rex"""
        pair = len(self.key) == len(self.response) == 2 and 1 in self.key_links and not wanted.is_number
        return (
            pair and typed.text not in MINOR and self._is_short_name(wanted, typed) and len(typed.text) == 1
        )

    def _is_short_name(self, wanted: Word, typed: Word) -> bool:
        if wanted is self.key[-1] or typed is self.response[-1]:
            return False
        if min(len(wanted.text), len(typed.text)) == 1:
            return wanted.text[0] == typed.text[0]
        return lexicon.is_nickname(wanted.text, typed.text)


def _divide(phrase: Phrase, links: dict[int, Link]) -> tuple[Phrase, Phrase]:
    """The phrase's major words: those that were paired, and those that weren't."""
    counted = major(phrase)
    places = [at for at, word in enumerate(phrase) if word in counted]
    return tuple(phrase[at] for at in places if at in links), tuple(
        phrase[at] for at in places if at not in links
    )


def _free_runs(phrase: Phrase, links: dict[int, Link]) -> Iterator[tuple[int, int]]:
    for start in range(len(phrase) - 1):
        if start in links:
            continue
        for end in range(start + 2, min(start + 8, len(phrase)) + 1):
            if end - 1 in links and phrase[end - 1].text not in MINOR:
                break
            yield start, end


def _is_other_form(wanted: Word, typed: Word) -> bool:
    one, other = wanted.text, typed.text
    if frozenset((one, other)) in ABBREVIATIONS or same_number(one, other):
        return True
    if one[0] != other[0] or wanted.is_number:
        return False
    irregular = lexicon.table().singulars.get(one, "").split()  # fungi, funguses
    return _is_plural(one, other) or any(_is_plural(other, singular) for singular in (one, *irregular))


def _is_plural(plural: str, singular: str) -> bool:
    if singular not in lexicon.singulars(plural):
        return False
    # Athens, Mars and Wales only look like plurals.
    is_name = lexicon.is_listed(plural) and lexicon.is_proper(plural)
    if is_name:
        return bool(lexicon.shared(plural, singular))
    return lexicon.is_listed(singular) or (len(singular) > 2 and not lexicon.is_listed(plural))


def _is_joined(run: Phrase, word: Word, run_is_key: bool) -> bool:
    if "/" in word.text:  # "an eighth" has been read as two words, since "a fifth" may be no fraction
        return len(run) == 2 and run[0].text in ("a", "an") and word.text == f"1/{run[1].text}"
    if word.text[0] not in (run[0].text[0], initials(run[:1])):
        return False
    joined = "".join(part.text for part in run)
    if word.is_number:  # "three sixty" is 360, but 3-2 is not 32
        in_thousands = all(len(part.text) == 3 for part in run[1:])  # 18 426
        return word.text == joined and (in_thousands or len(run[-1].text) == len(run) == 2)
    if (
        word.text in (joined, f"{joined}s", "".join(part.text for part in run if part.text != "and"))
        or joined == f"{word.text}s"
    ):
        return True
    if (
        word.text not in (initials(run), initials(major(run)), "".join(part.text[0] for part in run))
        or run[-1].text in MINOR
    ):
        return False
    meanings = lexicon.senses(word.text) if lexicon.is_listed(word.text) else ()  # NHS is no plural
    known = [name for sense in meanings for name in sense.names if " " in name]
    if any(fuzz.ratio(lexicon.entry(run), name) >= 90 for name in known):
        return True
    if run_is_key and len(run) == 2 and lexicon.is_given_name(run[0].text):
        return False
    if run_is_key:  # any name has initials, but only some are called by them
        least = 2.0 if len(word.text) > 2 else 3.5 if lexicon.is_place(lexicon.entry(run)) else 4.3
        return lexicon.zipf(word.text) >= least and word.text not in MINOR
    return word.capital and len(word.text) > 2 and not any(name[0] == word.text[0] for name in known)


def _is_misspelled(wanted: Word, typed: Word) -> bool:
    if wanted.text in MINOR or typed.text in MINOR:
        return False
    if is_misspelling(typed.text, wanted.text, wanted.capital):
        return True
    if typed.text[0] != wanted.text[0] or lexicon.is_real(typed.text):
        return False
    # A misspelling in the other number: "pengwin" for "penguins".
    return any(is_misspelling(one, wanted.text) for one in lexicon.singulars(typed.text)[:1]) or any(
        is_misspelling(typed.text, one)
        for one in lexicon.singulars(wanted.text)
        if _is_plural(wanted.text, one)
    )


def _is_misspelled_run(run: Phrase, word: Word, run_is_key: bool) -> bool:
    joined = "".join(part.text for part in run)
    if len(run) > 3 or abs(len(joined) - len(word.text)) > 2 or len(word.text) < 6:
        return False
    if run[0].text in MINOR or run[-1].text in MINOR or any(part.text == word.text for part in run):
        return False
    if run_is_key:
        return is_misspelling(word.text, joined)
    return not lexicon.is_listed(lexicon.entry(run)) and is_misspelling(joined, word.text)


def _shares_root(wanted: Word, typed: Word) -> bool:
    return wanted.text in lexicon.roots(typed.text) or typed.text in lexicon.roots(wanted.text)
