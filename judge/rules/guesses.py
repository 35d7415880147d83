"""Telling for sure that a response holds a second guess. What is left in doubt goes to the model."""

from collections.abc import Iterator
from itertools import pairwise

from judge import lexicon
from judge.grammar import Part, part_of
from judge.numbers import value
from judge.rules.extras import LINKING, Extras, is_description
from judge.rules.people import is_calling
from judge.rules.quantities import is_date, numbers
from judge.rules.vocabulary import NEGATIONS
from judge.text import ARTICLES, MINOR, Phrase, Word, spaced, word_set

_SETTING_ASIDE = NEGATIONS | word_set("than unlike instead")
_SPANNING = word_set("and to through thru until")
_LONGEST_NAME = 3  # words


def names_another(extras: Extras) -> bool:
    """Whether a rival to the answer is put forward anywhere, however it is dressed up."""
    return _names_a_rival(extras) or _names_the_other_choice(extras) or _gives_another_number(extras)


def _names_a_rival(extras: Extras) -> bool:
    pairing = extras.pairing
    if lexicon.is_listed(pairing.entries[1]):
        return False
    return any(
        _is_sure_rival(spaced(run), extras) and _is_put_forward(run, pairing.response)
        for run in _runs(pairing.response)
        if extras.strays(run) and not set(pairing.given) <= set(run)
    )


def _is_sure_rival(name: str, extras: Extras) -> bool:
    """Most common words have some sense that rivals the answer, so only their chief sense counts."""
    if extras.key_is_number:
        return name.isdigit() and 1000 < int(name) < 2100 and extras.is_rival(name)
    if not extras.key_is_name:
        kinds = [set(sense.kinds) for one in (name, extras.key) for sense in lexicon.senses(one)[:1]]
        is_noun = " " in name or part_of(name) is Part.NOUN
        return is_noun and len(kinds) == 2 and bool(kinds[0] & kinds[1]) and extras.is_rival(name)
    if extras.key_is_person and lexicon.is_given_name(name):
        return False
    is_named = any(sense.proper for sense in lexicon.senses(name))
    return is_named and (" " in name or part_of(name) is Part.NAME) and extras.is_rival(name)


def _runs(response: Phrase) -> Iterator[Phrase]:
    """Each stretch of words that could be one name. York is none in New York."""
    start = 0
    while start < len(response):
        runs = (response[start : start + length] for length in range(_LONGEST_NAME, 1, -1))
        run = next((run for run in runs if lexicon.is_listed(spaced(run))), response[start : start + 1])
        yield run
        start += len(run)


def _is_put_forward(run: Phrase, response: Phrase) -> bool:
    earlier = [word.text for word in response[: response.index(run[0])] if word.text not in MINOR]
    return not run[-1].owner and (bool(run[0].mark) or _SETTING_ASIDE.isdisjoint(earlier[-1:]))


def _names_the_other_choice(extras: Extras) -> bool:
    """In "Mars or Venus: it is hotter", the clue's words are not free."""
    pairing = extras.pairing
    others = extras.clue.offers_beside({word.text for word in pairing.found}) if not pairing.missing else ()
    return any(word.text in others and _is_put_forward((word,), pairing.response) for word in pairing.extra)


def _gives_another_number(extras: Extras) -> bool:
    """As in "Henry VII, VIII" and "8 to 100", but not "8 minutes 20 seconds" or "88 (52 white keys)"."""
    pairing = extras.pairing
    if len(numbers(pairing.key)) != 1 or is_date(pairing.response):
        return False
    typed = [word for word in pairing.response if word.text not in _SPANNING]
    return any(
        {one in pairing.given, other in pairing.given} == {True, False}
        and None not in (values := {value(one.text), value(other.text)})
        and len(values) == 2
        and other.mark != "("
        and not _counts_something(other, pairing.response)
        and _are_alike(one, other)
        for one, other in pairwise(typed)
    )


def _counts_something(number: Word, response: Phrase) -> bool:
    following = response[response.index(number) + 1 :][:1]
    return bool(number.mark) and any(part_of(word.text) in (Part.NOUN, Part.ADJECTIVE) for word in following)


def _are_alike(one: Word, other: Word) -> bool:
    """A year beside a small number dates it. "I" may be the player."""
    years = {1000 <= (value(word.text) or 0) <= 2100 for word in (one, other)}
    return len(years) == 1 and other.text != "i"


def compete(extras: Extras, items: list[Phrase], *, joined: bool) -> bool:
    """Whether a list's other items compete with the answer, rather than place or describe it."""
    items = [
        item
        for item in items
        if item[0].text not in NEGATIONS and (joined or not (extras.holds(item) or is_description(item)))
    ]
    if extras.is_sentence:
        items = [item for item in items if extras.strays(item)]
    return len(items) > (0 if joined else 2) or any(extras.is_rival(lexicon.entry(item)) for item in items)


def is_joined_to_another(extras: Extras) -> bool:
    """As in "torn between France and Croatia"."""
    before, _, after = extras.pairing.around()
    other = after[1:] if spaced(after[:1]) == "and" else before[-2:-1] if spaced(before[-1:]) == "and" else ()
    return not extras.pairing.missing and bool(extras.strays(other)) and not is_description(other[:1])


def is_run(extras: Extras) -> bool:
    """Whether there are guesses with nothing between them: "red orange green"."""
    pairing = extras.pairing
    if lexicon.is_listed(pairing.entries[1]):
        return False
    sides = [side for side in (extras.before, extras.after) if extras.may_be_guess(side)]
    rivals = [word for side in sides for word in extras.strays(side) if extras.is_rival(word.text)]
    is_prose = any(map(is_description, sides))
    articles = sum(word.text in ARTICLES for word in extras.before[1:] + extras.after)
    if _is_jammed(extras) or (articles > 1 and sides and not is_prose):
        return True
    if len(rivals) > 1 or extras.is_sentence:
        return bool(rivals)
    if pairing.missing and not (extras.key_is_person and pairing.found == pairing.key[-1:]):
        return False
    if is_prose or _may_be_forenames(extras):
        return False
    is_styled = any(is_calling(word) or lexicon.is_given_name(word.text) for word in extras.before[:2])
    return bool(rivals) or (len(sides) > 1 and looks_like_run(extras) and not is_styled)


def looks_like_run(extras: Extras) -> bool:
    """Whether more names and nouns stand beside the answer than a fuller name would have."""
    sides = (extras.before, extras.after)
    before, after = (extras.strays(side) if extras.may_be_guess(side) else () for side in sides)
    things = sum(part_of(word.text) in (Part.NAME, Part.NOUN) or word.capital for word in before + after)
    is_prose = any(word.text in LINKING or word.mark for word in extras.before + extras.after)
    return things > (1 if before and after else 2) and not (is_prose or _may_be_forenames(extras))


def _is_jammed(extras: Extras) -> bool:
    """Nothing that describes a thing comes before its article, as "welder" does in "welder a smith"."""
    if len(extras.before) < 2:
        return False
    leading, article = extras.before[:-1], extras.before[-1]
    if article.mark or article.text not in ARTICLES or article.text != extras.pairing.key[0].text:
        return False
    is_thing = part_of(leading[-1].text) in (Part.NOUN, Part.NAME) and not is_description(leading)
    return is_thing and extras.may_be_guess(leading)


def _may_be_forenames(extras: Extras) -> bool:
    is_given = any(lexicon.is_given_name(word.text) for word in extras.strays(extras.before)[:1])
    return is_given and extras.key_is_name and not (extras.key_is_place or extras.may_be_guess(extras.after))
