"""Looks up seasons, their nights, and what each night gives to the table."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction

from django.core.cache import cache
from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import ngettext

from games.models import Game
from salad_league.clubs.models import Club
from tournaments.common.queries.entries import club_tournaments
from tournaments.groups.queries import Lineups, lineups_by_night, named
from tournaments.models import Place, Round, Season, Table, Tournament
from tournaments.models.tournament import CUT_FORMATS
from tournaments.ranking.seasons import Finish, Method, Night
from tournaments.ranking.standings import Standing, rank_among
from tournaments.ranking.tally import EXCUSED_PLACE_POINTS, Kind
from tournaments.standings.queries import CACHE_FORMAT, CACHE_SECONDS, rank_all
from tournaments.teams.queries import TeamNight, rank_teams

NIGHTS_AHEAD = 2


@dataclass(frozen=True)
class Results:
    """Holds what a finished night gives to its season. With no handicaps, net is scratch."""

    scratch: Night = field(default_factory=dict)
    net: Night = field(default_factory=dict)
    teams: TeamNight = field(default_factory=lambda: TeamNight([], {}))
    idle: Night = field(default_factory=dict)  # those who had only byes and void games

    def players(self, *, net: bool) -> Night:
        return self.net if net else self.scratch

    def scored_by(self, method: Method, *, net: bool) -> Night:
        """Returns all who get something in a season's table. The idle have only place points."""
        return {**(self.idle if method == Method.PLACE_POINTS else {}), **self.players(net=net)}


@dataclass(frozen=True)
class Fixture:
    """Holds a night of a season, and its results once it is finished."""

    night: Tournament
    given: Results
    counts: bool

    @property
    def results(self) -> Night:
        """Returns the results that decide its winners."""
        return self.given.players(net=self.night.by_net)

    @property
    def winners(self) -> list[int]:
        return [player for player, finish in self.results.items() if finish.rank == 1]

    @property
    def is_short(self) -> bool:
        """Tells whether the night was played by too few to count."""
        finished = self.night.status == Tournament.Status.FINISHED
        return finished and not self.counts and not self.night.is_season_final


def club_seasons(club: Club) -> QuerySet[Season]:
    """Returns open seasons and then the latest, each with its first and last night's start."""
    seasons = club.seasons.select_related("ruleset", "other_game").annotate(
        begins=Min("nights__starts_at"), ends=Max("nights__starts_at"), night_count=Count("nights")
    )
    return seasons.order_by("is_closed", "-pk")


def season_in_view(club: Club) -> Season | None:
    """Returns the season with the latest finished night."""
    nights = club.tournaments.filter(status=Tournament.Status.FINISHED, season__isnull=False)
    night = nights.order_by("starts_at").last()
    return club.seasons.filter(pk=night.season_id).first() if night and night.season_id else None


def nights_of(season: Season) -> QuerySet[Tournament]:
    """Returns the season's nights, including the final."""
    return season.nights.select_related("other_game").order_by("starts_at", "pk")


def league_nights(season: Season) -> QuerySet[Tournament]:
    return nights_of(season).filter(is_season_final=False)


def final_of(season: Season) -> Tournament | None:
    return season.nights.filter(is_season_final=True).first()


def best_nights_warning(season: Season) -> str:
    """Warns of too few nights. It never refuses, since a season can always gain or lose some."""
    if season.is_closed or season.method == Method.AVERAGE or not season.best_nights:
        return ""
    planned = league_nights(season).exclude(status=Tournament.Status.CANCELLED).count()
    if not 0 < planned < season.best_nights:
        return ""
    message = ngettext(
        "The best %(best)d nights count, but only %(planned)d is planned, so none is dropped.",
        "The best %(best)d nights count, but only %(planned)d are planned, so none is dropped.",
        planned,
    )
    return message % {"best": season.best_nights, "planned": planned}


