"""Finds which tables can be used, and what members have asked for."""

from collections.abc import Collection, Iterable
from itertools import count, islice

from django.db.models import QuerySet

from games.models import Game
from salad_league.clubs.models import Club
from tournaments.models import Round, Table, Tournament, Wish
from tournaments.seating.sizes import mixes
from tournaments.seating.wishes import Wishes


class Room:
    """Holds a tournament's tables, read once."""

    def __init__(self, tournament: Tournament) -> None:
        rows = list(tournament.room_tables.all())
        self.sizes, self.count = tournament.table_sizes, tournament.table_count
        self.names = {row.number: row.name for row in rows}
        self.out_of_use = {row.number for row in rows if not row.in_use}

    def has(self, number: int) -> bool:
        return number not in self.out_of_use and (self.count is None or number <= self.count)

    def closed_to(self, wishes: Iterable[Wish]) -> list[Wish]:
        """Picks out the wishes for a table that cannot be used."""
        return [wish for wish in wishes if wish.table_number and not self.has(wish.table_number)]

    @property
    def most_tables(self) -> int | None:
        return self.count and sum(map(self.has, range(1, self.count + 1)))

    def mixes(self, players: int) -> list[tuple[int, ...]]:
        """Lists the ways to seat them, the usual one first, or none if no table can be filled."""
        if players < min(self.sizes) or self.most_tables == 0:
            return []
        return mixes(players, self.sizes, self.most_tables)

    def numbers(self, tables: int, wanted: Collection[int]) -> list[int]:
        """Picks the table numbers that someone needs, and then the lowest."""
        needed = sorted(filter(self.has, set(wanted)))[:tables]
        others = (n for n in count(1) if n not in self.out_of_use and n not in needed)
        return sorted([*needed, *islice(others, tables - len(needed))])


def wishes_of(club: Club) -> QuerySet[Wish]:
    return Wish.objects.filter(player__club=club).select_related("player", "apart_from")


def lay_out(
    tournament: Tournament, entries: Collection[int], tables: int
) -> tuple[list[int], Wishes]:
    """Returns the numbers of the tables to use, and these entries' wishes for the engine."""
    seated = set(entries)
    entry_of = {p: pk for pk, p in tournament.entries.values_list("pk", "player") if pk in seated}
    fixed, apart = {}, set()
    for wish in wishes_of(tournament.club):
        if wish.player_id in entry_of and wish.table_number:
            fixed[entry_of[wish.player_id]] = wish.table_number
        elif wish.player_id in entry_of and wish.apart_from_id in entry_of:
            apart.add(frozenset({entry_of[wish.player_id], entry_of[wish.apart_from_id]}))
    numbers = Room(tournament).numbers(tables, fixed.values())
    indexes = {entry: numbers.index(number) for entry, number in fixed.items() if number in numbers}
    return numbers, Wishes(indexes, frozenset(apart))


def unmet_wishes(round_: Round) -> list[Wish]:
    seated = round_.places.filter(table__isnull=False)
    return unmet_at(round_.tournament, dict(seated.values_list("entry__player", "table__number")))


def unmet_at(tournament: Tournament, table_of: dict[int, int]) -> list[Wish]:
    """Lists the wishes that a seating breaks. `table_of` gives each player's table number."""
    return unmet_among(wishes_of(tournament.club), table_of)


def unmet_among(wishes: Iterable[Wish], table_of: dict[int, int]) -> list[Wish]:
    return [
        wish
        for wish in wishes
        if (table := table_of.get(wish.player_id))
        and (
            table == table_of.get(wish.apart_from_id)
            if wish.apart_from_id
            else table != wish.table_number
        )
    ]


def table_names(games: Iterable[Game]) -> dict[int, str]:
    """Maps each game's primary key to its table's name, where the table has one."""
    seated = [game for game in games if game.tournament_key]
    return dict(Table.objects.filter(game__in=seated).exclude(name="").values_list("game", "name"))
