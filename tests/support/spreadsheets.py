"""Files for the tests of imports. Every name here is made up."""

import csv
import io
from datetime import date

from openpyxl import Workbook

from tests.support.sweeps import sweep_once
from tournaments.spreadsheets.reading.findings import Choices
from tournaments.spreadsheets.services import imports

LONG = """game,date,player,score
1,2024-03-14,Zoë Frisée,1120
1,2024-03-14,Basil Endive,0
1,2024-03-14,Hazel Crouton,-20
2,2024-04-03,Zoë Frisée,120
2,2024-04-03,Basil Endive,500
2,2024-04-03,Hazel Crouton,100
2,2024-04-03,Kale Green,600
"""
GAMES = [
    ("1", date(2024, 3, 14), {"Zoë Frisée": 1120, "Basil Endive": 0, "Hazel Crouton": -20}),
    (
        "2",
        date(2024, 4, 3),
        {"Zoë Frisée": 120, "Basil Endive": 500, "Hazel Crouton": 100, "Kale Green": 600},
    ),
]


def cells(text):
    return list(csv.reader(text.splitlines()))


def workbook(epoch=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    book.epoch = epoch or book.epoch
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def worked(job):
    sweep_once()
    job.refresh_from_db()
    return job


def previewed(club, content, kind="results", **choices):
    data = content.encode() if isinstance(content, str) else content
    return worked(imports.start_import(club, kind, data, choices=Choices(**choices), by=None))


def preview(job):
    return imports.upload_of(job)[1]


def imported(club, content, kind="results", **choices):
    job = worked(imports.confirm_import(previewed(club, content, kind, **choices), by=None))
    assert job.status == "done"
    return job


def undone(job):
    return worked(imports.undo_import(job, by=None))
