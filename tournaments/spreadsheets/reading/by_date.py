"""Spots the one common layout that cannot be read: a row per player and a column per date."""

from salad_league.core.i18n import gettext as _
from tournaments.spreadsheets.reading.findings import Findings
from tournaments.spreadsheets.reading.header import Header, is_date
from tournaments.spreadsheets.reading.headings import numbers_a_game


def refuse_if_by_date(header: Header, findings: Findings) -> bool:
    headings = header.headings
    roles = [heading.role for heading in headings]
    days = [h for h in headings if not h.role and is_date(h.text)]
    if "score" not in roles:
        days += [h for h in headings if numbers_a_game(h)]
    if "date" in roles or roles.count("player") > 1:
        return False
    named = not {"player", "first", "last"}.isdisjoint(roles)
    labelled = any(h.role in ("game", "table") and h.weight >= 0 for h in headings)
    if len(days) < (1 if named and not labelled else 2):
        return False
    problem = _(
        "a sheet with a row for each player and a column for each date or game cannot be imported, "
        "since it does not say who sat together. Give each game a row, with the date and a "
        "column for each player."
    )
    findings.refuse(header.row.line, problem)
    return True
