import csv
import io
import zipfile
from datetime import date

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from jevpardy.bank.entries import VALUES
from jevpardy.bank.importing import limits, reading
from jevpardy.bank.importing.limits import BadFile
from jevpardy.bank.progress import silently
from tests.jevpardy.bank.making import workbook

HEADER = ["category", "value", "clue", "answer"]
ROWS = [
    ["Odds; ends", 100, "Orwell's year, and his title", "1984"],
    ["Odds; ends", 200, '"Licensed" to kill under this number', "007"],
    ["Odds; ends", 300, "Python’s word for nothing", "None"],
    ["Odds; ends", 400, "Crack its top for €5 at a café", "crème brûlée"],
    ["Odds; ends", 500, "In HTML, <b> &amp; <strong> make text this", "bold"],
]
ACROSS = "category,clue,answer\n"


def sheet(rows, **options):
    csv.writer(text := io.StringIO(), **options).writerows(rows)
    return text.getvalue()


def read(data):
    return reading.read_file(io.BytesIO(data), silently).rows


CLEAN = sheet([HEADER, *ROWS])
SAVED_AS = {
    "clean": CLEAN,
    "semicolons": sheet([HEADER, *ROWS], delimiter=";"),
    "tabs": sheet([HEADER, *ROWS], delimiter="\t"),
    "tabs with no quoting": "\n".join("\t".join(map(str, row)) for row in [HEADER, *ROWS]),
    "a BOM": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": sheet([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "decomposed accents": CLEAN.replace("è", "e\u0300"),
    "old Mac line ends": CLEAN.replace("\r\n", "\r"),
    "another header": sheet(
        [[" ANSWER", "Question", "Value ($)", "Category "], *(row[::-1] for row in ROWS)]
    ),
    "title rows": '"Friday" quiz, round 1\n[draft]\n\n' + CLEAN,
    "a sep line": "sep=;\n" + sheet([HEADER, *ROWS], delimiter=";"),
    "empty rows": sheet([HEADER, [], *ROWS[:2], [""] * 4, [" "], HEADER, *ROWS[2:], ["Total", 1500], []]),
    "other columns": sheet([["", "id", *HEADER, "notes"], *(["", 1, *row, "x"] for row in ROWS)]),
    "dollars": sheet([HEADER, *([row[0], f"${row[1] * 2:,} ", *row[2:]] for row in ROWS)]),
    "no values": sheet([row[:1] + row[2:] for row in [HEADER, *ROWS]]),
    "xlsx": workbook([HEADER, *ROWS]),
    "xlsx with numbers": workbook(
        [["Read me"]],
        [["Quiz"], [], HEADER, [*ROWS[0][:3], 1984], [*ROWS[1][:3], 7], *ROWS[2:]],
        formats={"D5": "000"},
    ),
    "xlsx in two sheets": workbook([HEADER, *ROWS[:2]], [HEADER, *ROWS[2:]]),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_sheet_gives_the_same_clues_however_it_was_saved(way, load, bank):
    load(SAVED_AS[way])
    assert bank(*HEADER) == list(map(tuple, ROWS))


@given(
    st.text("éñüßÅøç€£½°’“”–…Šœ", min_size=1, max_size=4),
    st.sampled_from(["cp1252", "utf-8", "utf-8-sig", "utf-16"]),
)
def test_the_shortest_sheet_keeps_its_accents(letters, encoding):
    answer = "x".join(letters)
    assert read(f"{ACROSS}A,B,{answer}".encode(encoding))[0].answer == answer


def test_a_worksheet_that_is_left_out_is_named(load):
    printed = load(workbook([HEADER, *ROWS], [["category", "clue", "anwser"], ["A", "B", "C"]]))
    assert 'Sheet "Sheet2": It has no header' in printed


def test_a_workbooks_cells_are_read_as_they_are_shown():
    rows = [["A", f"Clue {n}", answer] for n, answer in enumerate([0.5, 3.1, 0.1 + 0.2, True, "=A1", 0])]
    data = workbook([["category", "clue", "answer"], *rows], formats={"C2": "0%", "C3": "0.00"})
    assert [row.answer for row in read(data)] == ["50%", "3.10", "0.3", "True", "=A1", "0"]


def test_formulas_that_show_nothing_are_empty_cells():
    blank = '=IF(Z9="","",Z9)'
    rows = [["category", "clue", "answer", "accepted"], ["A", "B", "C", blank], [blank] * 4]
    source = zipfile.ZipFile(io.BytesIO(workbook(rows)))
    with zipfile.ZipFile(as_excel_saves_it := io.BytesIO(), "w") as book:
        for name in source.namelist():
            book.writestr(name, source.read(name).replace(b"><f>", b' t="str"><f>'))
    assert [(row.answer, row.accepted) for row in read(as_excel_saves_it.getvalue())] == [("C", ())]


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["200", "400"], [200, 400]),
        (["$1,000"], [500]),
        (["1.000", "800,00", "600 points", "4e2", "２００"], [500, 400, 300, 200, 100]),
        (["400", "800", "$3,500", "1600", "2 000"], [100, 200, 300, 400, 500]),
        (["100", "200", "300", "400", "$1,000"], [100, 200, 300, 400, 500]),
        (["100", "", "None", "0", "400"], [100, 200, 300, 500, 400]),
        (["1", "3", "5"], [100, 300, 500]),
        (["50", "10"], [500, 100]),
        (["15", "35", "55", "75", "95"], [100, 200, 300, 400, 500]),
        (["Easy", "easy", "medium", "medium", "HARD"], [100, 200, 300, 400, 500]),
    ],
)
def test_values_are_mapped_onto_ours(written, values):
    rows = [["A", value, f"Clue {n}", "x"] for n, value in enumerate(written)]
    assert [row.value for row in read(sheet([HEADER, *rows]).encode())] == values


