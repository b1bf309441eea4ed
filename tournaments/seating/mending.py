"""Mends one round by swaps between nearby tables. It keeps no matrix, so any field fits."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random

# Each outweighs any amount of those below it. A format's own misfit comes last.
WISH = 1 << 150
OUT_OF_REACH = 1 << 100
REPEAT = 1 << 50

# Budgets count the swaps priced, never seconds.
_WALK_BUDGET = 40_000
_BUDGET = 60_000
_BUDGET_PER_PLAYER = 30
_WALK_WINDOW = 12
_REST = (2, 7)


class Mender:
    """`misfit(player, table)` is what the format dislikes about a place; `pinned` never move."""

    def __init__(
        self,
        tables: list[list[int]],
        sat_with: Mapping[int, list[int]],
        apart: Iterable[frozenset[int]],
        pinned: Collection[int],
        misfit: Callable[[int, int], int],
    ) -> None:
        self.tables, self.pinned, self.misfit = tables, pinned, misfit
        self.at = {player: number for number, table in enumerate(tables) for player in table}
        # In repeats, so that the counts can be used as they are.
        self.price = {player: Counter(sat_with.get(player, ())) for player in self.at}
        for player, prices in self.price.items():
            prices[player] = 0
        for a, b in apart:
            self.price[a][b] += WISH // REPEAT
            self.price[b][a] += WISH // REPEAT
        self.troubled = {p: None for p in self.at if p not in pinned and self._clash(p, self.at[p])}
        self.moved: dict[int, None] = {}
        self.budget = _BUDGET + _BUDGET_PER_PLAYER * len(self.at)

    def mend(self, rng: Random, widest: int) -> None:
        """Part those who clash, looking no further than need be, nor than `widest` tables."""
        window = 1
        while self.troubled and window < 2 * widest:
            self._descend(self.troubled, window)
            window *= 2
        self._walk(rng, min(widest, _WALK_WINDOW))
        self._descend(self.moved, min(widest, 2))

    def _descend(self, players: Collection[int], window: int) -> None:
        improved = True
        while improved:
            improved = False
            for player in list(players):
                if player in players and self.budget > 0:
                    change, partner = self._best_swap(player, window)
                    if change < 0:
                        self._swap(player, partner)
                        improved = True

    def _walk(self, rng: Random, window: int) -> None:
        """Tabu search, for the clashes that no single swap removes."""
        self.budget, saved = _WALK_BUDGET, self.budget
        rests_until: dict[int, int] = {}
        since_best: list[tuple[int, int]] = []
        above_best = step = 0
        while self.troubled and self.budget > 0:
            step += 1
            rests_until = {p: until for p, until in rests_until.items() if until > step}
            movers = rng.sample(list(self.troubled), min(4, len(self.troubled)))
            change, partner, mover = min(
                (*self._best_swap(player, window, rests_until), player) for player in movers
            )
            if partner == mover:
                continue
            self._swap(mover, partner)
            rests_until[mover] = step + rng.randint(*_REST)
            rests_until[partner] = step + rng.randint(*_REST)
            since_best.append((mover, partner))
            above_best += change
            if above_best < 0:
                above_best, since_best = 0, []
        for mover, partner in reversed(since_best):
            self._swap(mover, partner)
        self.budget = saved

    def _best_swap(
        self, player: int, window: int, resting: Collection[int] = ()
    ) -> tuple[int, int]:
        """The change in cost, and the partner: the player themself if there is none."""
        best = (WISH << 10, player)
        self.budget -= 1
        if player in resting:
            return best
        here, clash, misfit = self.at[player], self._clash, self.misfit
        staying = REPEAT * clash(player, here) + misfit(player, here)
        for there in range(max(0, here - window), min(len(self.tables), here + window + 1)):
            if there == here:
                continue
            going = REPEAT * clash(player, there) + misfit(player, there) - staying
            self.budget -= len(self.tables[there])
            for partner in self.tables[there]:
                if partner in self.pinned or partner in resting:
                    continue
                clashes = clash(partner, here) - 2 * self.price[player].get(partner, 0)
                if partner in self.troubled:
                    clashes -= clash(partner, there)
                change = going + REPEAT * clashes + misfit(partner, here) - misfit(partner, there)
                if change < best[0]:
                    best = (change, partner)
        return best

    def _clash(self, player: int, table: int) -> int:
        prices, total = self.price[player], 0
        for other in self.tables[table]:
            if other in prices:
                total += prices[other]
        return total

    def _swap(self, a: int, b: int) -> None:
        one, other = self.tables[self.at[a]], self.tables[self.at[b]]
        one[one.index(a)], other[other.index(b)] = b, a
        self.at[a], self.at[b] = self.at[b], self.at[a]
        self.moved[a] = self.moved[b] = None
        for player in (*one, *other):
            if player not in self.pinned and self._clash(player, self.at[player]):
                self.troubled[player] = None
            else:
                self.troubled.pop(player, None)
