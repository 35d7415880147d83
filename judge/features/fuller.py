"""What tells a fuller answer from several guesses, or from another thing named after the answer."""

from judge import lexicon
from judge.features.words import information
from judge.grammar import Part, part_of
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.extras import LINKING, Extras, is_description
from judge.rules.guesses import looks_like_run
from judge.rules.people import is_calling
from judge.text import ARTICLES, MINOR, Phrase, initials, major, split, stem


def holds_answer(best: Comparison, clue: Clue) -> bool:
    pairing = best.pairing
    if not pairing.found or not pairing.extra:
        return False
    has_surname = best.person and pairing.key[-1] in pairing.found and bool(pairing.around()[2])
    return has_surname or not clue.needed(pairing.missing)


def describe(best: Comparison, clue: Clue) -> dict[str, float]:
    extras = Extras(best, clue)
    before, _, after = best.pairing.around()
    sides = {"before": _side(extras, before, leads=True), "after": _side(extras, after, leads=False)}
    return {
        **_answer(extras, best),
        **_sentence(extras, before, after),
        **_guesses(extras),
        **_details(extras),
        **{f"{side}_{name}": value for side, features in sides.items() for name, value in features.items()},
    }


def _answer(extras: Extras, best: Comparison) -> dict[str, float]:
    pairing, clue = best.pairing, extras.clue
    return {
        "person": best.person,
        "half_a_name": extras.key_is_half_a_name,
        "key_words": len(major(pairing.key)),
        "key_name": extras.key_is_name,
        "key_place": extras.key_is_place,
        "key_number": any(word.is_number for word in pairing.key),
        "key_known": bool(lexicon.senses(extras.key)),
        "found": information(clue.unsaid(pairing.found)),
        "missing": len(pairing.missing),
    }


def _sentence(extras: Extras, before: Phrase, after: Phrase) -> dict[str, float]:
    """Where the answer stands among the other words. It is seldom meant in "Phobos, a moon of Mars"."""
    pairing, clue = extras.pairing, extras.clue
    opening = split(pairing.response, frozenset(), ",;(:")[0]
    marks = {word.mark for word in pairing.response}
    nearest = next((word.text for word in before[::-1] if word.text not in ARTICLES), "the")
    strays = extras.strays(before + after)
    return {
        "extra": information(strays),
        "words": len(major(pairing.response)),
        "echoes": sum(map(clue.mentions, major(before + after))),
        "restates_clue": extras.is_sentence,
        "led_by_another": set(opening).isdisjoint(pairing.given)
        and bool(extras.strays(opening))
        and not is_description(opening),
        "is_object": part_of(nearest) is Part.PREPOSITION and bool(extras.strays(before)),
        "comma": bool(marks & {",", ";"}),
        "aside": bool(marks & {"(", ":"}),
        "lower_case": pairing.given[0].capital and not any(word.capital for word in strays),
    }


def _guesses(extras: Extras) -> dict[str, float]:
    sides = [side for side in (extras.before, extras.after) if extras.may_be_guess(side)]
    strays = [word for side in sides for word in extras.strays(side)]
    entries = [lexicon.entry(major(side)) for side in sides]
    linked = [
        word for word in extras.strays(extras.pairing.extra) if word not in extras.before + extras.after
    ]
    things = {*entries, *(word.text for word in strays)}
    return {
        "strays": bool(strays),
        "strays_both_sides": len(sides) > 1,
        "stray_nouns": sum(part_of(word.text) is Part.NOUN for word in strays),
        "stray_articles": sum(word.text in ARTICLES for side in sides for word in side[1:]),
        "stray_listed": any(" " in name and lexicon.senses(name) for name in entries),
        "stray_famous": any(map(lexicon.is_proper, entries)),
        "stray_rival": any(map(extras.is_rival, things)),
        "stray_asked_for": any(
            lexicon.is_kind_of(name, kind) for name in things for kind in extras.clue.vocabulary - MINOR
        ),
        "stray_full_name": any(
            len(side) > 1 and lexicon.is_given_name(side[0].text) for side in map(extras.strays, sides)
        ),
        "linked_closeness": max((lexicon.closeness(word.text, extras.key) for word in linked), default=0),
        "linked_like": any(word.capital == extras.key_is_name for word in linked),
        "stray_run": looks_like_run(extras),
    }


