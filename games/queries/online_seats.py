"""Who may sit where in an online game."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import QuerySet

from games.models import Game, OnlineGame, Seat, SeatKey
from games.queries.online import online_games
from salad_league.accounts.models import User
from salad_league.clubs.models import Player, PlayerLink
from salad_league.core.ids import digest


def keys_held(
    user: User | None, link: PlayerLink | None = None, secrets: Iterable[str] = ()
) -> list[str]:
    return [
        *([f"user:{user.public_id}"] if user else []),
        *([f"link:{link.public_id}"] if link else []),
        *(f"secret:{digest(secret)}" for secret in secrets),
    ]


def keys_for(players: Collection[Player]) -> dict[int, list[str]]:
    """By primary key, what would open each one's seat: their account, or else their links."""
    keys: dict[int, list[str]] = {player.pk: [] for player in players}
    accounts = Player.objects.filter(pk__in=keys, user__isnull=False)
    for player, user in accounts.values_list("pk", "user__public_id"):
        keys[player].append(f"user:{user}")
    links = PlayerLink.objects.filter(player__in=keys, player__user=None)
    for player, link in links.values_list("player", "public_id"):
        keys[player].append(f"link:{link}")
    return keys


def cannot_sit(players: Collection[Player]) -> list[Player]:
    """Those with neither account nor private link, who would be shut out of a game begun now."""
    keys = keys_for(players)
    return [player for player in players if not keys[player.pk]]


def shut_out(games: Iterable[Game]) -> list[Seat]:
    """The people in these online games who had neither when it began."""
    keys = set(SeatKey.objects.filter(table__game__in=games).values_list("table", "position"))
    seats = Seat.objects.filter(game__in=games, game__mode=Game.Mode.ONLINE, bot="")
    return [s for s in seats.select_related("player") if (s.game_id, s.position) not in keys]


def seat_opened(table: OnlineGame, keys: Sequence[str]) -> int | None:
    """The first of `keys` that fits decides."""
    fitting = dict(table.keys.filter(key__in=keys).values_list("key", "position"))
    return next((fitting[key] for key in keys if key in fitting), None)


def games_opened(keys: Sequence[str]) -> QuerySet[OnlineGame]:
    """The latest first."""
    theirs = SeatKey.objects.filter(key__in=keys).values("table")
    return online_games().filter(pk__in=theirs).order_by("-moved_at")


def games_to_carry_on(keys: Sequence[str]) -> QuerySet[OnlineGame]:
    return games_opened(keys).filter(game__status=Game.Status.PLAYING)
