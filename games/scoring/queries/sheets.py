"""Reads a game's sheet from its log, and finds what is in dispute."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from games.common.queries import standing_result
from games.engine.sheet.writing import ByCounts, Revoke, Writing, writing_from_data, writing_to_data
from games.models import Dispute, Game, GameEvent, OnlineGame, Result
from salad_league.clubs.models import Club, Player


@dataclass(frozen=True)
class RecordedHand:
    writing: Writing
    points: list[int]
    overruled: bool = False
    by_desk: bool = False

    @property
    def as_written(self) -> dict[str, Any]:
        return writing_to_data(self.writing)

    @property
    def is_ruling(self) -> bool:
        return isinstance(self.writing, Revoke)

    def agrees_with(self, writing: Writing, points: Sequence[int]) -> bool:
        """Tells whether both say the same. Different counts do not, even with equal points."""
        both_counted = isinstance(writing, ByCounts) and isinstance(self.writing, ByCounts)
        return writing == self.writing if both_counted else list(points) == self.points


def sheet_of(game: Game, version: int | None = None) -> dict[int, RecordedHand]:
    """Returns each recorded hand by its number, as it stands or as it stood at that version."""
    sheet = {}
    for event in game.events.all():
        if version is not None and event.sequence > version:
            break
        data = event.data
        if event.kind == GameEvent.Kind.HAND:
            writing, by_desk = writing_from_data(data["writing"]), not event.at_table
            sheet[data["hand"]] = RecordedHand(writing, data["points"], data["overruled"], by_desk)
        elif event.kind == GameEvent.Kind.CLEARED:
            del sheet[data["hand"]]
    return dict(sorted(sheet.items()))


def before_ruling(game: Game, number: int) -> RecordedHand | None:
    """Returns what this hand last was other than a revoke, unless that had been rubbed out."""
    kinds = [GameEvent.Kind.HAND, GameEvent.Kind.CLEARED]
    for event in game.events.filter(kind__in=kinds, data__hand=number).reverse():
        if "revoke" not in event.data.get("writing", ()):
            return sheet_of(game, event.sequence).get(number)
    return None


def has_scores(game: Game) -> bool:
    """Tells whether anything stands that would be lost with the game."""
    return bool(scored_among([game]))


def scored_among(games: Sequence[Game]) -> list[Game]:
    """Picks out the games that have scores, in three queries at most."""
    online = [game for game in games if game.is_online]
    touched = OnlineGame.objects.filter(game__in=online, touched=True).values_list("game")
    disputed = Dispute.objects.filter(game__in=games, status=Dispute.Status.OPEN).values_list(
        "game"
    )
    begun, hands = {game for (game,) in (*touched, *disputed)}, hands_recorded(games)
    return [g for g in games if g.status != Game.Status.PLAYING or g.pk in begun or hands.get(g.pk)]


def hands_recorded(games: Iterable[Game]) -> dict[int, set[int]]:
    """Returns the numbers of the hands on each game's sheet, by its primary key."""
    kinds = [GameEvent.Kind.HAND, GameEvent.Kind.CLEARED]
    events = GameEvent.objects.filter(game__in=list(games), kind__in=kinds)
    hands: dict[int, set[int]] = {}
    for game, kind, data in events.values_list("game", "kind", "data"):
        written = hands.setdefault(game, set())
        (written.add if kind == GameEvent.Kind.HAND else written.discard)(data["hand"])
    return hands


def add_up(hands: Iterable[RecordedHand]) -> list[int]:
    return [sum(points) for points in zip(*(hand.points for hand in hands), strict=True)]


def overriding_totals(game: Game, sheet: Mapping[int, RecordedHand]) -> Result | None:
    """Returns the standing result, if it was entered as totals that the sheet does not give."""
    result = standing_result(game)
    if result is None or result.source != Result.Source.TOTALS:
        return None
    return None if result.totals == add_up(sheet.values()) else result


def open_disputes(game: Game) -> QuerySet[Dispute]:
    return game.disputes.filter(status=Dispute.Status.OPEN).select_related("player")


def disputed_games(games: QuerySet[Game]) -> QuerySet[Game]:
    disputes = Dispute.objects.filter(status=Dispute.Status.OPEN)
    return games.filter(pk__in=disputes.values("game")).order_by("pk")


def is_for_desk(dispute: Dispute, sheet: Mapping[int, RecordedHand]) -> bool:
    """Tells whether the desk must settle a dispute. Otherwise the players can do so themselves."""
    if dispute.game.club_id is None:
        return False
    against = sheet.get(dispute.hand or 0)
    among_players = dispute.kind == Dispute.Kind.CONFLICT and not (against and against.by_desk)
    return dispute.game.is_settled or not (among_players and dispute.hand)


def submission_of(game: Game) -> GameEvent | None:
    """Returns the event that sent in the result which is waiting."""
    if game.status != Game.Status.SUBMITTED:
        return None
    return game.events.filter(kind=GameEvent.Kind.SUBMITTED).last()


def tablemate_may_confirm(game: Game, player: Player | None, device: str = "") -> bool:
    """Tells whether this player may confirm: not whoever sent the result in, nor their phone."""
    if not game.club or game.club.confirmation != Club.Confirmation.TABLEMATE:
        return False
    if (sent := submission_of(game)) is None:
        return False
    same_player = player is not None and sent.player_id == player.pk
    return not same_player and not (device and sent.device == device)


def likely_day(game: Game) -> date:
    """Returns the day that a table agreed on, or today if that has not come, or the day played."""
    if game.number and not game.own_day:
        return game.played_on
    today = game.club.today() if game.club else game.played_on
    return min(game.own_day or today, today)
