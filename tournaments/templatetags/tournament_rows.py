"""Draws long lists of standings, seats and arrivals through `core.caching.fragment_cache`."""

from collections.abc import Iterable
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.common.queries import Score
from games.models import Game
from games.templatetags.game_rows import seat_rows
from salad_league.clubs.access import Access
from salad_league.clubs.models import Club, Player
from salad_league.core.caching.fragment_cache import draw_each, draw_rows
from tournaments.entries.queries import Arrival
from tournaments.models import Entry, Table
from tournaments.ranking.standings import Stage
from tournaments.rounds.queries.progress import Progress
from tournaments.standings.queries import Row

register = template.Library()

Ratio = tuple[int, int]  # far quicker to make and to hash than a float or a fraction
Played = tuple[str, int, Ratio]  # a round's kind, its real score, and that against par


class RankRow(NamedTuple):
    """Holds a rank apart from the figures, since one score moves hundreds of ranks."""

    player: str
    rank: str
    tie: str
    figures: SafeString


class StandingRow(NamedTuple):
    slug: str
    player: str
    name: str
    rounds: tuple[Played, ...]
    in_columns: bool
    penalty: int
    total: int
    raw_total: float | None  # where it ranks: with penalties and charges
    against_par: float
    place_points: float
    wins: int
    cut: str
    stage: Stage | None
    handicap: int | None  # in net standings, beside the `scratch` score against par
    scratch: float


class RoundCell(NamedTuple):
    kind: str
    score: int
    against_par: float
    in_column: bool


class TableCard(NamedTuple):
    slug: str
    number: int
    name: str
    seats: SafeString
    game: str = ""
    status: Game.Status | None = None
    progress: Progress | None = None
    online_path: str = ""
    takes_scores: bool = False
    code: str = ""
    has_hands: bool = True


class NameRow(NamedTuple):
    player: str
    name: str
    table: str


class WallRow(NamedTuple):
    name: str
    number: int | None  # with none, it is a bye
    table_name: str


class DoorRow(NamedTuple):
    player: str
    name: str
    namesake: str
    entry: str = ""
    status: Entry.Status | None = None
    paid: bool = False
    queue: int | None = None
    has_played: bool = False
    full: bool = False
    has_fee: bool = False


@register.simple_tag
def standing_rows(
    club: Club, rows: list[Row], by_total: bool, in_columns: bool, net: bool
) -> SafeString:
    figures = (_standing(club, row, by_total, in_columns, net) for row in rows)
    drawn = draw_each("standings/rows/standing.html", figures)
    return draw_rows("standings/rows/rank.html", map(_rank, rows, drawn))


@register.simple_tag
def projected_standings(club: Club, rows: list[Row], by_total: bool) -> SafeString:
    figures = (_standing(club, row, by_total, in_columns=False) for row in rows)
    drawn = draw_each("projector/rows/standing.html", figures)
    return draw_rows("projector/rows/rank.html", map(_rank, rows, drawn))


@register.simple_tag
def projected_seats(seats: Iterable[tuple[str, Table | None]]) -> SafeString:
    rows = (WallRow(name, t.number if t else None, t.name if t else "") for name, t in seats)
    return draw_rows("projector/rows/seat.html", rows)


@register.simple_tag
def round_cells(rounds: Iterable[Played], *, in_columns: bool = False) -> SafeString:
    cells = (RoundCell(kind, score, up / down, in_columns) for kind, score, (up, down) in rounds)
    return draw_rows("rounds/rows/outcome.html", cells, "" if in_columns else " · ")


@register.simple_tag(takes_context=True)
def table_card(context: template.Context, table: Table, scores: list[Score]) -> SafeString:
    access, game = context["access"], table.game
    is_void = game is not None and game.status == Game.Status.VOID
    is_salad = context["tournament"].other_game_id is None
    with context.push(dealing=is_salad and not is_void and not context.get("brief")):
        card = TableCard(access.club.slug, table.number, str(table), seat_rows(context, scores))
    if game:
        is_playing = game.status == Game.Status.PLAYING
        takes_scores = is_playing and access.is_organiser and not context.get("plain")
        shows_code = takes_scores and context.get("with_codes") and not game.is_online
        card = card._replace(
            game=game.public_id,
            status=Game.Status(game.status),
            progress=(context.get("progress") or {}).get(table.number) if is_playing else None,
            online_path=game.online_path if game.is_live_online else "",
            takes_scores=takes_scores,
            has_hands=is_salad,
            code=game.printed_code if shows_code else "",
        )
    return draw_rows("rounds/rows/table.html", [card])


@register.simple_tag
def name_rows(seats: list[tuple[Player, Table]]) -> SafeString:
    names = {table: str(table) for table in {table for _player, table in seats}}
    rows = (NameRow(player.public_id, str(player), names[table]) for player, table in seats)
    return draw_rows("rounds/rows/name.html", rows)


@register.simple_tag
def door_rows(access: Access, arrivals: Iterable[Arrival], *, full: bool = False) -> SafeString:
    return draw_rows("desk/rows/door.html", (_arrival(access, a, full) for a in arrivals))


def _rank(row: Row, figures: SafeString) -> RankRow:
    return RankRow(row.player.public_id, str(row.standing.rank), row.tie, figures)


def _standing(
    club: Club, row: Row, by_total: bool, in_columns: bool, net: bool = False
) -> StandingRow:
    standing = row.standing
    return StandingRow(
        slug=club.slug,
        player=row.player.public_id,
        name=str(row.player),
        rounds=tuple(
            [(r.kind, int(r.total), r.against_par.as_integer_ratio()) for r in standing.rounds]
        ),
        in_columns=in_columns,
        penalty=abs(standing.penalty),
        total=standing.total,
        raw_total=float(standing.charged_total) if by_total else None,
        against_par=float(standing.against_par),
        place_points=float(standing.place_points),
        wins=standing.wins,
        cut=str(row.cut or ""),
        stage=standing.stage,
        handicap=row.handicap if net else None,
        scratch=float(standing.against_par + standing.handicap) if net else 0,
    )


def _arrival(access: Access, arrival: Arrival, full: bool) -> DoorRow:
    player, entry, namesake = arrival.player, arrival.entry, ""
    if arrival.has_namesake:
        context = {"access": access, "club": access.club, "player": player}
        namesake = render_to_string("entries/_namesake.html", context)
    if entry is None:
        return DoorRow(player.public_id, str(player), namesake)
    return DoorRow(
        player.public_id,
        str(player),
        namesake,
        entry=entry.public_id,
        status=Entry.Status(entry.status),
        paid=entry.paid,
        queue=arrival.queue,
        has_played=arrival.has_played,
        full=full,
        has_fee=entry.tournament.fee > 0,
    )
