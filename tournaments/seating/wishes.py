"""Holds what the room asks of a seating: players who need one table, and pairs to keep apart."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from tournaments.seating.schedule import Tables


@dataclass(frozen=True)
class Wishes:
    """Holds wishes. `fixed` maps a player to a table, counted from 0, and `apart` holds pairs.

    The members of each of `teams` are kept apart too.
    """

    fixed: Mapping[int, int] = field(default_factory=dict)
    apart: frozenset[frozenset[int]] = frozenset()
    teams: tuple[tuple[int, ...], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.fixed or self.apart or self.teams)

    def __hash__(self) -> int:
        return hash((frozenset(self.fixed.items()), self.apart, self.teams))

    def avoided(self) -> dict[int, list[int]]:
        """Maps each player to those who are to be kept from them."""
        avoided: dict[int, list[int]] = {}
        for a, b in self.apart:
            avoided.setdefault(a, []).append(b)
            avoided.setdefault(b, []).append(a)
        return avoided

    def within(self, players: Collection[int], tables: int) -> "Wishes":
        """Returns the wishes that concern these players and a table that exists."""
        here = set(players)
        teams = (tuple(player for player in team if player in here) for team in self.teams)
        return Wishes(
            {p: table for p, table in self.fixed.items() if p in here and 0 <= table < tables},
            frozenset(pair for pair in self.apart if len(pair) == 2 and pair <= here),
            tuple(team for team in teams if len(team) > 1),
        )

    def in_pairs(self, players: Collection[int], tables: int) -> "Wishes":
        """Acts as `within`, and turns the teams into pairs to keep apart.

        A team with more members than there are tables is parted into squads that can be.
        """
        own = self.within(players, tables)
        squads = (
            team[at : at + tables] for team in own.teams for at in range(0, len(team), tables)
        )
        mates = {frozenset(pair) for squad in squads for pair in combinations(squad, 2)}
        return Wishes(own.fixed, own.apart | mates)


NO_WISHES = Wishes()


def unmet(tables: Sequence[Sequence[int]], wishes: Wishes) -> Wishes:
    """Returns the wishes of seated players that these tables break."""
    at = {player: number for number, table in enumerate(tables) for player in table}
    return Wishes(
        {player: table for player, table in wishes.fixed.items() if at.get(player, table) != table},
        frozenset(
            pair
            for pair in wishes.apart
            if len(pair) == 2 and all(p in at for p in pair) and len({at[p] for p in pair}) == 1
        ),
    )


def number_tables(tables: Tables, fixed: Mapping[int, int]) -> Tables:
    """Returns the same tables, in the order that gives the most fixed players their own."""
    claims = []
    for old, table in enumerate(tables):
        wanted = [fixed[player] for player in table if player in fixed]
        claims += [(-wanted.count(new), new, old) for new in set(wanted)]
    placed: dict[int, int] = {}
    waiting = dict.fromkeys(range(len(tables)))
    for _, new, old in sorted(claims):
        if new not in placed and old in waiting:
            placed[new] = old
            del waiting[old]
    rest = iter(waiting)
    return tuple(tables[placed[new] if new in placed else next(rest)] for new in range(len(tables)))
