"""Plays cards for people, for bots, and for people whose time has run out.

A quick bot answers in the same transaction as the card before it. For every other card,
`OnlineGame.due_at` is the pending work. `move_due()` does it; a test can call that in a loop.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.db import transaction
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.levels import choose_card
from games.bots.matches import next_cards
from games.engine.cards import Card
from games.engine.play import play
from games.engine.sheet.writing import ByCounts, writing_to_data
from games.engine.state import GameState
from games.engine.view import seat_view
from games.models import Game, GameEvent, OnlineGame, Seat
from games.online.queries.state import (
    is_away,
    is_practice,
    online_games,
    state_of,
    table_of,
)
from games.online.services.ending import conclude
from games.online.thinking import think
from games.scoring.services.log import Edit, log, naming_players
from salad_league.clubs.jobs import failures
from salad_league.core.db.locking import Busy, impatient_transaction, lock
from salad_league.core.errors import Conflict, Forbidden
from salad_league.core.jobs.dispatch import enqueue
from salad_league.core.web.rate_limits import count_against

logger = logging.getLogger(__name__)

STAND_IN = "medium"  # plays for someone whose time has run out
SLOW = "strong"  # the only level that is too slow to answer within a request
AWAY_CLOCK = 3
# Seconds on top of the clock: pages show cards one by one, and the sheet between hands.
TO_WATCH, TO_READ_SHEET, TO_SIT_DOWN = 2, 20, 120
TABLES_A_RUN = 8  # then a tournament's table that has come due goes first
RETRY = timedelta(seconds=30)
THINKING = timedelta(seconds=5)  # for which other workers leave a table to the one that took it
# An import holds its club's ladder for long, and one thread moves the bots of every club.
LOCK_WAIT, WHILE_BUSY = timedelta(milliseconds=250), timedelta(seconds=5)
HINTS_A_MINUTE = 30  # in one game

_THE_TABLE = Edit(by=None, at_table=True)


@transaction.atomic
def play_card(game: Game, seat: int, card: Card, *, move: int | None = None) -> OnlineGame:
    """Plays a card for a seat that the caller has checked. With `move`, a resend is harmless."""
    table = _locked(game)
    if move is not None and move != table.moves:
        if _was_played(table, seat, card, move):
            return table
        raise Conflict("stale", _("The game has moved on. Look at the table again."))
    state = _require_turn(table, seat)
    table.touched, table.missed[seat] = True, 0
    with naming_players(game):
        state = _lay(table, state, card)
    quick = [None if each.bot == SLOW else each.bot for each in table.game.seats.all()]
    for answer in next_cards(state, quick, 2 * state.players):
        state = _lay(table, state, answer)
    if _pass_turn(table, state).bot:
        wake_bots()
    return table


@transaction.atomic
def come_back(game: Game, seat: int) -> OnlineGame:
    """Gives a player who was away the whole clock again."""
    table = table_of(lock(game))
    if game.is_live_online and is_away(table, seat):
        table.missed[seat] = 0
        if (state := state_of(table)).turn == seat:
            table.due_at = _due(table, table.game.seats.all()[seat], _leeway(state))
        save_table(table)
    return table


def hint(table: OnlineGame, seat: int) -> Card:
    """Returns what the strong bot would play, from the seat's view."""
    if not is_practice(table):
        raise Forbidden("no_hints", _("Hints are for practice games against bots."))
    state = _require_turn(table, seat)
    count_against(f"hints:{table.pk}", limit=HINTS_A_MINUTE, seconds=60)
    return think(choose_card, SLOW, seat_view(state, seat), Random(table.moves)).result()


def move_due(limit: int = TABLES_A_RUN) -> bool:
    """Plays at the tables that are due. Returns True if there may be more.

    A tournament's tables come before all others, and then those that have waited longest.
    """
    is_casual = ExpressionWrapper(Q(game__tournament_key=""), BooleanField())
    due = list(_due_now().order_by(is_casual, "due_at")[:limit])
    thoughts = {}
    for table in due:  # outside any transaction, which on SQLite would hold up every other write
        with _set_aside_on_failure(table):
            if cards := _start_thinking(table):
                thoughts[table] = cards
    for table, cards in thoughts.items():
        with _set_aside_on_failure(table):
            _move_for(table, cards())
    return bool(due)


def wake_bots() -> None:
    enqueue("games.tasks.move_bots")


def first_due(table: OnlineGame, seats: Sequence[Seat]) -> datetime | None:
    return _due(table, seats[1], TO_SIT_DOWN)  # seat 0 deals, so seat 1 leads


def restart_turn(table: OnlineGame) -> None:
    """Starts the current turn again. The caller holds the game's lock."""
    if not table.waiting:
        state = state_of(table)
        table.due_at = _due(table, table.game.seats.all()[state.turn or 0], _leeway(state))
    save_table(table)


