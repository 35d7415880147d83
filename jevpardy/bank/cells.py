"""How text and lists are written in a sheet's cells, and read back."""

import json
import re
from collections.abc import Sequence

_FORMULA = re.compile(r"'*[=+\-@]")
_LIST_SEPARATOR = re.compile(r"[|;\n]")
_JSON_LIST = re.compile(r'\["(?:[^"\\]|\\["\\])*"(?:, ?"(?:[^"\\]|\\["\\])*")*\]')


def guard(text: str) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def join(texts: Sequence[str]) -> str:
    cell = " | ".join(texts)
    return cell if split(cell) == list(texts) else json.dumps(texts, ensure_ascii=False)


def split(cell: str) -> list[str]:
    if _JSON_LIST.fullmatch(cell):
        return list(json.loads(cell, strict=False))
    return [text.strip() for text in _LIST_SEPARATOR.split(cell) if text.strip()]
