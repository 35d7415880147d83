"""What part a word plays."""

from enum import Enum
from functools import lru_cache
from itertools import chain

from judge import lexicon
from judge.text import ARTICLES, MINOR, word_set

PREPOSITIONS = word_set(
    """about above after against along among around as at before behind below beside between beyond by during
    for from in inside into like near of off on onto out outside over since than through to under until upon
    via with within without"""
)
_FILLERS = word_set(
    """i me my we you your he him she it they them this that these those who whom whose which where when what
    been has have had do does did will would can could should so but also very just not no"""
)
_VERB_ENDINGS = [("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("s", ""), ("es", "")]
# On the Zipf scale. A word that WordNet lacks is a name, unless it is as common as this.
_EVERYDAY = 4.9


class Part(Enum):
    NOUN = "noun"
    NAME = "name"
    ADJECTIVE = "adj"
    VERB = "verb"
    FILLER = "adv"  # an adverb, a pronoun, an auxiliary or an interjection
    PREPOSITION = "preposition"
    ARTICLE = "article"
    NUMBER = "number"


@lru_cache(maxsize=16384)
def part_of(word: str) -> Part:
    """The part that a word usually plays, out of context."""
    if word[0].isdigit():
        return Part.NUMBER
    if word in PREPOSITIONS:
        return Part.PREPOSITION
    if word in ARTICLES:
        return Part.ARTICLE
    if word in _FILLERS or word in MINOR:
        return Part.FILLER
    parts, is_inflected = lexicon.table().parts, infinitive(word) != word
    if word in parts:
        part = Part(parts[word])
        if part is Part.VERB and lexicon.senses(word):
            return Part.NOUN  # as an answer, a bare "cook" or "drive" is one
        return Part.VERB if part is Part.ADJECTIVE and is_inflected else part
    if word in lexicon.table().index:
        return Part.NOUN
    if is_inflected and (parts.get(infinitive(word)) == "verb" or not word.endswith("s")):
        return Part.VERB
    if lexicon.senses(word):
        return Part.NAME if lexicon.is_proper(word) else Part.NOUN
    return Part.FILLER if lexicon.zipf(word) > _EVERYDAY else Part.NAME


@lru_cache(maxsize=16384)
def infinitive(word: str) -> str:
    """The verb that a word could be a form of, or else the word itself."""
    guesses = (word.removesuffix(end) + new for end, new in _VERB_ENDINGS if word.endswith(end))
    known = (guess for guess in guesses if len(guess) > 2 and lexicon.is_listed(guess))
    return next(chain(lexicon.table().infinitives.get(word, "").split(), known), word)
