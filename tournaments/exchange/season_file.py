"""A season's table as a spreadsheet."""

import csv
import io
from fractions import Fraction

from django.utils.translation import gettext as _

from tournaments.queries.seasons_table import SeasonRow, SeasonTable

FORMULA_STARTS = ("=", "+", "-", "@")
PLACES = 2

Value = str | int | Fraction | None


def season_csv(table: SeasonTable) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    header: list[Value] = [
        *(_("Rank"), _("Player"), _("Points"), _("Average against par")),
        *(_("Games"), _("Nights"), _("Nights won")),
        *(f"{night.day.isoformat()} {night.name}" for night in table.nights),
        *(_("Dropped nights"), _("Tie")),
    ]
    file = io.StringIO()
    rows = [header, *(_values(table, row) for row in table.rows)]
    csv.writer(file).writerows([_cell(value) for value in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _values(table: SeasonTable, row: SeasonRow) -> list[Value]:
    line = row.line
    nights = zip(table.nights, line.cells, strict=True)
    return [
        *(line.rank, str(row.player), None if table.by_average else line.points, line.average),
        *(line.games, len(line.played), line.nights_won),
        *(cell.worth if cell else None for cell in line.cells),
        " ".join(night.day.isoformat() for night, cell in nights if cell and cell.dropped),
        row.tie,
    ]


def _cell(value: Value) -> str | int | float | None:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(round(value, PLACES))
    if isinstance(value, str) and value.startswith(FORMULA_STARTS):
        return f"'{value}"  # or a spreadsheet would run it
    return value
