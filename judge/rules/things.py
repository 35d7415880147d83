"""Whether the key and the response name one thing or two, as far as WordNet knows."""

from judge import lexicon
from judge.lexicon import Sense
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.quantities import numbers
from judge.rules.vocabulary import MODIFIERS
from judge.text import Word


def is_other_name(pairing: Alignment) -> bool:
    key, response = pairing.entries
    meanings = lexicon.shared(key, response)
    if not meanings:
        return False
    if numbers(pairing.missing) and not pairing.extra:  # Napoleon is Napoleon I, but which is Edward?
        others = [sense for sense in lexicon.senses(response) if sense.is_person and sense not in meanings]
        return not others and not numbers(pairing.found)
    if pairing.found and not pairing.extra:
        return True
    if any(
        sense.proper and _leads(sense, response) and (_leads(sense, key) or " " in key) for sense in meanings
    ):
        return True
    # Other synonyms are only likely (a porcupine is "a hedgehog" to some), and go to the model.
    is_short_form = key[0] == response[0] and min(len(key), len(response)) <= 5
    is_chief = any(meanings[0] == lexicon.senses(name)[0] for name in (key, response))
    return is_chief and not meanings[0].proper and (is_short_form or bool(pairing.found))


def is_namesake(pairing: Alignment, clue: Clue) -> bool:
    """Ian Fleming is a Fleming, but not the one who found penicillin."""
    named = [sense for sense in lexicon.shared(*pairing.entries) if sense.proper]
    return bool(named) and clue.means_another(pairing.entries[0], named)


def _leads(sense: Sense, name: str) -> bool:
    """Whether this is the name's first meaning of its sort. China is seldom Taiwan."""
    return sense == next(other for other in lexicon.senses(name) if other.file == sense.file)


def are_two(pairing: Alignment) -> bool:
    return all(map(lexicon.senses, pairing.entries)) and not lexicon.shared(*pairing.entries)


def are_two_of_a_sort(pairing: Alignment) -> bool:
    meant, named = map(lexicon.senses, pairing.entries)
    return are_two(pairing) and any(sense.file == meant[0].file for sense in named)


def is_obscure_person(name: str) -> bool:
    """Whoever writes Mendelsohn has not heard of the architect."""
    return (
        lexicon.zipf(name) < 2.7
        and all(sense.is_person for sense in lexicon.senses(name))
        and " " not in name
    )


def is_class_of(name: str, word: Word) -> bool:
    return lexicon.is_kind_of(name, word.text) and not word.is_number


def belongs_to(name: str, word: Word) -> bool:
    """Whether the word is the thing's class ("oak tree"), or belongs to another of its names."""
    meanings = lexicon.senses(name)
    known = [other for sense in meanings if sense.proper and _leads(sense, name) for other in sense.names]
    return is_class_of(name, word) or (
        word.text not in MODIFIERS and any({word.text, *name.split()} <= {*other.split()} for other in known)
    )
