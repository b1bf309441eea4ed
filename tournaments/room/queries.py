"""Finds which tables can be used, and what members have asked for."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice

from django.db.models import QuerySet

from games.models import Game
from salad_league.clubs.models import Club
from tournaments.groups.seating import fields_of, team_entries
from tournaments.models import Round, Table, Tournament, Wish
from tournaments.seating.divisions import share_numbers, share_tables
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


def ways_to_seat(tournament: Tournament, entries: Sequence[int]) -> list[tuple[int, ...]]:
    """Acts as `Room.mixes`. Divisions have one way, which is each one's tables in turn."""
    room, fields = Room(tournament), fields_of(tournament, entries)
    if len(fields) == 1:
        return room.mixes(len(entries))
    shares = share_tables([len(field) for field in fields], room.sizes, room.most_tables)
    return [tuple(chain(*shares))] if shares else []


@dataclass(frozen=True)
class Section:
    """Holds entries that are seated among themselves, with their tables and their wishes."""

    entries: list[int]
    mix: tuple[int, ...]
    numbers: list[int]
    wishes: Wishes


def lay_out(
    tournament: Tournament, entries: list[int], mix: tuple[int, ...], *, is_cut: bool = False
) -> list[Section]:
    """Gives each division its share of `mix`. A cut knows neither divisions nor teams."""
    room, mixes = Room(tournament), [mix]
    fields = [entries] if is_cut else fields_of(tournament, entries)
    if len(fields) > 1:
        mixes = share_tables([len(field) for field in fields], room.sizes, room.most_tables)
    if not mixes:  # the groups changed after `mix` was chosen
        return []
    fixed, apart = _wishes_among(tournament, entries)
    teams = () if is_cut else team_entries(tournament, entries)
    tables = [len(own) for own in mixes]
    wanted = [{fixed[entry] for entry in field if entry in fixed} for field in fields]
    shares = share_numbers(room.numbers(sum(tables), fixed.values()), tables, wanted)
    sections = []
    for field, own, numbers in zip(fields, mixes, shares, strict=True):
        indexes = {entry: numbers.index(at) for entry, at in fixed.items() if at in numbers}
        wishes = Wishes(indexes, apart, teams).within(field, len(own))
        sections.append(Section(field, own, numbers, wishes))
    return sections


def _wishes_among(
    tournament: Tournament, entries: Collection[int]
) -> tuple[dict[int, int], frozenset[frozenset[int]]]:
    """Returns the table number that each entry needs, and the pairs to keep apart."""
    seated = set(entries)
    entry_of = {p: pk for pk, p in tournament.entries.values_list("pk", "player") if pk in seated}
    fixed, apart = {}, set()
    for wish in wishes_of(tournament.club):
        if wish.player_id in entry_of and wish.table_number:
            fixed[entry_of[wish.player_id]] = wish.table_number
        elif wish.player_id in entry_of and wish.apart_from_id in entry_of:
            apart.add(frozenset({entry_of[wish.player_id], entry_of[wish.apart_from_id]}))
    return fixed, frozenset(apart)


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
