"""Text reduced to what matters when answers are compared."""

import re

from anyascii import anyascii

ARTICLES = frozenset({"a", "an", "the"})


def normalise(text: str) -> str:
    """Drop case, accents, punctuation and a leading article."""
    words = re.findall(r"[a-z0-9]+", anyascii(text).lower().replace("&", " and ").replace("'", ""))
    return " ".join(words[1:] if len(words) > 1 and words[0] in ARTICLES else words)
