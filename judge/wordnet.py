"""Condense WordNet's database files into the table that judge.lexicon reads."""

import json
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from judge.lexicon import PERSON, TABLE, entry, zipf
from judge.text import stem, words

_PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}  # by their number in a sense key
_TELLING = 5.7  # on the Zipf scale; commoner words say little in a definition


class Synset(NamedTuple):
    offset: str
    file: int
    lemmas: list[str]
    pointers: list[list[str]]  # symbol, offset, part of speech, source and target word
    gloss: str


def build(folder: Path, output: Path = TABLE) -> int:
    """Write the table and return how many nouns it knows."""
    synsets = {part: list(_synsets(folder / f"data.{part}")) for part in dict.fromkeys(_PARTS.values())}
    nouns = synsets["noun"]
    number = {synset.offset: str(index) for index, synset in enumerate(nouns)}
    index: dict[str, list[str]] = defaultdict(list)
    for fields in map(str.split, _lines(folder / "index.noun")):
        index[_entry(fields[0])] += [number[offset] for offset in fields[-int(fields[2]) :]]

    for synset in nouns:  # people know Samuel Langhorne Clemens without his middle name
        for first, *middle, last in (lemma.split("_") for lemma in synset.lemmas if "_" in lemma):
            if synset.file == PERSON and middle and all(part[0].isupper() for part in (first, *middle, last)):
                index.setdefault(_entry(f"{first} {last}"), [number[synset.offset]])

    roots: dict[str, set[str]] = {}
    by_offset = {synset.offset: synset for synset in nouns}
    for synset in chain(*synsets.values()):
        _add_roots(roots, synset, by_offset)

    for name in index:  # hydrofluoric is a real word, though only "hydrofluoric acid" is listed
        roots |= {
            word: set() for word in name.split() if word not in roots and word.isalpha() and word[-1] != "s"
        }

    table = {
        "senses": [_sense(synset, number) for synset in nouns],
        "index": {name: " ".join(dict.fromkeys(senses)) for name, senses in index.items() if name},
        "roots": {
            word: " ".join(sorted(found)) for word, found in roots.items() if found or word not in index
        },
        "singulars": _irregular(folder / "noun.exc"),
        "infinitives": _irregular(folder / "verb.exc"),
        "parts": _usual_parts(synsets, folder / "cntlist.rev"),
        "qualities": _qualities(chain(synsets["verb"], synsets["adj"], synsets["adv"])),
    }
    output.write_bytes(lzma.compress(json.dumps(table, separators=(",", ":")).encode()))
    return len(index)


def _sense(synset: Synset, number: dict[str, str]) -> str:
    def targets(*symbols: str) -> str:
        return " ".join(number[offset] for symbol, offset, *_ in synset.pointers if symbol in symbols)

    # "English novelist; ... (1818-1848)": a person's country and birth tell relatives from strangers.
    origin = re.match(r"(?:[A-Z][a-z]+ ?)*", synset.gloss)
    born = re.search(r"\((?:born in )?(\d{4})[^()]*\)\s*$", synset.gloss)
    life = f"{origin[0].strip()},{born[1]}" if origin and born and targets("@i") else ""
    names = ",".join(dict.fromkeys(filter(None, map(_entry, synset.lemmas))))
    definition = re.findall(r"[a-z]+|\d{4}", synset.gloss.partition('; "')[0].lower())
    gloss = " ".join(sorted({stem(word) for word in definition if zipf(word) < _TELLING}))
    return "|".join((str(synset.file), names, targets("@"), targets("@i"), targets("#p"), life, gloss))


def _usual_parts(synsets: dict[str, list[Synset]], tallies: Path) -> dict[str, str]:
    """A word's senses each count once, and again for each use in WordNet's tagged texts."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for part, members in synsets.items():
        for lemma in (lemma for synset in members for lemma in synset.lemmas):
            counts[_entry(lemma)]["name" if part == "noun" and lemma[0].isupper() else part] += 1
    for key, _, uses in map(str.split, _lines(tallies)):
        word, _, code = key.partition("%")
        part = _PARTS[code[0]]
        counts[word]["name" if part == "noun" and not counts[word][part] else part] += int(uses)
    usual = {word: parts.most_common(1)[0][0] for word, parts in counts.items() if word.isalpha()}
    return {word: part for word, part in usual.items() if part != "noun"}


def _qualities(synsets: Iterable[Synset]) -> dict[str, str]:
    numbers: dict[str, list[str]] = defaultdict(list)
    for number, synset in enumerate(synsets):
        lemmas = list(filter(str.isalpha, map(_entry, synset.lemmas)))
        for lemma in lemmas if len(lemmas) > 1 else ():
            numbers[lemma].append(str(number))
    return {lemma: " ".join(found) for lemma, found in numbers.items()}


def _irregular(path: Path) -> dict[str, str]:
    """Each irregular form, with the words that it can be a form of."""
    return dict(line.strip().split(" ", 1) for line in _lines(path) if "_" not in line)


def _add_roots(roots: dict[str, set[str]], synset: Synset, nouns: dict[str, Synset]) -> None:
    """Note each single word, with the nouns that it derives from: Australian, Australia."""
    for position, lemma in enumerate(map(_entry, synset.lemmas), 1):
        if lemma.isalpha():
            roots.setdefault(lemma, set()).update(
                root
                for symbol, offset, part, link in synset.pointers
                if symbol in ("\\", "+") and part == "n" and int(link[:2], 16) == position
                if (root := _entry(nouns[offset].lemmas[int(link[2:], 16) - 1])).isalpha() and root != lemma
            )


def _entry(lemma: str) -> str:
    return entry(words(re.sub(r"\(\w+\)$", "", lemma).replace("_", " ")))


def _synsets(path: Path) -> Iterator[Synset]:
    for line in _lines(path):
        head, _, gloss = line.partition(" | ")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        pointers = [fields[start : start + 4] for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]
        yield Synset(fields[0], int(fields[1]), fields[4:end:2], pointers, gloss)


def _lines(path: Path) -> list[str]:
    """A file's records. Its licence comes first, indented."""
    return [line for line in path.read_text().splitlines() if not line.startswith(" ")]
