"""Runs games for guests, with no account or club. Bots hold the seats until friends take them."""

from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.levels import check_level
from games.engine.rules import Rules
from games.house_rules.services import store_rules
from games.models import Game, OnlineGame, Seat
from games.online.queries.seats import keys_held
from games.online.queries.state import table_of
from games.online.services.play import first_due, save_table, wake_bots
from games.online.services.start import check_room_for_bots, check_size, deal_tables
from salad_league.accounts.models import User
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.ids import new_secret
from salad_league.core.text import name_key, tidy
from salad_league.core.validation import validate
from salad_league.core.web.rate_limits import count_against

GAMES_AN_HOUR = 60  # from one address, which a whole hall may share
GAMES_A_DAY = 300


@dataclass(frozen=True)
class Place:
    """Holds a guest's seat. Its `secret` is given only now, and is empty for an account."""

    game: Game
    secret: str


@transaction.atomic
def start_guest_game(
    rules: Rules,
    *,
    players: int = 4,
    level: str = "medium",
    clock: int | None = None,
    name: str = "",
    invite: bool = False,
    user: User | None,
    address: str,
) -> Place:
    """Starts a guest's game. With `invite` it waits until it is full or a player starts it."""
    check_size(players)
    check_level(level)
    check_room_for_bots()
    count_against(f"online:{address}", limit=GAMES_AN_HOUR, seconds=3600)
    count_against(f"online-day:{address}", limit=GAMES_A_DAY, seconds=24 * 3600)
    game = Game.objects.create(
        ruleset=store_rules(rules),
        played_on=timezone.localdate(),
        mode=Game.Mode.ONLINE,
        rated=False,
    )
    seats = [Seat(game=game, position=n, bot=level, ranked=False) for n in range(players)]
    _name(seats[0], tidy(name) or (user.name if user else "") or _("Guest"))
    Seat.objects.bulk_create(seats)
    [table] = deal_tables([(game, seats)], clock=clock, waiting=invite)
    return _cut_key(table, 0, user)


@transaction.atomic
def join_game(game: Game, name: str, *, user: User | None) -> Place:
    """Seats someone in place of the next bot. The last to join starts the game."""
    table = _waiting_table(game)
    seats = list(table.game.seats.all())
    if table.keys.filter(key__in=keys_held(user)).exists():
        raise Conflict("seated_twice", _("You have a seat at this table already."))
    if any(name_key(seat.name) == name_key(name) for seat in seats if not seat.bot):
        raise Invalid("invalid", _("Someone here has that name. Add an initial."), field="name")
    seat, *still_free = (seat for seat in seats if seat.bot)
    _name(seat, tidy(name))
    seat.save()
    if still_free:
        save_table(table)
    else:
        _begin(table)
    return _cut_key(table, seat.position, user)


@transaction.atomic
def begin_game(game: Game) -> None:
    """Stops waiting, and leaves the remaining seats to bots. A second tap changes nothing."""
    if (table := table_of(lock(game))).waiting:
        _begin(table)


def _waiting_table(game: Game) -> OnlineGame:
    if not (table := table_of(lock(game))).waiting:
        raise Conflict("started", _("This game has started without you. You can watch it."))
    return table


def _begin(table: OnlineGame) -> None:
    table.waiting, table.moved_at = False, timezone.now()
    table.due_at = first_due(table, list(table.game.seats.all()))
    save_table(table)
    wake_bots()


def _name(seat: Seat, name: str) -> None:
    if not name:
        raise Invalid("invalid", _("Give a name for the others to see."), field="name")
    seat.name, seat.bot, seat.ranked = name, "", True
    validate(seat)


def _cut_key(table: OnlineGame, position: int, user: User | None) -> Place:
    secret = "" if user else new_secret()
    [key] = keys_held(user, secrets=[secret] if secret else [])
    table.keys.create(position=position, key=key)
    return Place(table.game, secret)
