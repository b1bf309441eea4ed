"""Gathers what a player's page shows: ratings over time, opponents, and costly hands."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from django.db.models import Count

from games.common.queries import confirmed_scores
from games.engine.house import name_of
from games.models import Game, GameEvent, OtherGame, Result, Ruleset, Seat
from games.models.game import as_played
from games.models.ratings import uncertainty_of
from games.online.queries.visibility import sealed_duplicates
from salad_league.clubs.models import Player, not_hidden
from salad_league.core.text import name_key

RECENT_SHEETS = 200  # games


@dataclass(frozen=True)
class Moment:
    """Holds a rating after a game."""

    day: date
    games: int
    rating: float
    uncertainty: float

    @property
    def low(self) -> float:
        return self.rating - self.uncertainty

    @property
    def high(self) -> float:
        return self.rating + self.uncertainty


@dataclass(frozen=True)
class Rivalry:
    opponent: Player
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class Record:
    """Sums up a player's confirmed games of one kind, rated or not, except as a stand-in."""

    games: int
    wins: int  # shared ones too
    rivalries: list[Rivalry]  # the most often met first


@dataclass(frozen=True)
class HandCost:
    name: str
    played: int
    points: float  # on average
    club_points: float

    @property
    def extra(self) -> float:
        return self.points - self.club_points

    @property
    def gap(self) -> float:
        return abs(self.extra)


def games_played_by(player: Player) -> list[OtherGame | None]:
    """Lists the games in which they have a result: Salad, as None, and then the most played."""
    played = Game.objects.filter(
        not_hidden(), seats__player=player, number__isnull=False
    ).order_by()
    counts = dict(played.values_list("other_game").annotate(Count("pk")))
    others = OtherGame.objects.filter(pk__in=counts.keys() - {None}).order_by("pk")
    salad = [None] if None in counts else []
    return [*salad, *sorted(others, key=lambda game: -counts[game.pk])]


def moments_of(player: Player, game: OtherGame | None = None) -> list[Moment]:
    """Lists the player's rating after each rated game, the earliest first."""
    changes = player.rating_changes.filter(other_game=game).order_by("games")
    rows = changes.values_list("step__played_on", "games", "rating", "variance")
    return [Moment(day, games, rating, uncertainty_of(doubt)) for day, games, rating, doubt in rows]


def record_of(player: Player, game: OtherGame | None = None) -> Record:
    games = Game.objects.filter(
        not_hidden(), seats__player=player, seats__ranked=True, other_game=game
    )
    tables = [table for table in confirmed_scores(games).values() if player.pk in table]
    outcomes: dict[int, Counter[int]] = defaultdict(Counter)
    for table in tables:
        own = table[player.pk]
        for opponent, total in table.items():
            outcomes[opponent][(own < total) - (own > total)] += 1
    rivalries = [
        Rivalry(opponent, *(outcomes[opponent.pk][sign] for sign in (1, 0, -1)))
        for opponent in player.club.players.exclude(pk=player.pk)
        if opponent.pk in outcomes
    ]
    rivalries.sort(key=lambda row: (-row.games, name_key(str(row.opponent))))
    wins = sum(table[player.pk] == min(table.values()) for table in tables)
    return Record(len(tables), wins, rivalries)


def hand_costs(player: Player) -> list[HandCost]:
    """Lists what each hand costs the player, the costliest first.

    It reads their latest games that were scored hand by hand. A hand deals out the same points
    wherever its rules and table size are the same, sweeps aside. So the club's average is read from
    the player's own tables, and compares like with like.
    """
    sheets = Result.objects.filter(status=Result.Status.CONFIRMED).exclude(
        source__in=(Result.Source.TOTALS, Result.Source.IMPORT)
    )
    seats = Seat.objects.filter(player=player, ranked=True, game__results__in=sheets)
    latest = seats.order_by(*as_played("game__", latest_first=True))[:RECENT_SHEETS]
    rows = latest.values_list("game", "position", "game__ruleset")
    places = {game: (position, ruleset) for game, position, ruleset in rows}
    rulesets = Ruleset.objects.filter(pk__in={ruleset for _position, ruleset in places.values()})
    names = {row.pk: [name_of(hand) for hand in row.rules.hands] for row in rulesets}
    events = GameEvent.objects.filter(game__in=list(places), kind=GameEvent.Kind.HAND)
    events = events.exclude(game__in=sealed_duplicates())
    # A hand that was written again replaces its earlier self.
    written = {
        (game, data["hand"]): data["points"] for game, data in events.values_list("game", "data")
    }
    taken: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for (game, number), points in written.items():
        position, ruleset = places[game]
        taken[names[ruleset][number - 1]].append((points[position], fmean(points)))
    costs = [
        HandCost(name, len(pairs), fmean(own for own, _ in pairs), fmean(par for _, par in pairs))
        for name, pairs in taken.items()
    ]
    return sorted(costs, key=lambda cost: -cost.extra)
