"""Tracks who has an online seat's cards, and hands seats on. The table is told each time."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game, GameEvent, OnlineGame, Seat
from games.online.queries.seats import holder_name, keys_held, may_hand_on, seat_opened
from games.online.queries.state import state_of, table_of
from games.online.services.play import STAND_IN, restart_turn, save_table, wake_bots
from games.scoring.services.log import Edit, log
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Forbidden, NotFound
from salad_league.core.ids import new_secret

MAX_HAND_OVERS = 200  # in one game, whose log also has to hold its hands


def hold_seat(table: OnlineGame, seat: int, browser: str) -> bool:
    """Gives a private link's seat to this browser if none has it. True if this one has it."""
    if str(seat) not in table.holders:
        with transaction.atomic():
            fresh = table_of(lock(Game(pk=table.pk)))
            fresh.holders.setdefault(str(seat), holder_name(browser))
            fresh.save(update_fields=["holders"])
        table.holders = fresh.holders
    return bool(table.holders[str(seat)] == holder_name(browser))


@transaction.atomic
def move_seat(game: Game, seat: int, browser: str) -> OnlineGame:
    """Moves the cards to this browser, for a caller that has checked its private link."""
    table = table_of(lock(game))
    before, table.holders[str(seat)] = table.holders.get(str(seat)), holder_name(browser)
    if before not in (None, holder_name(browser)):
        _announce(table, seat, "browser")
    save_table(table)
    return table


@transaction.atomic
def hand_to_link(game: Game, seat: int, *, by: int) -> str:
    """Shuts out whoever had this seat of a friends' game, and gives a secret for one use."""
    table, place = _seat_to_hand_on(game, seat, by)
    secret = new_secret()
    table.keys.create(position=seat, key=_offer(secret))
    place.bot, place.ranked = "", True
    _hand_on(table, place, "link")
    return secret


@transaction.atomic
def hand_to_bot(game: Game, seat: int, *, by: int) -> None:
    """Lets a bot play the seat. It keeps its person's name, so that it can be handed back."""
    table, place = _seat_to_hand_on(game, seat, by)
    if not place.bot:
        place.bot, place.ranked = STAND_IN, False
        _hand_on(table, place, "bot")
        wake_bots()


def seat_offered(table: OnlineGame, secret: str) -> int | None:
    return seat_opened(table, [_offer(secret)])


@transaction.atomic
def take_offered_seat(game: Game, secret: str, own_secret: str) -> None:
    """Uses up the host's link, of which the host has a copy, and lets `own_secret` in instead."""
    [key] = keys_held(None, secrets=[own_secret])
    if not table_of(lock(game)).keys.filter(key=_offer(secret)).update(key=key):
        raise NotFound("not_found", _("That link has been used. Ask the host for a new one."))


def _offer(secret: str) -> str:
    return f"offer:{holder_name(secret)}"


def _seat_to_hand_on(game: Game, seat: int, by: int) -> tuple[OnlineGame, Seat]:
    """Checks that `by` may hand it on, and ends its keys."""
    table = table_of(lock(game))
    if not game.is_live_online:
        raise Conflict("game_over", _("This game is over."))
    place = next((each for each in may_hand_on(table, by) if each.position == seat), None)
    if place is None:
        raise Forbidden("not_host", _("Only the host can hand on another player's seat."))
    keys = table.keys.filter(position=seat).exclude(key__startswith="former:")
    for key in keys.filter(key__startswith="user:"):
        # It opens nothing, but the name on the seat is still that account's to delete.
        table.keys.get_or_create(key=f"former:{key.key}", defaults={"position": seat})
    keys.delete()
    return table, place


def _hand_on(table: OnlineGame, place: Seat, to: str) -> None:
    place.save()
    table.missed[place.position] = 0
    _announce(table, place.position, to)
    if not table.waiting and state_of(table).turn == place.position:
        restart_turn(table)
    else:
        save_table(table)


def _announce(table: OnlineGame, seat: int, to: str) -> None:
    game = table.game
    if game.events.filter(kind=GameEvent.Kind.HANDED_ON).count() >= MAX_HAND_OVERS:
        raise Conflict("too_many_changes", _("This game's seats have been handed on too often."))
    log(game, GameEvent.Kind.HANDED_ON, Edit(by=None, at_table=True), seat=seat, to=to)
