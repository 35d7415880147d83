"""What a response names beside the answer: a guess (Chicago, Boston) or a detail (Chicago, Illinois)."""

from rapidfuzz import fuzz

from judge import lexicon
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.people import is_calling
from judge.rules.vocabulary import ERAS, MONTHS, NEGATIONS, OPTIONAL
from judge.text import ARTICLES, MINOR, Phrase, Word, major

LINKING = MINOR - ARTICLES
# Frequencies on the Zipf scale, above which a word is seldom a name, and seldom a guess at all.
_EVERYDAY = 4.7
_FILLER = 5.3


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
        if not strays or self._holds(phrase):
            return False
        if any(word.text in ARTICLES for word in phrase[1:-1]):
            return True
        head, name = major(phrase)[-1], lexicon.entry(major(phrase))
        is_class = (
            lexicon.is_kind_of(self.key, head.text)
            or self.clue.mentions(head)
            or (is_calling(head) and self.key_is_name and self.clue.asks_for_person)
        )
        return not is_class or any(map(is_name, strays)) or lexicon.is_proper(name) or self.is_rival(name)

    def may_locate(self, phrase: Phrase) -> bool:
        """Whether this could be where the answer is. WordNet doesn't say where most landmarks are."""
        is_landmark = self.key_is_name and not (self.key_is_place or self.key_is_person)
        return is_landmark and self._follows(phrase) and lexicon.is_region(lexicon.entry(phrase))

    def is_rival(self, name: str) -> bool:
        if self.key_is_number:
            return name.isdigit() and abs(len(name) - len(self.key)) < (1 if len(self.key) == 4 else 2)
        names = {self.key, self.pairing.found[-1].text} if self.pairing.missing else {self.key}
        is_related = lexicon.lies_within(name, self.key) or lexicon.is_kind_of(self.key, name)
        return not is_related and any(lexicon.are_rivals(one, name) for one in names)

    def compete(self, items: list[Phrase], *, joined: bool) -> bool:
        """Whether a list's other items compete with the answer, rather than place or describe it."""
        items = [
            item for item in items if item[0].text not in NEGATIONS and (joined or not self._holds(item))
        ]
        if self.is_sentence:
            items = [item for item in items if self.strays(item)]
        return len(items) > (0 if joined else 2) or any(
            self.is_rival(lexicon.entry(item)) or self._is_another_thing(item) for item in items
        )

    def are_run_of_guesses(self) -> bool:
        """Whether there are surely guesses with nothing between them: "red orange green"."""
        pairing, sides = self.pairing, (self.before, self.after)
        if lexicon.is_listed(pairing.entries[1]):
            return False
        before, after = (self.strays(side) if self.may_be_guess(side) else () for side in sides)
        rivals = [word for word in before + after if self.is_rival(word.text)]
        if self.is_sentence:
            return bool(rivals)
        if len(rivals) > 1 or sum(word.text in ARTICLES for word in self.before[1:] + self.after) > 1:
            return bool(before or after)
        if pairing.missing and not (self.key_is_person and pairing.found == pairing.key[-1:]):
            return False
        if before and lexicon.is_given_name(before[0].text) and not (after or self.key_is_place):
            return False  # perhaps the answer's own forenames
        things = sum(is_name(word) or is_noun(word) for word in before + after)
        is_prose = any(word.text in LINKING or word.mark for word in self.before + self.after)
        return bool(rivals) or (things > (1 if before and after else 2) and not is_prose)

    def misplace(self) -> bool:
        """Portland, Maine, where the clue speaks of Oregon's."""
        region = lexicon.entry(self.after)
        if not lexicon.lies_within(self.key, region) or not self.clue.unsaid(self.after):
            return False
        chief = next(sense for sense in lexicon.senses(self.key) if sense.within)
        homes = [name for home in chief.within for name in lexicon.sense(home).names]
        return any(self.clue.mentions(Word(home)) for home in homes) and not any(
            home == region or lexicon.lies_within(home, region) for home in homes
        )

    def _is_another_thing(self, item: Phrase) -> bool:
        """Whether an item between commas is a name or a thing, and neither an aside nor an address."""
        name, given = lexicon.entry(item), self.pairing.given
        is_aside = "(" in (item[0].mark, given[0].mark) or item[0].text in LINKING or len(name) < 4
        if is_aside or self.is_sentence or not set(item).isdisjoint(given) or self._is_address(item):
            return False
        if not self.may_be_guess(item):
            return False
        strays = self.strays(item)
        is_epithet = self.key_is_name and item[0].text in ARTICLES and len(item) > 2  # the gas giant
        if is_epithet and self._follows(item):
            return any(map(is_name, strays))
        return any(map(is_name, strays)) or (
            is_noun(item[-1]) and (len(strays) < 2 or lexicon.is_listed(name))
        )

    def _is_address(self, item: Phrase) -> bool:
        name = lexicon.entry(item)
        if self._follows(item):  # Barcelona, Catalonia, Spain
            return self.may_locate(item) or (lexicon.is_region(name) and self._holds(self.after[-1:]))
        is_unknown_town = lexicon.is_region(self.key) and not lexicon.senses(name) and item[0].text != "the"
        return is_unknown_town or lexicon.lies_within(name, self.key)

    def _follows(self, phrase: Phrase) -> bool:
        return phrase[0].position > self.pairing.given[0].position

    def _holds(self, region: Phrase) -> bool:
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
            return word.text in MONTHS | ERAS
        if self.key_is_number:
            return not self.is_rival(word.text)
        return len(word.text) == 4 or any(one.is_number for one in self.pairing.key)


def is_name(word: Word) -> bool:
    """A known name, or a word that is nothing else, not even an inflection like "played"."""
    text = word.text
    if lexicon.is_given_name(text) or lexicon.is_proper(text) or (word.capital and word.position):
        return True
    is_word = lexicon.senses(text) or lexicon.is_listed(text) or text.endswith(("ed", "ing"))
    return not is_word and lexicon.zipf(text) < _EVERYDAY


def is_noun(word: Word) -> bool:
    return lexicon.is_common_noun(word.text) and lexicon.zipf(word.text) < _FILLER


def _is_nationality(word: str) -> bool:
    return not lexicon.is_place(word) and any(map(lexicon.is_place, lexicon.roots(word)))


def _is_linked(side: Phrase) -> bool:
    """Whether the nearest word that is not an article is a linking one."""
    return next((word.text in LINKING for word in side if word.text not in ARTICLES), False)
