"""Takes a key out of whatever a server sends back."""

import re
from functools import lru_cache

# A shorter "key" is a placeholder such as "ollama", and may well be a word of the reply.
SHORTEST_SECRET = 8


def without_key(text: str, key: str) -> str:
    return _spellings(key).sub("[key]", text) if len(key) >= SHORTEST_SECRET else text


@lru_cache(maxsize=64)
def _spellings(key: str) -> re.Pattern[str]:
    """Matches a key as it is, and with any of its marks escaped for JSON, HTML or a URL."""

    def spelled(mark: str) -> str:
        code = ord(mark)
        return rf"(?i:\\{{0,3}}{re.escape(mark)}|\\{{1,2}}u{code:04x}|&#{code};|&#x{code:x};|%{code:02x})"

    return re.compile("".join(character if character.isalnum() else spelled(character) for character in key))
