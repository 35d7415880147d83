"""The rules for people's names."""

from judge import lexicon
from judge.lexicon import Sense
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.findings import Finding
from judge.rules.vocabulary import CLASSES, PARTICLES, PRONOUNS, RELATIVES, SHARED_SURNAMES, SUFFIXES, TITLES
from judge.text import MINOR, Phrase, Word, spaced

_DECORATION = TITLES | SUFFIXES | PARTICLES
_GENERATION = 20  # years


def bare_name(phrase: Phrase) -> Phrase:
    """A name without its titles and suffixes. Martin Luther King keeps his King."""
    while len(phrase) > 1 and phrase[-1].text in SUFFIXES:
        phrase = phrase[:-1]
    while len(phrase) > 1 and phrase[0].text in TITLES:
        phrase = phrase[1:]
    return phrase


def is_person(key: Phrase, clue: Clue) -> bool:
    """Whether the key is given names followed by a surname."""
    name = bare_name(key)
    if not 2 <= len(name) <= 5 or name[0].text == "the":
        return False
    if any(word.is_number or word.mark or (word.text in MINOR and len(word.text) > 1) for word in name):
        return False
    if meanings := lexicon.senses(lexicon.entry(name)):
        return any(sense.is_person for sense in meanings)
    if name[-1].text in CLASSES and not lexicon.is_given_name(name[0].text):
        return False
    if name[0].capital and not all(word.capital or word.text in PARTICLES for word in name):
        return False
    if lexicon.is_given_name(name[0].text) or (len(name[0].text) == 1 and name[0].text != "a"):
        return True
    return name[0].capital and (name != key or clue.mentions_any(PRONOUNS) or _asks_for_person(clue))


def compare_names(pairing: Alignment, clue: Clue) -> Finding | None:
    *forenames, surname = bare_name(pairing.key)
    forenames = [word for word in forenames if word.text not in PARTICLES]
    named = [word for word in forenames if word in pairing.found]
    before, among, after = (_strangers(side, clue) for side in pairing.around())

    if surname not in pairing.found:
        if not named:
            return None
        if pairing.extra:
            return Finding.OTHER_PERSON if len(named) == 1 and len(after) == 1 and not before else None
        return Finding.FIRST_NAME if len(named) == 1 else None
    if after or _other_generation(pairing):
        return None if after else Finding.OTHER_PERSON
    shared = is_ambiguous(pairing.key, surname, clue)
    if not named and forenames:
        if before:
            return Finding.OTHER_PERSON if len(before) <= 2 and not surname_is_marked(pairing) else None
        return Finding.AMBIGUOUS if shared else Finding.SURNAME
    if before or among:
        if shared and len(named) < len(forenames):
            return Finding.OTHER_PERSON
        if before or len(among) > 2 or len(named) < len(forenames):
            return None
    return Finding.SAME_PERSON


def surname_is_marked(pairing: Alignment) -> bool:
    return bool(pairing.given[0].mark)


def is_ambiguous(key: Phrase, surname: Word, clue: Clue) -> bool:
    """Whether the clue, or fame in the same field, could point to another bearer of the surname."""
    if surname.text in clue.vocabulary or clue.mentions_any(SHARED_SURNAMES.get(surname.text, frozenset())):
        return True
    if _speaks_of_relatives(clue):
        return True
    bearers = [sense for sense in lexicon.senses(surname.text) if sense.is_person]
    return any(
        one != other and _are_confusable(one, other) for one in _candidates(key, bearers) for other in bearers
    )


def _speaks_of_relatives(clue: Clue) -> bool:
    text = " ".join(clue.words)
    if any(phrase in text for phrase in ("father and son", "husband and wife", "mother and daughter")):
        return True
    plural = {word for word in RELATIVES if word.endswith("s")}
    singled_out = any(
        word in RELATIVES
        and {"this", "younger", "older", "elder", "youngest", "oldest", "eldest"}
        & set(clue.words[max(0, at - 2) : at])
        for at, word in enumerate(clue.words)
    )
    return singled_out or clue.mentions_any(frozenset(plural))


def _candidates(key: Phrase, bearers: list[Sense]) -> list[Sense]:
    """The bearers whom the key could mean. It may give a name in a way that WordNet doesn't."""
    first = bare_name(key)[0].text
    exact = [sense for sense in bearers if spaced(bare_name(key)) in sense.names]
    return exact or [
        sense
        for sense in bearers
        if any(
            name.split()[0] == first or lexicon.is_nickname(name.split()[0], first) for name in sense.names
        )
    ]


def _are_confusable(one: Sense, other: Sense) -> bool:
    callings = set(one.kinds) & set(other.kinds)
    if any(
        lexicon.sense(calling).names[0].startswith(("president of", "king of", "queen of"))
        for calling in callings
    ):
        return True
    if not (callings and one.born and other.born):
        return False
    return one.origin == other.origin and abs(one.born - other.born) < _GENERATION


def _asks_for_person(clue: Clue) -> bool:
    """Whether "this" leads to a word for a person, as in "this Swiss tennis player"."""
    return any(
        sense.file == lexicon.PERSON and not sense.proper
        for at, word in enumerate(clue.words)
        if word == "this"
        for noun in clue.words[at + 1 : at + 4]
        if not lexicon.roots(noun)
        or not any(other.is_place for root in lexicon.roots(noun) for other in lexicon.senses(root))
        for sense in lexicon.senses(noun)[:1]
    )


def _strangers(side: Phrase, clue: Clue) -> Phrase:
    return tuple(
        word for word in clue.unsaid(side) if word.text not in _DECORATION and word.text not in MINOR
    )


def _other_generation(pairing: Alignment) -> bool:
    return all(any(word.text in SUFFIXES for word in side) for side in (pairing.missing, pairing.extra))
