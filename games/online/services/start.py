"""Starts online games, and moves a game between paper and the screen.

For a tournament, which holds its own lock and writes its own audit:

- `put_online(games, edit, clock=, same_deals=, bots=)` takes paper games with no score online.
- `take_offline(game, edit, rated=)` goes back, until a person has played a card or once it is void.
- `set_clock(game, clock)` changes the time for a turn during play.

A sitter is a `Player`, a `seats.Sitter` (for a stand-in) or a `Bot`. `clock` is the seconds for a
turn, or None; `models.online.CLOCKS` has those that forms offer. A game begins at once, moves by
itself (`services.play`), writes each hand on the usual sheet and confirms its own result.

With `same_deals`, the games of one call that have the same rules and number of seats get the same
cards, seat for seat: `game.online.deal_set_id` is equal among them. No game can join them later.
Until all are confirmed or void, `visibility.open_state` refuses, and spectators see no card.

A seat opens to the account that its player had at the start, or else to the private links that
they had then, in one browser at a time (`services.seats`). `queries.seats` has
`cannot_sit(players)` to ask beforehand, and `shut_out(games)` afterwards. To let such a player in,
or to change seats, take the game offline and put it online again: that deals afresh.

While `game.is_live_online`, scores and disputes are refused with 409 `online_game`, and
`scores.void_game` stops it. `seats.reseat` refuses every online game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import SystemRandom

from django.db import transaction
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from games.bots.levels import check_level
from games.common.queries import rules_of
from games.engine.play import deal
from games.engine.rules import MIN_PLAYERS, Rules
from games.house_rules.services import store_rules
from games.models import DealSet, Game, GameEvent, OnlineGame, Seat, SeatKey
from games.models.online import DAY, MAX_ONLINE_PLAYERS, MIN_TURN_SECONDS
from games.online.queries import capacity
from games.online.queries.seats import keys_for
from games.online.queries.state import table_of
from games.online.services.ending import rank_absent_again
from games.online.services.play import first_due, restart_turn, wake_bots
from games.scoring.queries.sheets import open_disputes, scored_among, sheet_of
from games.scoring.services.games import check_each_player
from games.scoring.services.log import Edit, log, log_each
from games.scoring.services.scores import write_hand
from games.scoring.services.seats import Sitter
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock, lock_all
from salad_league.core.errors import Conflict, Invalid, Unavailable


@dataclass(frozen=True)
class Bot:
    """Stands for a bot in a seat. It takes no rank, and makes its game unrated."""

    level: str = "medium"


OnlineSitter = Player | Sitter | Bot


@transaction.atomic
def start_online_game(
    club: Club,
    rules: Rules,
    sitters: Sequence[OnlineSitter],
    *,
    clock: int | None = None,
    rated: bool = True,
    by: User | None,
) -> Game:
    """Starts a club's game outside any tournament. The first seat deals first."""
    game = Game(club=club, ruleset=store_rules(rules), played_on=club.today(), rated=rated)
    players = [seat.player for seat in _seats(game, sitters) if seat.player]
    if len(players) < len(sitters):
        check_room_for_bots()
    check_each_player(lock(club), players)  # a merge holds the same lock
    seat_online_games([(game, sitters)], clock=clock)
    audit.record(club, by, "game.started", game)
    return game


@transaction.atomic
def seat_online_games(
    tables: Sequence[tuple[Game, Sequence[OnlineSitter]]], *, clock: int | None = None
) -> None:
    """Stores and begins any number of new games, in a fixed number of queries."""
    seated = [(game, _seats(game, sitters)) for game, sitters in tables]
    for game, seats in seated:
        game.mode = Game.Mode.ONLINE
        game.rated = game.rated and not any(seat.bot for seat in seats)
    Game.objects.bulk_create(game for game, _seats in seated)
    Seat.objects.bulk_create(seat for _game, seats in seated for seat in seats)
    deal_tables(seated, clock=clock)


@transaction.atomic
def put_online(
    games: Sequence[Game],
    edit: Edit,
    *,
    clock: int | None = None,
    same_deals: bool = False,
    bots: Mapping[Game, Sequence[Bot]] | None = None,
) -> None:
    """Moves all of these games online, or none. `bots` sit down after a game's players."""
    games = lock_all(games)
    prefetch_related_objects(games, "club", "ruleset")
    for game in games:
        if game.mode != Game.Mode.RECORDED or game.club_id is None:
            raise Conflict("not_on_paper", _("%(game)s is not a paper game.") % {"game": game})
    _require_unplayed(games)
    # Not prefetched, or the games would go on listing their seats without the bots.
    seats_at: dict[int, list[Seat]] = {game.pk: [] for game in games}
    for seat in Seat.objects.filter(game__in=games).select_related("player"):
        seats_at[seat.game_id].append(seat)
    added = {g: _seats(g, (bots or {}).get(g, ()), first=len(seats_at[g.pk])) for g in games}
    Seat.objects.bulk_create(seat for seats in added.values() for seat in seats)
    for game in games:
        game.mode, game.rated = Game.Mode.ONLINE, game.rated and not added[game]
    Game.objects.bulk_update(games, ["mode", "rated"])
    for club in {game.club for game in games if game.club}:
        log_each(club, [game for game in games if game.club == club], GameEvent.Kind.ONLINE, edit)
    seated = [(game, seats_at[game.pk] + added[game]) for game in games]
    deal_tables(seated, clock=clock, same_deals=same_deals)


