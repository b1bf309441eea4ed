"""Writes a club's records as spreadsheets. Rosters and results can be imported again."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.direction import Direction
from games.models import Game, OtherGame, Seat
from games.models.other_games import direction_of
from games.ratings.queries import club_ratings
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.models import Club, Group
from salad_league.clubs.queries import by_name
from salad_league.core.spreadsheets.writing import Sheet, Value
from tournaments.common.queries.rounds import games_of
from tournaments.groups.selection import OFFICIAL, Selection
from tournaments.models import Place, Round, Tournament
from tournaments.ranking.tally import Kind
from tournaments.seasons.queries.table import SeasonRow, SeasonTable
from tournaments.spreadsheets.queries.stored_games import names_in_files, stored_games
from tournaments.standings.queries import standings_of
from tournaments.teams.queries import TeamTable

Rows = Iterator[list[Value]]


def roster_sheet(club: Club) -> Sheet:
    """Lists the players with their contact details, so it is for organisers alone."""
    names = names_in_files(club)
    contacts = {c.player_id: (c.email, c.phone) for c in Contact.objects.filter(player__club=club)}
    rows = (
        [
            *((p.name, p.nickname) if names.get(p.pk, str(p)) == str(p) else (names[p.pk], "")),
            *contacts.get(p.pk, ("", "")),
        ]
        for p in by_name(club.players.all())
    )
    return Sheet(_("Players"), [_("Name"), _("Known as"), _("Email"), _("Phone")], rows)


def whose(club: Club, game: OtherGame | None) -> str:
    """Begins the name of a file that is about one of the club's games."""
    return f"{club.slug} {game}" if game else club.slug


def club_results_sheet(club: Club, game: OtherGame | None = None) -> Sheet:
    """Lists one game's results, or Salad's, since a file is imported as those of one game."""
    return _results_sheet(club, club.games.filter(other_game=game), direction_of(game))


def ratings_sheet(club: Club, game: OtherGame | None = None, group: Group | None = None) -> Sheet:
    header = [_("Rank"), _("Player"), _("Rating"), _("Games"), _("Last played")]
    rows = (
        [
            *(getattr(row, "rank"), str(row.player), row.rating, row.games, row.last_played),  # noqa: B009
            *(_yes(row.provisional), _yes(getattr(row, "active"))),  # noqa: B009
        ]
        for row in club_ratings(club, game, group=group)
    )
    return Sheet(_("Ratings"), [*header, _("Provisional"), _("Active")], rows)


def results_sheet(tournament: Tournament) -> Sheet:
    return _results_sheet(tournament.club, games_of(tournament), tournament.direction)


def seating_sheet(tournament: Tournament) -> Sheet:
    """Lists the seats of published rounds. Seat 1 deals first."""
    places = Place.objects.filter(round__tournament=tournament, round__status__in=Round.ANNOUNCED)
    ordered = places.select_related("round", "table", "entry__player").defer("round__outlook")
    rows: list[list[Value]] = [
        [p.round.number, p.table.number, p.table.name, p.position + 1, str(p.entry.player)]
        if p.table
        else [p.round.number, None, _("Bye"), None, str(p.entry.player)]
        for p in ordered.order_by("round__number", "table__number", "position")
    ]
    rows.sort(key=lambda row: (row[0], row[1] is None))  # databases disagree on where nulls go
    header = [_("Round"), _("Table"), _("Table name"), _("Seat"), _("Player")]
    return Sheet(_("Seating"), header, rows)


def standings_sheet(tournament: Tournament, selection: Selection = OFFICIAL) -> Sheet:
    net = tournament.is_net(selection.net)
    ranked = standings_of(tournament, group=selection.group, net=net)
    played = len(ranked[0].standing.rounds) if ranked else 0
    header = [
        *(_("Rank"), _("Player"), _("Games"), _("Total")),
        *((_("Against par"), _("Handicap"), _("Net")) if net else (_("Against par"),)),
        *(_("Place points"), _("Wins"), _("Penalty")),
        *(_("Round %(number)d") % {"number": number} for number in range(1, played + 1)),
        _("Tie"),
    ]

    def rows() -> Rows:
        for row in ranked:
            own = row.standing
            yield [
                *(own.rank, str(row.player), own.games, own.total),
                *((own.against_par + own.handicap, row.handicap) if net else ()),
                *(own.against_par, own.place_points, own.wins, own.penalty),
                *(outcome.total if outcome.kind == Kind.PLAYED else None for outcome in own.rounds),
                row.tie,
            ]

    return Sheet(_("Standings"), header, rows())


def teams_sheet(table: TeamTable) -> Sheet:
    header = [_("Rank"), _("Team"), *map(capfirst, table.headings), _("Tie")]
    rows: list[list[Value]] = [
        [row.rank, row.name, *(each if row.rank else None for each in row.figures), row.tie]
        for row in table.rows
    ]
    return Sheet(_("Teams"), header, rows)


def _results_sheet(club: Club, games: QuerySet[Game], direction: Direction) -> Sheet:
    def rows() -> Rows:
        names, stand_in = names_in_files(club), _yes(True)
        for label, day, _key, seats, totals in stored_games(games, with_bots=True):
            best_first = sorted(totals, key=direction.orient)
            for (player, name, ranked), total in zip(seats, totals, strict=False):
                shown, place = names.get(player or 0, name), 1 + best_first.index(total)
                yield [label, day, shown, total, place, "" if ranked else stand_in]

    header = [_("Game"), _("Date"), _("Player"), _("Score"), _("Place"), _("Stand-in")]
    size = Seat.objects.filter(game__in=games.filter(status=Game.Status.CONFIRMED)).count()
    return Sheet(_("Results"), header, rows(), size)


def _yes(truth: bool) -> str:
    return _("yes") if truth else ""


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
        *(line.rank, str(row.player), None if table.by_average else line.points, row.average),
        *(line.games, len(line.played), line.nights_won),
        *(cell.worth if cell else None for cell in line.cells),
        " ".join(night.day.isoformat() for night, cell in nights if cell and cell.dropped),
        row.tie,
    ]
