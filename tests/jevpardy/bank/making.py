"""Small banks, and games that were played on them."""

import io
import itertools

import openpyxl

from jevpardy import tallies
from jevpardy.bank.entries import VALUES
from jevpardy.bank.models import Category, Clue
from jevpardy.models import Room

serial = itertools.count()


def make_clue(text=None, answer=None, category="Rivers", value=100, **fields):
    return Clue.objects.create(
        category=Category.objects.get_or_create(name=category)[0],
        value=value,
        text=text or f"Riddle {next(serial)}",
        answer=answer or f"solution{next(serial)}",
        **fields,
    )


def make_column(category, **fields):
    return [make_clue(category=category, value=value, **fields) for value in VALUES]


def play(clue, player, outcome, response="", fresh=True):
    room = Room.objects.create(host=player)
    square = room.squares.create(
        clue=clue,
        column=0,
        value=clue.value,
        category=clue.category,
        text=clue.text,
        answer=clue.answer,
        fresh=fresh,
    )
    seat = room.seats.create(player=player)
    square.attempts.create(seat=seat, outcome=outcome, response=response, out_at=1, end_to_end_seconds=1)
    tallies.add(square.attempts.all())
    return square


def workbook(*sheets, formats=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for address, pattern in (formats or {}).items():
        sheet[address].number_format = pattern
    book.save(saved := io.BytesIO())
    return saved.getvalue()
