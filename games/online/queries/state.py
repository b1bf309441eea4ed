"""Rebuilds an online game's state by replaying its deals and plays."""

from collections.abc import Iterable
from functools import lru_cache

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from games.common.queries import rules_of
from games.engine.cards import Card
from games.engine.play import new_game, play, start_hand
from games.engine.rules import Rules
from games.engine.state import GameState
from games.models import Game, OnlineGame, Seat
from salad_league.core.addresses import absolute_url
from salad_league.core.db.rows import get_or_none
from salad_league.core.errors import Conflict

Deals = tuple[tuple[str, ...], ...]  # as a `DealSet` has them

AWAY_AFTER = 2  # turns missed in a row


def online_games() -> QuerySet[OnlineGame]:
    seats = Prefetch("game__seats", Seat.objects.select_related("player"))
    tables = OnlineGame.objects.select_related("game__club", "game__ruleset", "deal_set")
    return tables.prefetch_related(seats)


def table_of(game: Game) -> OnlineGame:
    """Reads the game's online table afresh."""
    if (table := get_or_none(online_games(), pk=game.pk)) is None:
        raise Conflict("not_online", _("This game is not played online."))
    return table


def sitting_url(game: Game) -> str:
    """Returns the address where every player sits down. It is no secret, and opens no seat itself.

    The visitor's account or private link does that; anyone else who sees the club watches.
    `game.online_path` is the same without the host.
    """
    return absolute_url(game.online_path)


def is_away(table: OnlineGame, seat: int) -> bool:
    return bool(table.missed[seat] >= AWAY_AFTER)


def away_seats(games: Iterable[Game]) -> dict[int, list[int]]:
    """Maps each game that has a turn clock running to its absent seats, by primary key."""
    live = [game for game in games if game.is_live_online]
    tables = OnlineGame.objects.filter(game__in=live, clock__isnull=False).only("missed")
    return {
        table.pk: [seat for seat in range(len(table.missed)) if is_away(table, seat)]
        for table in tables
    }


def is_practice(table: OnlineGame) -> bool:
    """Tells whether this is one person against bots, with nothing at stake."""
    people = sum(not seat.bot for seat in table.game.seats.all())
    return people == 1 and not table.game.tournament_key and not table.deal_set.shared


def state_of(table: OnlineGame, moves: int | None = None, *, deal_on: bool = True) -> GameState:
    """Returns the state now, or after so many moves.

    It holds every seat's cards, so show only a seat's view. A hand that has just ended gives way to
    the next, unless `deal_on` is false.
    """
    deals = tuple(map(tuple, table.deal_set.deals))
    state = _after(rules_of(table.game), deals, table.plays[: None if moves is None else 2 * moves])
    return _dealt_on(state, deals) if deal_on or not state.hands else state


def moves_a_hand(table: OnlineGame) -> int:
    return sum(map(len, table.deal_set.deals[0])) // 2


@lru_cache(maxsize=2048)
def _after(rules: Rules, deals: Deals, plays: str) -> GameState:
    """Replays the last trick, or a whole hand that has ended. What came before is mostly cached."""
    if not plays:
        return new_game(rules, len(deals[0]))
    hand, trick = sum(map(len, deals[0])), 2 * len(deals[0])
    step = trick if len(plays) % hand else hand
    start = (len(plays) - 1) // step * step
    state = _dealt_on(_after(rules, deals, plays[:start]), deals)
    for card in _cards(plays[start:]):
        state = play(state, state.turn or 0, card)
    return state


def _dealt_on(state: GameState, deals: Deals) -> GameState:
    if state.current or state.finished:
        return state
    return start_hand(state, [_cards(held) for held in deals[len(state.hands)]])


def _cards(text: str) -> list[Card]:
    return [text[start : start + 2] for start in range(0, len(text), 2)]
