"""An online game's state, who may sit where, and when its cards may be shown."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from games.engine.cards import Card
from games.engine.play import new_game, play, start_hand
from games.engine.rules import Rules
from games.engine.state import GameState
from games.models import Game, OnlineGame, Seat, SeatKey
from salad_league.accounts.models import User
from salad_league.clubs.models import Player, PlayerLink
from salad_league.core.addresses import absolute_url
from salad_league.core.errors import Conflict
from salad_league.core.ids import digest

AWAY_AFTER = 2  # turns missed in a row


def online_games() -> QuerySet[OnlineGame]:
    seats = Prefetch("game__seats", Seat.objects.select_related("player"))
    tables = OnlineGame.objects.select_related("game__club", "game__ruleset", "deal_set")
    return tables.prefetch_related(seats)


def table_of(game: Game) -> OnlineGame:
    """Read afresh."""
    if (table := online_games().filter(pk=game.pk).first()) is None:
        raise Conflict("not_online", _("This game is not played online."))
    return table


def sitting_url(game: Game) -> str:
    """Where every player of an online game sits down. It is no secret, and opens no seat itself.

    The visitor's account or private link does that; anyone else who sees the club watches.
    `game.online_path` is the same without the host.
    """
    return absolute_url(game.online_path)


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


def is_away(table: OnlineGame, seat: int) -> bool:
    return bool(table.missed[seat] >= AWAY_AFTER)


def is_practice(table: OnlineGame) -> bool:
    """One person against bots, with nothing at stake."""
    people = sum(not seat.bot for seat in table.game.seats.all())
    return people == 1 and not table.game.tournament_key and not table.deal_set.shared


def is_sealed(table: OnlineGame) -> bool:
    """Whether its deals are still in play, here or at another table."""
    if not table.game.is_settled:
        return True
    return table.deal_set.tables.filter(game__status=Game.Status.PLAYING).exists()


def open_state(table: OnlineGame) -> GameState:
    """The whole game, for a record, a replay or a review. Refused while it is sealed."""
    if not table.game.is_settled:
        raise Conflict("game_unfinished", _("The cards stay hidden until the game is over."))
    if is_sealed(table):
        message = _("The cards stay hidden until every table has played these deals.")
        raise Conflict("deals_in_play", message)
    return state_of(table)


def state_of(table: OnlineGame, moves: int | None = None, *, deal_on: bool = True) -> GameState:
    """Now, or after so many moves. It holds every seat's cards, so show only a seat's view.

    A hand that has just ended gives way to the next, unless `deal_on` is false.
    """
    rules, deals = rules_of(table), tuple(map(tuple, table.deal_set.deals))
    plays, length = table.plays[: None if moves is None else 2 * moves], 2 * moves_a_hand(table)
    hands = len(plays) // length
    state = _after_whole_hands(rules, deals[:hands], plays[: hands * length], len(deals[0]))
    rest = plays[hands * length :]
    if state.finished or (hands and not rest and not deal_on):
        return state
    return _play_hand(state, deals[hands], rest)


def moves_a_hand(table: OnlineGame) -> int:
    return sum(map(len, table.deal_set.deals[0])) // 2


def rules_of(table: OnlineGame) -> Rules:
    if (rules := table.game.rules) is None:
        raise Conflict("no_rules", _("An imported game has totals only."))
    return rules


@lru_cache(maxsize=512)
def _after_whole_hands(
    rules: Rules, deals: tuple[tuple[str, ...], ...], plays: str, players: int
) -> GameState:
    if not deals:
        return new_game(rules, players)
    start = len(plays) - len(plays) // len(deals)
    before = _after_whole_hands(rules, deals[:-1], plays[:start], players)
    return _play_hand(before, deals[-1], plays[start:])


def _play_hand(state: GameState, deal: Sequence[str], plays: str) -> GameState:
    state = start_hand(state, [_cards(held) for held in deal])
    for card in _cards(plays):
        state = play(state, state.turn or 0, card)
    return state


def _cards(text: str) -> list[Card]:
    return [text[start : start + 2] for start in range(0, len(text), 2)]
