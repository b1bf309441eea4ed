from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from games.engine.direction import Direction
from games.engine.rules import Rules
from games.models import Game, GameEvent, Result, Seat
from games.models.game import as_played
from salad_league.clubs.models import Club, Player
from salad_league.core.errors import Conflict


@dataclass(frozen=True)
class Score:
    """Describes one seat. It has a total once a result is in, and a place once that counts."""

    name: str
    player: Player | None
    total: int | None = None
    place: int | None = None
    ranked: bool = True


def with_scores(games: QuerySet[Game]) -> QuerySet[Game]:
    """Loads what `scores_of` and `result_of` read, in two queries for any number of games."""
    return games.select_related("ruleset", "other_game").prefetch_related(
        seats_with_players(), "results"
    )


def seats_with_players() -> "Prefetch[str]":
    return Prefetch("seats", Seat.objects.select_related("player"))


def club_games(club: Club) -> QuerySet[Game]:
    """Returns the club's games, the latest first."""
    return with_scores(club.games.order_by("-played_on", "-pk"))


def player_games(player: Player) -> QuerySet[Game]:
    """Returns the player's games, marked `corrected` if scores or seats changed after counting."""
    games = player.club.games.filter(seats__player=player, status=Game.Status.CONFIRMED)
    events, kind = GameEvent.objects.filter(game=OuterRef("game")), GameEvent.Kind
    counted = events.filter(kind=kind.RESULT, sequence__lt=OuterRef("sequence"))
    imported = Result.objects.filter(game=OuterRef("game"), source=Result.Source.IMPORT)
    changes = GameEvent.objects.filter(game=OuterRef("pk"), kind__in=[kind.RESULT, kind.RESEATED])
    corrected = Exists(changes.filter(Q(Exists(counted)) | Q(Exists(imported))))
    return with_scores(games.annotate(corrected=corrected).order_by(*as_played(latest_first=True)))


def voided_results(player: Player) -> QuerySet[Game]:
    """Returns their games that counted and were then declared void, the latest first."""
    games = player.club.games.filter(seats__player=player, status=Game.Status.VOID)
    return games.exclude(number=None).order_by(*as_played(latest_first=True))


def unsettled_games(player: Player) -> QuerySet[Game]:
    return club_games(player.club).filter(seats__player=player).exclude(status__in=Game.SETTLED)


def rules_of(game: Game) -> Rules:
    if game.other_game:
        raise Conflict("no_rules", _("%(game)s is scored by totals.") % {"game": game.other_game})
    if (rules := game.rules) is None:
        raise Conflict("no_rules", _("An imported game has totals only."))
    return rules


def seat_of(game: Game, player: Player | None) -> int | None:
    seats = game.seats.all() if player else ()
    return next((seat.position for seat in seats if player and seat.player_id == player.pk), None)


def result_of(game: Game) -> Result | None:
    """Returns the revision that counts."""
    return next((r for r in game.results.all() if r.status == Result.Status.CONFIRMED), None)


def standing_result(game: Game) -> Result | None:
    """Returns the revision that counts, or that is waiting to."""
    return next((r for r in game.results.all() if r.status != Result.Status.SUPERSEDED), None)


def scores_of(game: Game) -> list[Score]:
    """Lists the game's scores in seat order."""
    if (result := standing_result(game)) is None:
        return [Score(str(seat), seat.player, ranked=seat.ranked) for seat in game.seats.all()]
    counts = result.status == Result.Status.CONFIRMED
    return [
        Score(
            str(seat),
            seat.player,
            total,
            game.direction.place(total, result.totals) if counts and not seat.bot else None,
            seat.ranked,
        )
        for seat, total in zip(game.seats.all(), result.totals, strict=True)
    ]


def confirmed_totals(games: QuerySet[Game] | Sequence[int]) -> dict[int, list[int]]:
    """Maps each game to its totals in seat order, turned so that low wins whatever the game."""
    results = Result.objects.filter(game__in=games, status=Result.Status.CONFIRMED).order_by()
    rows = results.values_list("game", "totals", "game__other_game__high_wins")
    return {game: list(map(Direction.of(high).orient, totals)) for game, totals, high in rows}


def confirmed_scores(games: QuerySet[Game] | Sequence[int]) -> dict[int, dict[int, int]]:
    """Maps game to player to `confirmed_totals`, in seat order. Stand-ins are left out."""
    totals = confirmed_totals(games)
    scores: dict[int, dict[int, int]] = {game: {} for game in totals}
    seats = Seat.objects.filter(game__in=games, ranked=True)
    for game, position, player in seats.values_list("game", "position", "player"):
        if game in totals:
            scores[game][player] = totals[game][position]
    return scores


def confirmed_seats(games: QuerySet[Game]) -> dict[int, list[tuple[int | None, int]]]:
    """Maps each game to its seats with their `confirmed_totals`. A stand-in has no player."""
    totals = confirmed_totals(games)
    found: dict[int, list[tuple[int | None, int]]] = {game: [] for game in totals}
    seats = Seat.objects.filter(game__in=games).values_list("game", "position", "player", "ranked")
    for game, position, player, ranked in seats:
        if game in totals:
            found[game].append((player if ranked else None, totals[game][position]))
    return found


def game_versions(keys: list[str]) -> dict[str, int | str]:
    """Returns the versions that the live stream watches. Online, each card makes a new one."""
    games = Game.objects.filter(public_id__in=keys)
    rows = games.values_list("public_id", "version", "online__version")
    return {key: own if cards is None else f"{own}.{cards}" for key, own, cards in rows}