def coming_up(club: Club) -> list[Tournament]:
    """Lists nights under way, then the rest by date, with only the next few of each season."""
    coming, ahead, today = [], Counter[int](), club.today()
    unfinished = club_tournaments(club).exclude(status=Tournament.Status.FINISHED)
    for night in unfinished.order_by("starts_at", "pk"):
        day = day_of(night, club)
        if night.status == Tournament.Status.CANCELLED and day < today:
            continue
        if night.season_id and night.status != Tournament.Status.RUNNING and day >= today:
            ahead[night.season_id] += 1
            if ahead[night.season_id] > NIGHTS_AHEAD:
                continue
        coming.append(night)
    return sorted(coming, key=lambda night: night.status != Tournament.Status.RUNNING)


def day_of(night: Tournament, club: Club) -> date:
    return timezone.localdate(night.starts_at, club.zone)


def fixtures_of(season: Season) -> list[Fixture]:
    results = _given_by(season.nights.all())
    fixtures = []
    for night in nights_of(season):
        found = results.get(night, Results())
        counts = len(found.scratch) >= season.minimum_field and not night.is_season_final
        fixtures.append(Fixture(night, found, counts))
    return fixtures


def results_of(nights: QuerySet[Tournament]) -> dict[int, Night]:
    """Returns the results that decide each finished night's winners."""
    return {night.pk: own.players(net=night.by_net) for night, own in _given_by(nights).items()}


def _given_by(nights: QuerySet[Tournament]) -> dict[Tournament, Results]:
    """Reads finished nights' results. Each is cached under its own and its games' versions."""
    finished = nights.filter(status=Tournament.Status.FINISHED)
    tables = Table.objects.filter(round__tournament__in=finished).order_by()
    games = dict(tables.values_list("round__tournament").annotate(sum=Sum("game__version")))
    keys = {
        night: f"night-results:{night.pk}:{night.public_id}:{night.version}.{games.get(night.pk)}"
        for night in finished
    }
    results = {night: cache.get(key, version=CACHE_FORMAT) for night, key in keys.items()}
    missing = [night for night in keys if results[night] is None]
    scratch, lineups = rank_all(missing, net=False), lineups_by_night(missing)
    net = scratch | rank_all([night for night in missing if night.handicapped], net=True)
    excused = _byes_and_voids(missing)
    for night in missing:
        ranked = {row.player for row in scratch[night.pk]}
        own, deciding = lineups[night.pk], (net if night.by_net else scratch)[night.pk]
        results[night] = Results(
            _finishes(night, scratch[night.pk], own),
            _finishes(night, net[night.pk], own),
            rank_teams(night, named(night.teams, own), deciding),
            {
                player: Finish(0, 0, rounds * EXCUSED_PLACE_POINTS, Fraction(0))
                for player, rounds in excused[night.pk].items()
                if player not in ranked
            },
        )
        cache.set(keys[night], results[night], CACHE_SECONDS, CACHE_FORMAT)
    return results


def _byes_and_voids(nights: list[Tournament]) -> dict[int, Counter[int]]:
    """Counts each player's byes and void games before the cut, by night."""
    rounds = Round.objects.filter(tournament__in=nights, status__in=Round.ANNOUNCED)
    places = Place.objects.filter(
        Q(table__game=None) | Q(table__game__status=Game.Status.VOID),
        round__in=rounds.exclude(format__in=CUT_FORMATS),
    )
    found: dict[int, Counter[int]] = defaultdict(Counter)
    for night, player in places.values_list("round__tournament", "entry__player"):
        found[night][player] += 1
    return found


def _finishes(night: Tournament, ranked: list[Standing], lineups: Lineups) -> Night:
    """Says how each player did. Someone in a division has their position in it."""
    finishes = {row.player: _finish(row) for row in ranked}
    for division in named(night.divisions, lineups):
        own = rank_among(ranked, division.players, night.measures)
        finishes |= {row.player: _finish(row, division.public_id) for row in own}
    return finishes


def _finish(row: Standing, division: str = "") -> Finish:
    missed = (outcome.against_par for outcome in row.rounds if outcome.kind == Kind.MISSED)
    against_par = row.against_par - sum(missed, Fraction(0))
    return Finish(row.rank, row.games, row.place_points, against_par, division)
