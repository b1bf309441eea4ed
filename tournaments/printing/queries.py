"""Lays out what is printed: lists of people, and score sheets by category and seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef

from games.engine.card_text import rank_text
from games.engine.cards import RANKS, SUITS, Card, cards_of, in_order
from games.engine.decks import Deck, deck_for
from games.engine.rules import Rules
from games.engine.scoring import Stake, stakes_in
from games.models import Game
from salad_league.clubs.models import Club, Player, PlayerLink
from salad_league.clubs.queries import by_name
from salad_league.core.addresses import absolute_url
from salad_league.core.text import name_key
from tournaments.common.queries.rounds import byes_of, tables_of
from tournaments.models import Round


@dataclass(frozen=True)
class Column:
    seat: int  # counted from 1
    name: str


@dataclass(frozen=True)
class Row:
    """Holds a category's row. Its cards are whole `ranks` where they can be, or else named."""

    stake: Stake

    @property
    def ranks(self) -> list[str]:
        cards = self.stake.category.cards
        whole = [rank for rank in RANKS if cards.issuperset(cards_of(ranks=rank))]
        if len(whole) * len(SUITS) != len(cards):
            return []
        return [rank_text(rank) for rank in whole]

    @property
    def cards(self) -> tuple[Card, ...]:
        return () if self.ranks else in_order(self.stake.category.cards)


@dataclass(frozen=True)
class HandBlock:
    number: int
    name: str
    dealer: Column
    rows: list[Row]

    @property
    def combined(self) -> bool:
        return len(self.rows) > 1

    @property
    def total(self) -> int:
        return sum(row.stake.plain_total for row in self.rows)


@dataclass(frozen=True)
class Sheet:
    """Holds one printed score sheet. With no game, it is a blank."""

    rules: Rules
    deck: Deck
    columns: list[Column]
    hands: list[HandBlock]
    game: Game | None
    table_name: str = ""

    @property
    def total(self) -> int:
        return sum(hand.total for hand in self.hands)

    @property
    def url(self) -> str:
        return absolute_url(self.game.table_path) if self.game else ""


@dataclass(frozen=True)
class Slip:
    """Holds what an other game's table writes its totals on."""

    game: Game
    columns: list[Column]
    table_name: str = ""

    @property
    def url(self) -> str:
        return absolute_url(self.game.table_path)


def blank_sheet(rules: Rules, players: int) -> Sheet:
    return _lay_out(rules, [""] * players, None)


def game_sheet(game: Game, table_name: str = "") -> Sheet | Slip | None:
    """Lays out a game's sheet, or returns None for an imported game, which has no table."""
    if not game.has_sheet:
        return None
    names = [str(seat) for seat in game.seats.all()]
    if game.rules is None:
        return Slip(game, [Column(seat, name) for seat, name in enumerate(names, 1)], table_name)
    return replace(_lay_out(game.rules, names, game), table_name=table_name)


def _lay_out(rules: Rules, names: Sequence[str], game: Game | None) -> Sheet:
    players = len(names)
    columns = [Column(seat, name) for seat, name in enumerate(names, 1)]
    hands = [
        HandBlock(
            number,
            hand.name,
            dealer=columns[(number - 1) % players],
            rows=[Row(stake) for stake in stakes_in(rules, players, number)],
        )
        for number, hand in enumerate(rules.hands, 1)
    ]
    return Sheet(rules, deck_for(rules, players), columns, hands, game)


@dataclass(frozen=True)
class SeatingLine:
    """Holds one player's line in the seating list. With no table, it is a bye."""

    name: str
    table: int | None = None
    seat: int | None = None  # counted from 1
    table_name: str = ""


def seating_by_name(round_: Round) -> list[SeatingLine]:
    lines = [SeatingLine(str(player)) for player in byes_of(round_)]
    for table in tables_of(round_):
        # A game's own seats follow corrections that the draw knows nothing of.
        seated = table.game.seats.all() if table.game else table.places.all()
        lines += [SeatingLine(str(w), table.number, n, table.name) for n, w in enumerate(seated, 1)]
    return sorted(lines, key=lambda line: name_key(line.name))


def players_for_cards(club: Club) -> list[Player]:
    """Lists the players by name, each saying whether it `has_link`."""
    has_link = Exists(PlayerLink.objects.filter(player=OuterRef("pk")))
    return by_name(
        club.players.filter(anonymised_at=None)
        .prefetch_related("ratings")
        .annotate(has_link=has_link)
    )
