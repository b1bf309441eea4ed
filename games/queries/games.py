from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from games.models import Game, GameEvent, Result, Seat
from salad_league.clubs.models import Club, Player


@dataclass(frozen=True)
class RecordedHand:
    counts: dict[str, list[int]]
    points: list[int]
    overruled: bool


@dataclass(frozen=True)
class Score:
    """One seat of a game. It has no total or place until the result is confirmed."""

    player: Player
    total: int | None
    place: int | None


def with_scores(games: QuerySet[Game]) -> QuerySet[Game]:
    """Loads what `scores_of` and `result_of` read, in two queries for any number of games."""
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return games.select_related("ruleset").prefetch_related(seats, "results")


def club_games(club: Club) -> QuerySet[Game]:
    """The latest first."""
    return with_scores(club.games.order_by("-played_on", "-pk"))


def player_games(player: Player) -> QuerySet[Game]:
    games = player.club.games.filter(seats__player=player, status=Game.Status.CONFIRMED)
    return with_scores(games.order_by("-played_on", "-number"))


def result_of(game: Game) -> Result | None:
    """The revision that counts."""
    return next((r for r in game.results.all() if r.status == Result.Status.CONFIRMED), None)


def scores_of(game: Game) -> list[Score]:
    """In seat order."""
    players = [seat.player for seat in game.seats.all()]
    if (result := result_of(game)) is None:
        return [Score(player, None, None) for player in players]
    return [
        Score(player, total, 1 + sum(other < total for other in result.totals))
        for player, total in zip(players, result.totals, strict=True)
    ]


def sheet_of(game: Game) -> dict[int, RecordedHand]:
    """Each recorded hand by its number, as last written."""
    written = {
        event.data["hand"]: RecordedHand(
            event.data["counts"], event.data["points"], event.data["overruled"]
        )
        for event in game.events.all()
        if event.kind == GameEvent.Kind.HAND
    }
    return dict(sorted(written.items()))


def history_of(game: Game) -> list[Result | GameEvent]:
    """Revisions, voidings and hands that were rewritten or overruled, the earliest first."""
    seen, events = set(), []
    for event in game.events.select_related("actor").exclude(kind=GameEvent.Kind.RESULT):
        hand = event.data.get("hand")
        if hand is None or hand in seen or event.data["overruled"]:
            events.append(event)
        seen.add(hand)
    rows: list[Result | GameEvent] = [*events, *game.results.select_related("entered_by")]
    return sorted(rows, key=lambda row: row.created_at)


def add_up(hands: Iterable[RecordedHand]) -> list[int]:
    return [sum(points) for points in zip(*(hand.points for hand in hands), strict=True)]


def confirmed_scores(games: QuerySet[Game] | Sequence[int]) -> dict[int, dict[int, int]]:
    """Game to player to total, by primary keys and in seat order, for those that count."""
    results = Result.objects.filter(game__in=games, status=Result.Status.CONFIRMED)
    totals = dict(results.order_by().values_list("game", "totals"))
    scores: dict[int, dict[int, int]] = {game: {} for game in totals}
    seats = Seat.objects.filter(game__in=games).values_list("game", "position", "player")
    for game, position, player in seats:
        if game in totals:
            scores[game][player] = totals[game][position]
    return scores