def _details(extras: Extras) -> dict[str, float]:
    pairing, key, before, after = extras.pairing, extras.key, extras.before, extras.after
    strays = extras.strays(before + after)
    gloss, whole = lexicon.gloss(key), pairing.entries[1]
    is_one_more = len(strays) == len(pairing.key) == 1 and extras.key_is_name
    is_given = any(lexicon.is_given_name(word.text) for word in strays)
    is_landmark = extras.key_is_name and not (extras.key_is_place or extras.key_is_person)
    may_be_team = extras.key_is_name and not extras.key_is_place and pairing.key[0].text == "the"
    return {
        "in_gloss": sum(stem(word.text) in gloss for word in strays) / (len(strays) or 1),
        "whole_listed": bool(lexicon.senses(whole)),
        "whole_is_a_kind": lexicon.is_kind_of(whole, key),
        "whole_fits_clue": extras.clue.fit(lexicon.gloss(whole) - gloss),
        "links": sum(word.text in LINKING for word in before + after),
        "initials": key in (initials(major(before)), initials(major(after)))
        or any(word.text == initials(major(pairing.key)) for word in strays),
        "surname": is_one_more and bool(after) and lexicon.is_given_name(key),
        "forename": is_one_more and bool(before) and not extras.key_is_place and is_given,
        "two_names": is_one_more and not extras.clue.asks_for_person and part_of(strays[0].text) is Part.NAME,
        "region": bool(after) and is_landmark and lexicon.is_region(lexicon.entry(after)),
        "home_town": bool(before) and may_be_team and lexicon.is_place(lexicon.entry(major(before))),
        "unit": bool(after) and pairing.key[-1].is_number and part_of(after[0].text) is Part.NOUN,
        "modifier": len(strays) == 1 and bool(before and lexicon.roots(strays[0].text)),
    }


def _has_own_article(pairing: Alignment, side: Phrase) -> bool:
    """As in "a baker, a florist"."""
    return (
        any(word.text in ARTICLES for word in side)
        and sum(word.text in ARTICLES for word in pairing.response) > 1
    )


def _is_named(side: Phrase) -> bool:
    return any(word.capital or part_of(word.text) is Part.NAME for word in major(side))


def _side(extras: Extras, side: Phrase, *, leads: bool) -> dict[str, float]:
    """A guess is a bare name or noun, and of the answer's own sort. A side without strays says nothing."""
    strays, pairing, key = extras.strays(side), extras.pairing, extras.key
    if not strays:
        return {}
    parts = [part_of(word.text) for word in side]
    name, head, key_head = lexicon.entry(major(side)), major(side)[-1].text, major(pairing.key)[-1].text
    is_bare = not is_description(side)
    is_apart = bool((pairing.given[0] if leads else side[0]).mark)
    nearest = None if is_apart else parts[-1 if leads else 0]
    fame = min(lexicon.zipf(word.text) for word in strays)
    files = [sense.file for one in (name, key) for sense in lexicon.senses(one)[:1]]
    return {
        "any": True,
        "bare": is_bare,
        "bare_apart": is_bare and is_apart,
        "names": sum(part_of(word.text) is Part.NAME for word in strays),
        "titled": sum(word.capital for word in strays) > 1,
        "verb": Part.VERB in parts,
        "preposition": Part.PREPOSITION in parts,
        "fillers": parts.count(Part.FILLER),
        "number": Part.NUMBER in parts,
        "owner": any(word.owner for word in side),
        "adjective_next": nearest in (Part.ADJECTIVE, Part.VERB),
        "name_next": nearest is Part.NAME,
        "noun_by_name": is_bare and extras.key_is_name and part_of(head) is Part.NOUN,
        "calling": extras.key_is_name and any(map(is_calling, strays)),
        "noun_by_noun": is_bare and not extras.key_is_name and part_of(head) is Part.NOUN,
        "parallel": is_bare and _has_own_article(pairing, side) and _is_named(side) == extras.key_is_name,
        "other_number": is_bare and all(word.is_number for word in (*strays, *pairing.found)),
        "name_by_half_a_name": is_bare and not is_apart and extras.key_is_half_a_name and len(strays) < 3,
        "forename": lexicon.is_given_name(strays[0].text),
        "place": lexicon.is_region(name),
        "synonym": any(lexicon.shared(one, key) for one in (name, *(word.text for word in strays))),
        "fame": is_bare * fame,
        "fame_gap": is_bare * abs(fame - min(lexicon.zipf(word.text) for word in pairing.key)),
        "same_length": is_bare and len(major(side)) == len(major(pairing.key)),
        "same_head": stem(head) == stem(key_head),
        "same_sort": is_bare and len(files) == 2 and files[0] == files[1],
        "closeness": is_bare * max(lexicon.closeness(name, key), lexicon.closeness(head, key_head)),
    }
