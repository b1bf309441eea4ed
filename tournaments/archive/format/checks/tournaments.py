"""Checks that a restored season, tournament or import is whole, and names nothing of another's."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cards import is_card
from tournaments.archive.format import plans
from tournaments.archive.format.errors import Fault, Record
from tournaments.archive.format.values import expect, read_day, read_id
from tournaments.models import Format, Import, Round, Tournament
from tournaments.ranking.seasons import Method, Scoring
from tournaments.ranking.standings import MEASURES

_FRACTION = re.compile(r"-?[0-9]{1,40}(/[1-9][0-9]{0,40})?")
_FRACTIONS = ("place_points", "against_par", "worth")
_CELL = {"rank": int, "games": int, "dropped": bool, **dict.fromkeys(_FRACTIONS, str)}
_FIGURES = {"cells": [(_CELL, None)], "tied": bool, "tie_break": (str, None)}
_OTHER = {**_FIGURES, "rank": (int, None), "position": int}
_TEAM = {
    "id": str,
    "name": str,
    "rank": (int, None),
    "figures": [str],
    "tied": bool,
    "tie_break": (str, None),
    "nights": int,
    "measures": [str],
}
_SCORING = {
    "method": str,
    "best_nights": (int, None),
    "qualifying_games": int,
    "position_points": [int],
}


class Seated(NamedTuple):
    """Holds what a game says of itself, for the table that points at it."""

    tournament: str
    ranked: tuple[str, ...]
    other_game: str | None


def check_season(season: Record) -> None:
    revisions = season["revisions"]
    if [revision["number"] for revision in revisions] != list(range(1, len(revisions) + 1)):
        raise Fault(_("The revisions must be numbered from 1, with none missing."), "revisions")
    for index, revision in enumerate(revisions):
        try:
            _check_revision(revision)
        except Fault as fault:
            raise fault.within(f"revisions[{index}]") from None


def check_tournament(tournament: Record, games: Mapping[str, Seated]) -> None:
    entries = {entry["id"]: entry["player"] for entry in tournament["entries"]}
    if not all(is_card(cut["card"]) for e in tournament["entries"] for cut in e["card_cuts"]):
        raise Fault(_("A card is a rank and a suit, such as KS."), "entries.card_cuts")
    rounds, entered = tournament["rounds"], set(entries.values())
    if sorted(round_["number"] for round_ in rounds) != list(range(1, len(rounds) + 1)):
        raise Fault(_("The rounds must be numbered from 1, with none missing."), "rounds")
    if tournament["status"] == Tournament.Status.RUNNING and not rounds:
        raise Fault(_("A tournament that is under way needs a round."), "rounds")
    for index, round_ in enumerate(rounds):
        try:
            _check_round(round_, entries)
            for table in round_["tables"]:
                _check_table(table, round_, games.get(table["game"]), tournament, entered)
        except Fault as fault:
            raise fault.within(f"rounds[{index}]") from None
    if plan := tournament["plan"]:
        expect(plan["table_numbers"], [int], "plan.table_numbers")
        _check_planned(plan["rounds"], entries, "plan.rounds")
        if any(len(each["tables"]) > len(plan["table_numbers"]) for each in plan["rounds"]):
            raise Fault(_("There are fewer numbers than tables."), "plan.table_numbers")


def check_import(job: Record) -> None:
    expect(job, {"player_ids": [str], "filled": dict}, "")
    expect(list(job["filled"].values()), [[str]], "filled")
    if not all({"email", "phone"}.issuperset(fields) for fields in job["filled"].values()):
        raise Fault(_("An import fills in only addresses and phone numbers."), "filled")
    if job["status"] in Import.UNFINISHED or job["stored_at"] is None:
        raise Fault(_("An archive holds no unfinished import."), "status")


def _check_revision(revision: Record) -> None:
    expect(revision["scoring"], _SCORING, "scoring")
    expect(revision["nights"], [[str]], "nights")
    if revision["scoring"]["method"] not in list(Method):
        raise Fault(_("No season is ranked in this way."), "scoring.method")
    for night in revision["nights"]:
        if len(night) != 3:
            raise Fault(_("A night is an id, a name and a date."), "nights")
        read_id(night[0])
        read_day(night[2])
    scoring = revision["scoring"]
    deciders = (None, *Scoring(Method(scoring["method"]), mixed=bool(scoring.get("mixed"))).order)
    _check_teams(revision["teams"])
    own = [line["figures"] for line in revision["lines"]]
    expect(own, [_FIGURES], "lines.figures")
    expect([figures.get("division", "") for figures in own], [str], "lines.figures")
    others = [figures["other"] for figures in own if "other" in figures]
    expect(others, [_OTHER], "lines.figures")
    for figures in (*own, *others):
        exact = (cell[key] for cell in figures["cells"] if cell for key in _FRACTIONS)
        if not (
            len(figures["cells"]) == len(revision["nights"])
            and figures["tie_break"] in deciders
            and all(map(_FRACTION.fullmatch, exact))
        ):
            raise Fault(_("These figures do not fit the table."), "lines.figures")


def _check_teams(teams: list[Record]) -> None:
    expect(teams, [_TEAM], "teams")
    for team in teams:
        if not (
            team.keys() == _TEAM.keys()
            and 0
            < len(team["figures"])
            == len(MEASURES.keys() & team["measures"])
            == len(team["measures"])
            and team["tie_break"] in (None, *team["measures"])
            and all(map(_FRACTION.fullmatch, team["figures"]))
        ):
            raise Fault(_("These figures do not fit the table."), "teams")


def _check_round(round_: Record, entries: Mapping[str, str]) -> None:
    expect(round_["mix"], [int], "mix")
    if round_["format"] == Format.KNOCKOUT and not round_["cut_size"]:
        raise Fault(_("A knockout needs its number of players."), "cut_size")
    places = [*round_["byes"], *(place for t in round_["tables"] for place in t["places"])]
    if not all(place["entry"] in entries for place in places):
        raise Fault(_("This seats an entry of another tournament, or of none."))
    _check_planned(round_["outlook"], entries, "outlook")


def _check_table(
    table: Record, round_: Record, game: Seated | None, tournament: Record, entered: set[str]
) -> None:
    if table["game"] is None and round_["status"] not in Round.ANNOUNCED:
        return
    own = (tournament["id"], tournament["other_game"])
    if game is None or (game.tournament, game.other_game) != own:
        raise Fault(_("A table needs a game of this tournament."), "tables.game")
    if not entered.issuperset(game.ranked):
        raise Fault(_("Its game ranks a player who has no entry."), "tables.game")


def _check_planned(rounds: list[Record], entries: Mapping[str, str], path: str) -> None:
    expect(rounds, plans.PATTERN, path)
    for planned in rounds:
        named = plans.entries_in(planned)
        if len(entries.keys() & named) < len(named):
            raise Fault(_("This seats an entry twice, or one of another tournament."), path)
