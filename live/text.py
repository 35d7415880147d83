"""Postgres refuses the NUL character, and no encoder takes half of a surrogate pair. JSON can hold both."""

import re

# Escaped backslashes and whole pairs are matched too, so that they are left alone.
_ESCAPES = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\u0000|\\ud[89a-f]\w\w)", re.IGNORECASE)


def without_nuls(text: str) -> str:
    return text.replace("\0", "\ufffd")


def storable(json_text: str) -> str:
    """With U+FFFD in place of each NUL, and of each escape for a NUL or a lone surrogate."""
    if "\\u" in json_text:
        json_text = _ESCAPES.sub(lambda found: "\ufffd" if found[1] else found[0], json_text)
    return without_nuls(json_text)
