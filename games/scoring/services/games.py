"""Starts, imports, moves and deletes games, and score pads, which have names and no club."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, check_players
from games.house_rules.services import set_rules, store_rules
from games.models import Game, OtherGame, Result, Seat
from games.models.game import as_played
from games.models.other_games import RulesOrGame
from games.rating_systems.order import StartTimes
from games.ratings import services as ratings
from games.ratings.queries import latest_starts
from games.scoring.queries.history import PastGame
from games.scoring.queries.sheets import scored_among
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.clubs.services.players import require_present
from salad_league.core.db.bulk import insert_columns, insert_numbers
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.text import tidy
from salad_league.core.validation import validate
from salad_league.core.web.rate_limits import count_against
from salad_league.core.years import FIRST_YEAR

PADS_AN_HOUR = 300  # from one address
RETENTION = timedelta(days=365)


@transaction.atomic
def start_game(
    club: Club,
    rules: RulesOrGame,
    players: Sequence[Player],
    *,
    played_on: date | None = None,
    rated: bool = True,
    by: User | None,
) -> Game:
    """Starts a game outside any tournament. The first player deals first."""
    check_lineup(lock(club), players)  # a merge holds the same lock
    if played_on and played_on.year < FIRST_YEAR:
        message = _("Give a year from %(year)d on.") % {"year": FIRST_YEAR}
        raise Invalid("invalid", message, field="played_on")
    if played_on and played_on > club.today():
        raise Invalid("future_date", _("That date has not come yet."), field="played_on")
    day = played_on or club.today()
    game = Game(club=club, played_on=day, rated=rated)
    set_rules(game, rules)
    seat_games([(game, players)])
    audit.record(club, by, "game.started", game)
    return game


def seat_games(tables: Sequence[tuple[Game, Sequence[Player]]]) -> None:
    """Stores any number of new games with their players, for a caller that writes the audit."""
    Game.objects.bulk_create(game for game, _players in tables)
    seats = ((g.pk, n, player.pk) for g, players in tables for n, player in enumerate(players))
    insert_numbers(Seat, ["game_id", "position", "player_id"], seats)


@transaction.atomic
def delete_unplayed(games: Sequence[Game]) -> None:
    """Deletes all of these games or, if one has a score, none. The caller writes the audit."""
    rows = Game.objects.filter(pk__in=[game.pk for game in games])
    if scored := scored_among(list(rows.select_for_update(no_key=True).order_by("pk"))):
        raise Conflict("has_scores", _("%(game)s already has a score.") % {"game": scored[0]})
    rows.delete()


@transaction.atomic
def move_games(club: Club, games: QuerySet[Game], start: datetime) -> None:
    """Follows a new start, which changes the order of rating.

    A table's own day stays, and a game that has been played is never dated after today.
    """
    local = timezone.localtime(start, club.zone)
    day, at = min(local.date(), club.today()), local.time()
    games = games.filter(own_day=None)
    held = list(games.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    games.update(played_on=day, start_time=at)
    games.filter(results=None).update(played_on=local.date())
    if moved := [
        g.played_on for g in held if g.number and (g.played_on, g.start_time) != (day, at)
    ]:
        ratings.mark_stale(club, min(day, *moved))


def check_lineup(club: Club, players: Sequence[Player]) -> None:
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        message = _("A game takes %(least)d to %(most)d players, not %(count)d.")
        figures = {"least": MIN_PLAYERS, "most": MAX_PLAYERS, "count": len(players)}
        raise Invalid("table_size", message % figures, field="seats")
    check_each_player(club, players)


def check_each_player(club: Club, players: Sequence[Player]) -> None:
    require_present(players)
    for player in players:
        if player.club_id != club.pk:
            raise Invalid("unknown_player", _("A player is from another club."), field="seats")
        if players.count(player) > 1:
            message = _("%(name)s is in two seats.") % {"name": player}
            raise Invalid("seated_twice", message, field="seats")


@transaction.atomic
def add_past_games(
    club: Club,
    past: Sequence[PastGame],
    other_game: OtherGame | None = None,
    *,
    starts: StartTimes | None = None,
    by: User | None,
) -> None:
    """Stores past games in this order, as totals with no rules. The caller checks and audits.

    For a hidden club, `starts` are those of the club that will take the games over.
    """
    days, count = [game.played_on for game in past], len(past)
    if starts is None:
        starts = latest_starts(club, other_game, min(days), max(days))
    keys = insert_columns(
        Game,
        {
            "club_id": [club.pk] * count,
            "other_game_id": [other_game.pk if other_game else None] * count,
            "mode": [Game.Mode.IMPORTED.value] * count,
            "status": [Game.Status.CONFIRMED.value] * count,
            "played_on": days,
            "start_time": [starts.of_next(game.played_on, game.start_time) for game in past],
            "round_number": [game.round for game in past],
            "number": ratings.take_numbers(club, count),
            "label": [game.label for game in past],
            "import_key": [game.key for game in past],
        },
    )
    pairs = zip(keys, past, strict=True)
    seats = [(key, n, player.pk) for key, game in pairs for n, player in enumerate(game.players)]
    insert_numbers(Seat, ["game_id", "position", "player_id"], seats)
    results = {
        "game_id": keys,
        "revision": [1] * count,
        "totals": [game.totals for game in past],
        "source": [Result.Source.IMPORT.value] * count,
        "entered_by_id": [by.pk if by else None] * count,
    }
    insert_columns(Result, results)
    earliest = Game.objects.filter(club=club, played_on=min(days), number__isnull=False)
    ratings.mark_stale_from(
        club, earliest.filter(pk__gte=keys[0]).order_by(*as_played())[0].position
    )


@transaction.atomic
def take_over_games(club: Club, hidden: Club) -> range:
    """Moves a hidden club's past games into the club, and returns the numbers that they get."""
    staged = ratings.lock_ladder(hidden)
    if staged.stale_from is None:
        return range(0)
    numbers = ratings.take_numbers(club, staged.last_number)
    shift = numbers[0] - 1
    hidden.games.update(club=club, number=F("number") + shift)
    first = staged.stale_from
    ratings.mark_stale_from(club, first._replace(number=first.number + shift))
    return numbers


@transaction.atomic
def start_pad(rules: Rules, names: Sequence[str], *, address: str) -> Game:
    """Starts a score pad, named clockwise from the first dealer. Only its code leads back to it."""
    check_players(len(names))
    count_against(f"pads:{address}", limit=PADS_AN_HOUR, seconds=3600)
    game = Game.objects.create(ruleset=store_rules(rules), played_on=timezone.localdate())
    seats = [Seat(game=game, position=n, name=tidy(name)) for n, name in enumerate(names)]
    for seat in seats:
        if not seat.name:
            raise Invalid("invalid", _("Every seat needs a name."))
        validate(seat)
    Seat.objects.bulk_create(seats)
    return game


def purge_old_pads() -> None:
    cutoff = timezone.now() - RETENTION
    old = Game.objects.filter(club=None, created_at__lt=cutoff)
    old.exclude(events__created_at__gte=cutoff).delete()
