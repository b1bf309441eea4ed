"""Decides who may sit where in an online game."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, GameEvent, OnlineGame, Seat, SeatKey
from games.online.queries.state import online_games, state_of
from salad_league.accounts.models import User
from salad_league.clubs.models import Player, PlayerLink
from salad_league.core.caching.memo import Memo
from salad_league.core.ids import digest

HOST_IS_GONE_AFTER = timedelta(minutes=10)

_HAND_OVERS: Memo[dict[int, list[str]]] = Memo(max_size=10_000, seconds=600)


def keys_held(
    user: User | None, link: PlayerLink | None = None, secrets: Iterable[str] = ()
) -> list[str]:
    return [
        *([f"user:{user.public_id}"] if user else []),
        *([f"link:{link.public_id}"] if link else []),
        *(f"secret:{digest(secret)}" for secret in secrets),
    ]


def keys_for(players: Collection[Player]) -> dict[int, list[str]]:
    """Maps each player's primary key to what would open their seat: an account, or else links."""
    keys: dict[int, list[str]] = {player.pk: [] for player in players}
    accounts = Player.objects.filter(pk__in=keys, user__isnull=False)
    for player, user in accounts.values_list("pk", "user__public_id"):
        keys[player].append(f"user:{user}")
    links = PlayerLink.objects.filter(player__in=keys, player__user=None)
    for player, link in links.values_list("player", "public_id"):
        keys[player].append(f"link:{link}")
    return keys


def cannot_sit(players: Collection[Player]) -> list[Player]:
    """Lists the players with neither account nor private link, whom a new game would shut out."""
    keys = keys_for(players)
    return [player for player in players if not keys[player.pk]]


def shut_out(games: Iterable[Game]) -> list[Seat]:
    """Lists the seats of people who had neither account nor private link when their game began."""
    keys = set(SeatKey.objects.filter(table__game__in=games).values_list("table", "position"))
    seats = Seat.objects.filter(game__in=games, game__mode=Game.Mode.ONLINE, bot="")
    return [s for s in seats.select_related("player") if (s.game_id, s.position) not in keys]


def seat_opened(table: OnlineGame, keys: Sequence[str]) -> int | None:
    """Returns the seat that the first fitting key opens, if any."""
    return next((table.seat_keys[key] for key in keys if key in table.seat_keys), None)


def holder_name(browser: str) -> str:
    """Returns the name under which `OnlineGame.holders` lists a browser, or a program."""
    return digest(browser)


def opens_by_link(table: OnlineGame, seat: int) -> bool:
    """Tells whether a link opens the seat. Organisers may have a copy, so one browser holds it."""
    return any(at == seat and key.startswith("link:") for key, at in table.seat_keys.items())


def may_hand_on(table: OnlineGame, by: int) -> list[Seat]:
    """Lists the seats of a friends' game that this seat may hand on.

    The host is the first person in seat order. Their own seat can be handed on once the table has
    waited long for them.
    """
    if table.game.club_id or not table.game.is_live_online:
        return []
    seats = [seat for seat in table.game.seats.all() if seat.name]
    host = next((seat for seat in seats if not seat.bot), None)
    if host is None or host.position == by:
        return [seat for seat in seats if seat != host]
    waits_for_host = not table.waiting and state_of(table).turn == host.position
    is_long = timezone.now() - table.moved_at > HOST_IS_GONE_AFTER
    return [host] if waits_for_host and is_long else []


def hand_overs(table: OnlineGame) -> list[str]:
    """Writes a sentence for each seat that has been handed on since the deal."""
    game = table.game
    if not (by_seat := _HAND_OVERS.recall((game.public_id, game.version), lambda: _moves(game))):
        return []
    texts = {
        "browser": _("The seat of %(name)s was moved to another device."),
        "link": _("The seat of %(name)s was handed on to a new link."),
        "bot": _("The seat of %(name)s was handed on to a bot."),
    }
    again = _("That makes %(count)d hand-overs.")
    return [
        texts[moves[-1]] % {"name": seat.name or seat}
        + (f" {again % {'count': len(moves)}}" if len(moves) > 1 else "")
        for seat in game.seats.all()
        if (moves := by_seat.get(seat.position)) and moves[-1] in texts
    ]


def _moves(game: Game) -> dict[int, list[str]]:
    """Lists where each seat has been handed on to."""
    kinds = [GameEvent.Kind.HANDED_ON, GameEvent.Kind.ONLINE]
    by_seat: dict[int, list[str]] = {}
    for kind, data in game.events.filter(kind__in=kinds).values_list("kind", "data"):
        if kind == GameEvent.Kind.ONLINE:
            by_seat.clear()
        else:
            by_seat.setdefault(data.get("seat"), []).append(data.get("to"))
    return by_seat


def games_opened(keys: Sequence[str]) -> QuerySet[OnlineGame]:
    """Returns the online games in which these keys open a seat, the latest first."""
    theirs = SeatKey.objects.filter(key__in=keys).values("table")
    return online_games().filter(pk__in=theirs).order_by("-moved_at")


def games_to_carry_on(keys: Sequence[str]) -> QuerySet[OnlineGame]:
    return games_opened(keys).filter(game__status=Game.Status.PLAYING)
