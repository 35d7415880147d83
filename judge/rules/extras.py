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
        if not strays or self._holds(phrase):
            return False
        if any(word.text in ARTICLES for word in phrase[1:-1]):
            return True
        head, name = major(phrase)[-1], lexicon.entry(major(phrase))
        is_class = (
            lexicon.is_kind_of(self.key, head.text)
            or self.clue.mentions(head)
            or (is_calling(head) and self.key_is_name and (self.key_is_person or self.clue.asks_for_person))
        )
        return not is_class or any(map(is_name, strays)) or lexicon.is_proper(name) or self.is_rival(name)

    def are_detail(self) -> bool:
        """Whether the extra words surely say only what the answer is, or where."""
        before, among, after = self.pairing.around()
        if self.pairing.missing or among or (before, after) != (self.before, self.after):
            return False
        sides = [side for side in (before, after) if any(word.text not in ARTICLES for word in side)]
        return all(self._is_home(side) or self._is_epithet(side) for side in sides)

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
        """Whether a list's other items surely compete with the answer, rather than place or describe it."""
        items = [
            item
            for item in items
            if item[0].text not in NEGATIONS and (joined or not (self._holds(item) or describes(item)))
        ]
        if self.is_sentence:
            items = [item for item in items if self.strays(item)]
        return len(items) > (0 if joined else 2) or any(self.is_rival(lexicon.entry(item)) for item in items)

    def are_run_of_guesses(self) -> bool:
        """Whether there are surely guesses with nothing between them: "red orange green"."""
        pairing = self.pairing
        if lexicon.is_listed(pairing.entries[1]):
            return False
        sides = [side for side in (self.before, self.after) if self.may_be_guess(side)]
        rivals = [word for side in sides for word in self.strays(side) if self.is_rival(word.text)]
        articles = sum(word.text in ARTICLES for word in self.before[1:] + self.after)
        if self._is_jammed() or (articles > 1 and sides and not any(map(describes, sides))):
            return True
        if len(rivals) > 1 or self.is_sentence:
            return bool(rivals)
        if pairing.missing and not (self.key_is_person and pairing.found == pairing.key[-1:]):
            return False
        if self._may_be_forenames() or any(map(describes, sides)):
            return False
        is_styled = any(is_calling(word) or lexicon.is_given_name(word.text) for word in self.before[:2])
        return bool(rivals) or (len(sides) > 1 and self.look_like_run() and not is_styled)

    def look_like_run(self) -> bool:
        """Whether more names and nouns stand beside the answer than a fuller name would have."""
        before, after = (
            self.strays(side) if self.may_be_guess(side) else () for side in (self.before, self.after)
        )
        things = sum(is_name(word) or _is_noun(word) for word in before + after)
        is_prose = any(word.text in LINKING or word.mark for word in self.before + self.after)
        return things > (1 if before and after else 2) and not (is_prose or self._may_be_forenames())

    def misplace(self) -> bool:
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
        return (is_country and is_unplaced) or (len(name) > 4 and self._holds(side))

    def _is_epithet(self, side: Phrase) -> bool:
        """As in "neon, a noble gas" and "the singer Asha Bhosle"."""
        head = major(side)[-1]
        if head.text == self.pairing.key[-1].text or describes(side) or self.may_be_guess(side):
            return False
        is_class = side[0].text in ARTICLES and lexicon.is_kind_of(self.key, head.text)
        return is_class or (is_calling(head) and self.key_is_person)

    def _is_jammed(self) -> bool:
        """Nothing that describes a thing comes before its article, as "welder" does in "welder a smith"."""
        if len(self.before) < 2 or self.before[-1].mark or self.before[-1].text != self.pairing.key[0].text:
            return False
        leading, article = self.before[:-1], self.before[-1]
        is_thing = part_of(leading[-1].text) in (Part.NOUN, Part.NAME) and not describes(leading)
        return article.text in ARTICLES and is_thing and self.may_be_guess(leading)

    def _may_be_forenames(self) -> bool:
        first = self.strays(self.before)[:1]
        is_given = any(lexicon.is_given_name(word.text) for word in first)
        return is_given and not (self.key_is_place or self.may_be_guess(self.after))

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
            return word.text in ERAS or (word.text in MONTHS and self.key not in MONTHS)
        if self.key_is_number:
            return not self.is_rival(word.text)
        return len(word.text) == 4 or any(one.is_number for one in self.pairing.key)


def describes(phrase: Phrase) -> bool:
    """Whether words say something of a thing, as "born in Ulm" does, rather than name one."""
    is_title = all(word.capital for word in major(phrase)) and len(major(phrase)) > 1
    is_clause = any(word.owner or part_of(word.text) in _CLAUSAL for word in phrase)
    return is_clause and not is_title and not lexicon.is_listed(lexicon.entry(phrase))


def is_name(word: Word) -> bool:
    """A known name, or a word that is nothing else, not even an inflection like "played"."""
    text = word.text
    if lexicon.is_given_name(text) or lexicon.is_proper(text) or (word.capital and word.position):
        return True
    is_word = lexicon.senses(text) or lexicon.is_listed(text) or text.endswith(("ed", "ing"))
    return not is_word and lexicon.zipf(text) < _EVERYDAY


def _is_noun(word: Word) -> bool:
    return lexicon.is_common_noun(word.text) and lexicon.zipf(word.text) < _FILLER


def _is_nationality(word: str) -> bool:
    return not lexicon.is_place(word) and any(map(lexicon.is_place, lexicon.roots(word)))


def _is_linked(side: Phrase) -> bool:
    """Whether the nearest word that is not an article is a linking one."""
    return next((word.text in LINKING for word in side if word.text not in ARTICLES), False)