def save_table(table: OnlineGame) -> None:
    table.version += 1
    table.save()


def _due_now() -> QuerySet[OnlineGame]:
    return online_games().filter(due_at__lte=timezone.now())


def _locked(game: Game) -> OnlineGame:
    """Locks a game and gives its table. One that came with the game is read again only if stale."""
    if Game.online.is_cached(game):
        seen, fresh = game.online, lock(Game(pk=game.pk))
        same = OnlineGame.objects.filter(pk=game.pk, version=seen.version)
        if model_to_dict(fresh) == model_to_dict(game) and same.exists():
            return seen
    return table_of(lock(game))


@contextmanager
def _set_aside_on_failure(table: OnlineGame) -> Iterator[None]:
    """Keeps a game that cannot move from staying at the head of the queue."""
    unmoved = OnlineGame.objects.filter(pk=table.pk, version=table.version)
    try:
        yield
    except Busy:
        unmoved.update(due_at=timezone.now() + WHILE_BUSY)
    except Exception as failure:
        logger.exception("A bot could not move in game %s", table.game.public_id)
        unmoved.update(due_at=timezone.now() + RETRY)
        failures.record(f"{__name__}.move_due", table, failure, wait=RETRY.total_seconds())


def _start_thinking(table: OnlineGame) -> Callable[[], list[Card]] | None:
    """Starts on the bots' next cards, or on one for a person whose time has run out.

    Returns None if another worker is already thinking for the table.
    """
    state, levels = state_of(table), [seat.bot for seat in table.game.seats.all()]
    if not levels[state.turn or 0]:
        return partial(next_cards, state, [STAND_IN] * state.players, 1)
    if SLOW in levels:
        untaken = OnlineGame.objects.filter(pk=table.pk, due_at=table.due_at)
        if not untaken.update(due_at=timezone.now() + THINKING):
            return None
        return think(
            next_cards, replace(state, hands=state.hands[-1:]), levels, state.players
        ).result
    return partial(next_cards, state, levels, 2 * state.players)


def _move_for(table: OnlineGame, cards: list[Card]) -> None:
    with impatient_transaction(LOCK_WAIT):
        if _locked(table.game) is not table:
            return
        state = state_of(table)
        if not (seat := table.game.seats.all()[state.turn or 0]).bot:
            table.timed_out.append(table.moves)
            table.missed[seat.position] += 1
        for card in cards:
            state = _lay(table, state, card)
        _pass_turn(table, state)


def _require_turn(table: OnlineGame, seat: int) -> GameState:
    if not table.game.is_live_online:
        raise Conflict("game_over", _("This game is over."))
    if table.waiting:
        raise Conflict("not_started", _("This game has not started yet."))
    if (state := state_of(table)).turn != seat:
        raise Conflict("not_your_turn", _("It is another player's turn."))
    return state


def _was_played(table: OnlineGame, seat: int, card: Card, move: int) -> bool:
    if not 0 <= move < table.moves:
        return False
    return table.plays[2 * move : 2 * move + 2] == card and state_of(table, move).turn == seat


def _lay(table: OnlineGame, state: GameState, card: Card) -> GameState:
    """Lays the card of whoever is to play. After a hand's last, it scores it and deals the next."""
    state = play(state, state.turn or 0, card)
    table.plays += card
    if state.current is None:
        _score_hand(table, state)
        return state_of(table)
    return state


def _pass_turn(table: OnlineGame, state: GameState) -> Seat:
    """Saves the cards laid, and returns the seat that plays next."""
    following = table.game.seats.all()[state.turn or 0]
    table.moved_at = timezone.now()
    table.due_at = None if state.finished else _due(table, following, _leeway(state))
    table.version += 1
    played = ["plays", "moved_at", "due_at", "version", "touched", "missed", "timed_out"]
    table.save(update_fields=played)
    return following


def _score_hand(table: OnlineGame, state: GameState) -> None:
    game, hand = table.game, state.hands[-1]
    facts = {"writing": writing_to_data(ByCounts.of(hand.counts)), "points": list(hand.points)}
    log(game, GameEvent.Kind.HAND, _THE_TABLE, hand=hand.number, overruled=False, **facts)
    if state.finished:
        conclude(table, state)


def _leeway(state: GameState) -> int:
    if state.hands[-1].tricks:
        return TO_WATCH + state.players
    return TO_READ_SHEET if len(state.hands) > 1 else TO_SIT_DOWN


def _due(table: OnlineGame, seat: Seat, leeway: int) -> datetime | None:
    if seat.bot:
        return timezone.now()
    if table.clock is None:
        return None
    seconds = AWAY_CLOCK if is_away(table, seat.position) else table.clock + leeway
    return timezone.now() + timedelta(seconds=seconds)