@given(st.lists(st.tuples(st.sampled_from("AB"), st.none() | st.integers(0, 10**6)), min_size=1))
def test_any_amounts_become_our_values(cells):
    rows = [[category, value, "Clue", "x"] for category, value in cells]
    assert {row.value for row in read(sheet([HEADER, *rows]).encode())} <= {*VALUES}


REFUSED = {
    "The file is empty": b" \n",
    "holds no clues": ACROSS,
    "No header row": "Rivers,The longest,Nile\n",
    "Row 2: the header has no answer column": "My quiz\ncategory;clue;notes\nA;B;C\n",
    'Row 1: two columns are called "answer"': "category,clue,answer,Answer\nA,B,C,D\n",
    "Row 3 has no answer": ACROSS + 'A,"Two\nlines",C\nA,B,\n',
    "Row 3 has no category": ACROSS + "A,B,C\n,D,E\n",
    'Row 2 has more cells than the header, ending in "Nile"': ACROSS + "A,Long, and in Egypt,Nile\n",
    "Row 3: a quotation mark is out of place": ACROSS + 'A,B,C\nA,"Never closed,C\nA,D,E\n',
    'Row 2: the value "2-3" is unclear': "category,clue,answer,value\nA,B,C,2-3\n",
    'Row 2: the value "-200" is unclear': "category,clue,answer,value\nA,B,C,-200\n",
    'Row 2: the status "maybe"': "category,clue,answer,status\nA,B,C,maybe\n",
    'Row 2: "the Nile" is both accepted and rejected': "category,clue,answer,rejected\nA,B,Nile,the Nile\n",
    "Row 2: the clue has 1,001 characters": f"{ACROSS}A,{'x' * 1001},C\n",
    "row 2: the answer is a date": workbook(
        [["category", "clue", "answer"], ["A", "Half", date(2027, 1, 2)]]
    ),
    "row 2: the clue is the error #NAME": workbook([["category", "clue", "answer"], ["A", "#NAME?", "C"]]),
    "not a readable xlsx": workbook([HEADER, *ROWS])[:500],
    "UTF-16 with a BOM": CLEAN.encode("utf-16-le"),
    "Line 2 has over the limit": ACROSS + "," * 100_001,
    "not xlsx, or text": b"\x89PNG\x81\x8d\x00",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_sheet_is_refused_whole_with_the_cause_and_the_row(message, load, bank):
    with pytest.raises(CommandError, match=message):
        load(REFUSED[message])
    assert bank() == []


def test_files_past_a_limit_are_refused(run, load, tmp_path, monkeypatch):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(CommandError, match="limit of 100 MB"):
        run("import_clues", tmp_path / "huge")
    monkeypatch.setattr(reading, "MAX_CLUES", 4)
    with pytest.raises(CommandError, match="limit of 4 clues"):
        load(CLEAN)
    monkeypatch.setattr("jevpardy.bank.importing.workbooks.MAX_UNZIPPED_BYTES", 1000)
    with pytest.raises(CommandError, match="unzips to over the limit"):
        load(SAVED_AS["xlsx"])


def test_a_missing_file_or_another_kind_of_zip_gets_one_line(run, load, tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        run("import_clues", tmp_path / "absent.csv")
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("clues.csv", CLEAN)
    with pytest.raises(CommandError, match="not a readable xlsx"):
        load(zipped.getvalue())


@given(
    st.sampled_from([CLEAN.encode(), SAVED_AS["xlsx"]]),
    st.integers(0),
    st.integers(0, 9),
    st.binary(max_size=5),
)
def test_a_damaged_sheet_is_read_or_refused_and_never_crashes(data, place, cut, noise):
    place %= len(data)
    try:
        outcome = read(data[:place] + noise + data[place + cut :])
    except BadFile as error:
        outcome = str(error)
    assert outcome
