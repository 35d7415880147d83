"""Files of cases: JSON Lines of {id, category, clue, answers, response}, and `correct` where labelled."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from judge.cases import Case
from judge.examples import Example

BUILT_IN = Path(__file__).parent / "data" / "cases"
MAX_ANSWERS = 1000


class BadCases(ValueError):
    """Its text tells the user what is wrong with the cases."""


class Row(BaseModel):
    id: str | int | None = None
    source: str | None = None
    category: str | None = None
    clue: str | None = None
    answers: list[str] = Field(min_length=1, max_length=MAX_ANSWERS)
    rejected: list[str] = Field(default=[], max_length=MAX_ANSWERS)
    response: str
    correct: bool | None = None

    @property
    def case(self) -> Case:
        return Case(
            self.category or "", self.clue or "", tuple(self.answers), self.response, tuple(self.rejected)
        )


def read_rows(lines: Iterable[bytes], name: str) -> Iterator[tuple[int, Row]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            yield number, Row.model_validate_json(line.removeprefix(b"\xef\xbb\xbf"))
        except ValidationError as error:
            first = error.errors()[0]
            problem = ": ".join([*map(str, first["loc"][:1]), first["msg"]])
            raise BadCases(f"{name}, line {number}: {problem}") from None


def read_examples(lines: Iterable[bytes], name: str) -> Iterator[Example]:
    for number, row in read_rows(lines, name):
        if row.correct is None:
            raise BadCases(f"{name}, line {number}: correct: a label of true or false is required")
        yield Example(row.case, row.correct, row.source or name)


def load_examples(paths: Iterable[Path]) -> list[Example]:
    """The examples in these files, and in these folders' .jsonl files. Each is read once."""
    files = (file for path in paths for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path]))
    examples: list[Example] = []
    for place, file in {file.resolve(): file for file in files}.items():
        name = f"built-in {file.stem}" if place.parent == BUILT_IN.resolve() else file.name
        with file.open("rb") as lines:
            examples += read_examples(lines, name)
    return examples
