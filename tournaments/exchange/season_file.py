"""A season's table as a spreadsheet."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from salad_league.core.tables.writing import Sheet, Value
from tournaments.queries.seasons_table import SeasonRow, SeasonTable


def season_sheet(table: SeasonTable) -> Sheet:
    header = [
        *(_("Rank"), _("Player"), _("Points"), _("Average against par")),
        *(_("Games"), _("Nights"), _("Nights won")),
        *(f"{night.day.isoformat()} {night.name}" for night in table.nights),
        *(_("Dropped nights"), _("Tie")),
    ]
    return Sheet(
        pgettext("of a season", "Table"), header, [_values(table, row) for row in table.rows]
    )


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
