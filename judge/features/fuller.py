"""The numbers that tell a fuller answer from several guesses, where the rules are not sure."""

from judge import lexicon
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.extras import LINKING, Extras, is_name, is_noun
from judge.text import ARTICLES, MINOR, Word, major


def describe_extras(best: Comparison, clue: Clue) -> dict[str, float]:
    """All zero unless the response holds the answer, and stray words that nothing accounts for."""
    pairing, extras = best.pairing, Extras(best, clue)
    holds_answer = not pairing.missing or (best.person and pairing.key[-1] in pairing.found and extras.after)
    before, after = (
        side if holds_answer and extras.may_be_guess(side) else () for side in (extras.before, extras.after)
    )
    sides = [side for side in (before, after) if side]
    strays = extras.strays(before + after)
    entries = [lexicon.entry(major(side)) for side in sides]
    things = {*entries, *(word.text for word in strays)}
    marks = {word.mark for word in pairing.response if word.mark and strays}
    has_name = any(map(is_name, strays))

    is_two_names = extras.key_is_name and len(pairing.key) == len(strays) == 1 and not marks
    may_be_team = extras.key_is_name and not extras.key_is_place and pairing.key[0].text == "the"
    return {
        "strays": bool(strays),
        "stray_nouns": sum(map(is_noun, strays)),
        "stray_many": len(strays) > 2,
        "stray_both_sides": len(sides) > 1,
        "stray_comma": "," in marks,
        "stray_article": sum(word.text in ARTICLES for word in before[1:] + after),
        "stray_listed": any(" " in name and lexicon.senses(name) for name in entries),
        "stray_famous": any(map(lexicon.is_proper, entries)),
        "stray_rival": any(map(extras.is_rival, things)),
        "stray_asked_for": any(
            lexicon.is_kind_of(name, kind) for name in things for kind in clue.vocabulary - MINOR
        ),
        "stray_full_name": any(
            len(side) > 1 and lexicon.is_given_name(side[0].text) for side in map(extras.strays, sides)
        ),
        "stray_by_person": has_name and best.person,
        "stray_key_known": bool(strays and lexicon.senses(extras.key)),
        # The rest are signs of a detail.
        "stray_links": sum(word.text in LINKING for word in before + after),
        "stray_echoes": sum(map(clue.mentions, before + after)),
        "stray_sentence": bool(strays) and extras.is_sentence,
        "stray_aside": "(" in marks or ":" in marks,
        "stray_lower_case": bool(strays)
        and pairing.given[0].capital
        and not any(word.capital for word in strays),
        "stray_by_mononym": is_two_names and not extras.key_is_place,
        "stray_forename": is_two_names and bool(before) and lexicon.is_given_name(strays[0].text),
        "stray_surname": is_two_names and bool(after) and lexicon.is_given_name(extras.key),
        "stray_owner": bool(before) and _is_possessive(before[-1]),
        "stray_region": bool(after) and extras.may_locate(after),
        "stray_home_town": bool(before) and not marks and may_be_team and lexicon.is_place(entries[0]),
        "stray_unit": bool(after) and pairing.key[-1].is_number and not (marks or has_name),
        "stray_compound": bool(strays) and lexicon.is_kind_of(pairing.entries[1], extras.key),
        "stray_modifier": len(strays) == 1 and bool(before and lexicon.roots(strays[0].text)) and not marks,
    }


def _is_possessive(word: Word) -> bool:
    """Apostrophes are gone by now, so this is a name with an S that it seldom has."""
    stem = word.text.removesuffix("s")
    return lexicon.zipf(stem) > lexicon.zipf(word.text) + 1 and lexicon.is_name(stem)
