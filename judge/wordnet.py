"""Condense WordNet's database files into the table that judge.lexicon reads."""

import json
import lzma
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.lexicon import TABLE, entry
from judge.text import words


class Synset(NamedTuple):
    offset: str
    file: int
    lemmas: list[str]
    pointers: list[list[str]]  # symbol, offset, part of speech, source and target word
    gloss: str


def build(folder: Path, output: Path = TABLE) -> int:
    """Write the table and return how many nouns it knows."""
    nouns = list(_synsets(folder / "data.noun"))
    number = {synset.offset: str(index) for index, synset in enumerate(nouns)}
    index: dict[str, list[str]] = defaultdict(list)
    for fields in map(str.split, _lines(folder / "index.noun")):
        index[_entry(fields[0])] += [number[offset] for offset in fields[-int(fields[2]) :]]

    roots: dict[str, set[str]] = {}
    by_offset = {synset.offset: synset for synset in nouns}
    for part in ("noun", "adj", "verb", "adv"):
        for synset in nouns if part == "noun" else _synsets(folder / f"data.{part}"):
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
        "singulars": dict(line.split()[:2] for line in _lines(folder / "noun.exc") if "_" not in line),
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
    return "|".join((str(synset.file), names, targets("@"), targets("@i"), targets("#p"), life))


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
