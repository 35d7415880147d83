"""Tells whether one name could be taken for another."""

import re
import unicodedata

from anyascii import anyascii

# Cyrillic and Greek letters that are drawn like Latin ones. Transliteration would go by their sound.
_DRAWN_ALIKE = str.maketrans(
    "аеорсухіјѕѵԁӏАВЕКМНОРСТУХІЈЅѴοναιρΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
    "aeopcyxijsvdlABEKMHOPCTYXIJSVovaipABEZHIKMNOPTYX",
)
_EASILY_MISREAD = str.maketrans("i10", "llo")
_SCRIPTS_WRITTEN_WITH_LATIN = {"LATIN", "CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL"}


def look_of(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or look-alike characters."""
    plain = re.sub(r"[^a-z0-9]", "", anyascii(name.translate(_DRAWN_ALIKE)).lower())
    return plain.translate(_EASILY_MISREAD).replace("rn", "m").replace("vv", "w")


def _any_of(words: str) -> str:
    return "|".join(map(look_of, words.split()))


_MODELS = _any_of("jev gpt chatgpt claude gemini deepseek llama stockfish smollm openai typesafe anthropic")
_EDITIONS = _any_of("ai bot llm official latest preview arena mini nano luna pro flash opus sonnet haiku v")
_LIKE_A_MODEL = re.compile(rf"({_any_of('the real official')})*({_MODELS})({_EDITIONS}|[lo2-9])*")
_LIKE_THE_SITE = re.compile(
    rf"({_any_of('admin administrator staff moderator you formerplayer hiddenplayer')})[lo2-9]*"
)


def passes_for_a_model(name: str) -> bool:
    return bool(_LIKE_A_MODEL.fullmatch(look_of(name)))


def passes_for_the_site(name: str) -> bool:
    return bool(_LIKE_THE_SITE.fullmatch(look_of(name)))


def mixes_alphabets(name: str) -> bool:
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in name if letter.isalpha()}
    return len(scripts) > 1 and not scripts <= _SCRIPTS_WRITTEN_WITH_LATIN
