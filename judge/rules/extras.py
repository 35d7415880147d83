"""What a response names beside the answer: a guess (Chicago, Boston) or a detail (Chicago, Illinois)."""

from rapidfuzz import fuzz

from judge import lexicon
from judge.grammar import Part, part_of
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.people import is_calling
from judge.rules.vocabulary import ERAS, MONTHS, NEGATIONS, OPTIONAL
from judge.text import ARTICLES, MINOR, Phrase, Word, major, stem

LINKING = MINOR - ARTICLES
_COUNTRIES = ("country", "american state")
_CLAUSAL = (Part.VERB, Part.FILLER, Part.PREPOSITION)


class Extras:
    def __init__(self, best: Comparison, clue: Clue) -> None:
        self.pairing = pairing = best.pairing
        self.clue = clue
        self.key = pairing.entries[0]
        self.key_is_number = len(pairing.key) == 1 and pairing.key[0].is_number
        self.key_is_name = any(word.capital for word in pairing.key)
        meant = lexicon.senses(self.key)[:1]
        self.key_is_place = self.key_is_name and any(sense.is_place for sense in meant)
        self.key_is_person = best.person or any(sense.is_person for sense in meant)
        self.key_is_half_a_name = self.key_is_name and len(pairing.key) == 1 and bool(clue.asks_for_person)
        self._own_names = {
            word for sense in meant if sense.is_person for word in " ".join(sense.names).split()
        }

        before, _, after = pairing.around()
        # A side that "of" or "is" ties to the answer is part of a sentence about it.
        self.before = () if _is_linked(before[::-1]) else before
        self.after = () if _is_linked(after) or (after and after[0].text in NEGATIONS) else after

    @property
    def is_sentence(self) -> bool:
        """Whether the response restates the clue around its answer."""
        echoes = {word.text for word in self.pairing.extra if self.clue.mentions(word)} - OPTIONAL
        return len(echoes) > 1 and any(
            word.text in LINKING or word.mark == ":" for word in self.pairing.response
        )

    def strays(self, phrase: Phrase) -> Phrase:
        """The words that neither the clue, a date, nor the answer's class, names or home accounts for."""
        return tuple(
            word
            for word in self.clue.needed(phrase)
            if word.text not in MINOR
            and word.text not in self._own_names
            and (len(word.text) > 1 or word.is_number or len(self.key) == 1)
            and not self._is_dating(word)
            and not lexicon.is_kind_of(self.key, word.text)
            and not lexicon.lies_within(self.key, word.text)
            and (not _is_nationality(word.text) or _is_nationality(self.key))
        )

    def may_be_guess(self, phrase: Phrase) -> bool:
        """False for the answer's region, and for a description: "a noble gas", but not "the Dead Sea"."""
        strays = self.strays(phrase)
        if not strays or self.holds(phrase):
            return False
        if any(word.text in ARTICLES for word in phrase[1:-1]):
            return True
        head, name = major(phrase)[-1], lexicon.entry(major(phrase))
        is_class = (
            lexicon.is_kind_of(self.key, head.text)
            or self.clue.mentions(head)
            or (is_calling(head) and self.key_is_name and (self.key_is_person or self.clue.asks_for_person))
        )
        return not is_class or any(map(_is_name, strays)) or lexicon.is_proper(name) or self.is_rival(name)

    def are_detail(self) -> bool:
        """Whether the extra words surely say only what the answer is, or where."""
        before, among, after = self.pairing.around()
        if self.pairing.missing or among or (before, after) != (self.before, self.after):
            return False
        sides = [side for side in (before, after) if any(word.text not in ARTICLES for word in side)]
        return all(self._is_home(side) or self._is_epithet(side) for side in sides)

    def is_rival(self, name: str) -> bool:
        if self.key_is_number:
            return name.isdigit() and abs(len(name) - len(self.key)) < (1 if len(self.key) == 4 else 2)
        names = {self.key, self.pairing.found[-1].text} if self.pairing.missing else {self.key}
        is_related = lexicon.lies_within(name, self.key) or lexicon.is_kind_of(self.key, name)
        return not is_related and any(lexicon.are_rivals(one, name) for one in names)

    def is_misplaced(self) -> bool:
        """Portland, Maine, where the clue speaks of Oregon's."""
        region = lexicon.entry(self.after)
        if not lexicon.lies_within(self.key, region) or not self.clue.unsaid(self.after):
            return False
        there = {sense.id for sense in lexicon.senses(region)}
        named = [
            sense
            for sense in lexicon.senses(self.key)
            if there & lexicon.above([sense], parts=True) or stem(region) in sense.gloss
        ]
        return self.clue.means_another(self.key, named)

    def _is_home(self, side: Phrase) -> bool:
        """The answer's own region, or any country: that is no second guess at a thing that isn't a place."""
        if not self._follows(side):
            return False
        name = lexicon.entry(side)
        kinds = [sense.id for kind in _COUNTRIES for sense in lexicon.senses(kind)[:2]]
        is_country = lexicon.is_region(name) and not lexicon.ancestors(name).isdisjoint(kinds)
        is_unplaced = self.key_is_name and not (self.key_is_place or self.key_is_half_a_name)
        return (is_country and is_unplaced) or (len(name) > 4 and self.holds(side))

    def _is_epithet(self, side: Phrase) -> bool:
        """As in "neon, a noble gas", "the singer Asha Bhosle" and "Kermit the Frog"."""
        head, name = major(side)[-1], lexicon.entry(side)
        if head.text == self.pairing.key[-1].text or is_description(side) or self.is_rival(name):
            return False
        if (
            len(self.pairing.response) == 3
            and self._follows(side)
            and side[0].text == "the"
            and not side[0].mark
        ):
            return self.key_is_name and part_of(name) in (Part.NOUN, Part.ADJECTIVE)
        if self.may_be_guess(side):
            return " " in name and lexicon.is_kind_of(self.key, name)
        is_class = side[0].text in ARTICLES and lexicon.is_kind_of(self.key, head.text)
        return is_class or (is_calling(head) and self.key_is_person)

    def _follows(self, phrase: Phrase) -> bool:
        return phrase[0].position > self.pairing.given[0].position

    def holds(self, region: Phrase) -> bool:
        """Whether the answer lies in this region, even one misspelled or shortened: Ilinois, Calif."""
        name = lexicon.entry(region)
        if len(name) < 2 or lexicon.is_listed(name):
            return lexicon.lies_within(self.key, name)
        holders = (
            other for at in lexicon.ancestors(self.key, parts=True) for other in lexicon.sense(at).names
        )
        return any(holder.startswith(name) or fuzz.ratio(holder, name) >= 80 for holder in holders)

    def _is_dating(self, word: Word) -> bool:
        if not word.is_number:
            return word.text in ERAS or (word.text in MONTHS and self.key not in MONTHS)
        if self.key_is_number:
            return not self.is_rival(word.text)
        return len(word.text) == 4 or any(one.is_number for one in self.pairing.key)


def is_description(phrase: Phrase) -> bool:
    """Whether words say something of a thing, as "born in Ulm" does, rather than name one."""
    is_title = all(word.capital for word in major(phrase)) and len(major(phrase)) > 1
    is_clause = any(word.owner or part_of(word.text) in _CLAUSAL for word in phrase)
    return is_clause and not is_title and not lexicon.is_listed(lexicon.entry(phrase))


def _is_name(word: Word) -> bool:
    return part_of(word.text) is Part.NAME or (word.capital and word.position > 0)


def _is_nationality(word: str) -> bool:
    return not lexicon.is_place(word) and any(map(lexicon.is_place, lexicon.roots(word)))


def _is_linked(side: Phrase) -> bool:
    """Whether the nearest word that is not an article is a linking one."""
    return next((word.text in LINKING for word in side if word.text not in ARTICLES), False)
