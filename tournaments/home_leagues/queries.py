"""Finds a home league's tables that are still out, and how their players can be reached."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from games.common.queries import seats_with_players
from games.models import Game
from salad_league.clubs.mail import queries as mail
from salad_league.clubs.models import Player
from tournaments.common.queries.rounds import games_of
from tournaments.models import Round
from tournaments.notifications.queries import Recipient, recipients_of


@dataclass(frozen=True)
class TableMate:
    """Holds what a table may see of one of its players. Without consent, that is the name."""

    player: Player
    shares: bool
    phone: str = ""
    email: str = ""


@dataclass(frozen=True)
class TableOut:
    game: Game
    players: list[Recipient]
    is_late: bool


def games_out(round_: Round) -> QuerySet[Game]:
    """Returns the round's games that have a deadline and no result, the earliest due first."""
    games = games_of(round_.tournament).filter(round_number=round_.number, play_by__isnull=False)
    return games.filter(status=Game.Status.PLAYING).order_by("play_by", "table_number")


def tables_out(round_: Round, games: QuerySet[Game] | None = None) -> list[TableOut]:
    """Lists the tables still out, or those of these games, with how to reach their players."""
    tournament, today = round_.tournament, round_.tournament.club.today()
    out = (games_out(round_) if games is None else games).prefetch_related(seats_with_players())
    entries = tournament.entries.filter(places__round=round_).select_related("player")
    reached = {each.player.pk: each for each in recipients_of(tournament, entries)}
    return [
        TableOut(
            game,
            [reached[seat.player_id] for seat in game.seats.all() if seat.player_id in reached],
            bool(game.play_by and game.play_by < today),
        )
        for game in out
    ]


def table_mates(game: Game) -> list[TableMate]:
    """Lists a table's players. Details are shown by consent, and only until it has its result."""
    players: Sequence[Player] = [seat.player for seat in game.seats.all() if seat.player]
    contacts, accounts = mail.contacts_of(players), mail.account_addresses(players)

    def mate(player: Player) -> TableMate:
        contact = contacts[player.pk]
        if not (contact.shared_with_table and game.play_by and not game.is_settled):
            return TableMate(player, contact.shared_with_table)
        return TableMate(player, True, contact.phone, accounts.get(player.pk) or contact.email)

    return [mate(player) for player in players]