@transaction.atomic
def take_offline(game: Game, edit: Edit, *, rated: bool | None = None) -> Game:
    """Moves a game to paper without its deals and bots. `rated` says what it is without them."""
    if not lock(game).is_online or game.club_id is None:
        raise Conflict("not_online", _("This game is not played online."))
    if game.status == Game.Status.VOID:
        _wipe(game, edit)
    else:
        _require_unplayed([game])
    people = list(game.seats.filter(bot=""))
    if len(people) < MIN_PLAYERS:
        raise Conflict("needs_bots", _("Without its bots, too few would be left to play."))
    OnlineGame.objects.filter(game=game).delete()
    game.seats.exclude(bot="").delete()
    for position, seat in enumerate(people):
        game.seats.filter(pk=seat.pk).update(position=position)
    game.mode, game.rated = Game.Mode.RECORDED, game.rated if rated is None else rated
    game.save(update_fields=["mode", "rated"])
    log(game, GameEvent.Kind.OFFLINE, edit)
    return game


@transaction.atomic
def set_clock(game: Game, clock: int | None) -> None:
    """Sets the turn clock, and starts the current turn again with it."""
    check_clock(clock)
    table = table_of(lock(game))
    if not game.is_live_online:
        raise Conflict("game_over", _("This game is over."))
    table.clock = clock
    restart_turn(table)


def deal_tables(
    seated: Sequence[tuple[Game, Sequence[Seat]]],
    *,
    clock: int | None,
    same_deals: bool = False,
    waiting: bool = False,
) -> list[OnlineGame]:
    """Deals, makes the players' keys and starts the clocks, for stored games and seats."""
    check_clock(clock)
    players = [seat.player for _game, seats in seated for seat in seats if seat.player]
    if same_deals and len(set(players)) < len(players):
        raise Invalid("seated_twice", _("Nobody can play the same deals at two tables."))
    sets: dict[object, DealSet] = {}
    tables = []
    for game, seats in seated:
        check_size(len(seats))
        alike = (game.ruleset_id, len(seats)) if same_deals else game.pk
        if alike in sets:
            sets[alike].shared = True
        else:
            sets[alike] = _shuffle(rules_of(game), len(seats))
        table = OnlineGame(game=game, deal_set=sets[alike], clock=clock, waiting=waiting)
        table.missed = [0] * len(seats)
        table.due_at = None if waiting else first_due(table, seats)
        tables.append(table)
    DealSet.objects.bulk_create(sets.values())
    OnlineGame.objects.bulk_create(tables)
    keys = keys_for(players)
    SeatKey.objects.bulk_create(
        SeatKey(table_id=game.pk, position=seat.position, key=key)
        for game, seats in seated
        for seat in seats
        for key in keys.get(seat.player_id or 0, ())
    )
    wake_bots()
    return tables


def check_size(seats: int) -> None:
    if not MIN_PLAYERS <= seats <= MAX_ONLINE_PLAYERS:
        message = _("An online game takes %(least)d to %(most)d players, not %(count)d.")
        figures = {"least": MIN_PLAYERS, "most": MAX_ONLINE_PLAYERS, "count": seats}
        raise Invalid("table_size", message % figures, field="seats")


def check_room_for_bots() -> None:
    """Refuses a casual game with bots on a site that is full. A tournament's is never refused."""
    if capacity.load() >= capacity.CAPACITY:
        message = _("Too many people are playing bots just now. Try again in a few minutes.")
        raise Unavailable("at_capacity", message)


def check_clock(clock: int | None) -> None:
    if clock is not None and not MIN_TURN_SECONDS <= clock <= DAY:
        message = _("A turn takes from %(least)d seconds to a day.") % {"least": MIN_TURN_SECONDS}
        raise Invalid("invalid", message, field="clock")


def _seats(game: Game, sitters: Sequence[OnlineSitter], first: int = 0) -> list[Seat]:
    seats = []
    for position, sitter in enumerate(sitters, first):
        if isinstance(sitter, Bot):
            check_level(sitter.level)
            seats.append(Seat(game=game, position=position, bot=sitter.level, ranked=False))
        else:
            player, ranked = sitter if isinstance(sitter, Sitter) else (sitter, True)
            seats.append(Seat(game=game, position=position, player=player, ranked=ranked))
    return seats


def _shuffle(rules: Rules, players: int) -> DealSet:
    # Straight from the system: there is no seed to keep or to leak.
    deals = (deal(rules, players, SystemRandom()) for _hand in rules.hands)
    return DealSet(deals=[["".join(held) for held in each] for each in deals])


def _require_unplayed(games: Sequence[Game]) -> None:
    if begun := scored_among(games):
        raise Conflict("has_scores", _("%(game)s has already begun.") % {"game": begun[0]})


def _wipe(game: Game, edit: Edit) -> None:
    """Gives a void game a blank sheet, to be played again. Its log keeps what was there."""
    if open_disputes(game).exists():
        raise Conflict("disputed", _("This game has a dispute. Settle that first."))
    rank_absent_again(game)
    game.status, sheet = Game.Status.PLAYING, sheet_of(game)
    for number in list(sheet):
        write_hand(game, sheet, number, None, edit)
