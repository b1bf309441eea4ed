"""Repairs one round by swaps between nearby tables. It keeps no matrix, so any field fits."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random

# Each outweighs any amount of those below it. A format's own misfit comes last.
WISH = 1 << 150
OUT_OF_REACH = 1 << 100
REPEAT = 1 << 50
_NO_SWAP = WISH << 20

# The budgets of the passes count swaps looked at, never seconds.
_WISH_BUDGET = 200_000
_REPEAT_BUDGET = 60_000
_WALK_BUDGET = 60_000
_TIDY_BUDGET = 40_000
_WALK_CLASHES = 200
# Windows are in tables either side.
_WALK_WINDOW = 16
_TIDY_WINDOW = 2
_REST = (2, 7)


class Repairer:
    """Parts clashes. `misfit(player, table)` is the format's own cost; `pinned` never move."""

    def __init__(
        self,
        tables: list[list[int]],
        sat_with: Mapping[int, list[int]],
        apart: Mapping[int, list[int]],
        pinned: Collection[int],
        misfit: Callable[[int, int], int],
    ) -> None:
        self.tables, self.pinned, self.misfit = tables, pinned, misfit
        self.at = {player: number for number, table in enumerate(tables) for player in table}
        self.price = _Prices(sat_with, apart)
        # What each player who clashes with their table pays for it.
        self.troubled: dict[int, int] = {}
        for table in tables:
            others = set(table)
            for player in table:
                met = sat_with.get(player, [])
                if player in apart or player in pinned:
                    self._review(player)
                elif len(others.intersection(met)) > 1:
                    self.troubled[player] = sum(met.count(p) for p in table if p != player)
        self.moved: dict[int, None] = {}
        self.budget = 0

    def repair(self, rng: Random, widest: int) -> None:
        """Parts those who clash, looking no further than need be, nor than `widest` tables."""
        for least, budget in ((WISH // REPEAT, _WISH_BUDGET), (1, _REPEAT_BUDGET)):
            self.budget, window = budget, 1
            while window < 2 * widest:
                while self._descend([p for p, c in self.troubled.items() if c >= least], window):
                    pass
                window *= 2
        # With more clashes than this left, the few steps that a walk has would be lost on them.
        self.budget = _WALK_BUDGET if len(self.troubled) <= _WALK_CLASHES else 0
        self._walk(rng, min(widest, _WALK_WINDOW))

    def tidy(self, displaced: Iterable[int]) -> None:
        """Brings these players, and any that were moved, nearer home where that adds no clash."""
        self.budget = _TIDY_BUDGET
        self.moved.update(dict.fromkeys(displaced))
        while self.moved:
            # The top of the field first, should the budget not last.
            players, self.moved = sorted(self.moved, key=self.at.__getitem__), {}
            for player in players:
                self._improve(player, _TIDY_WINDOW)

    def clashes(self) -> int:
        return sum(self.troubled.values())

    def _descend(self, players: Iterable[int], window: int) -> int:
        return sum(self._improve(player, window) for player in players if player in self.troubled)

    def _improve(self, player: int, window: int) -> bool:
        partner = self._best_swap(player, window, below=0)[1] if self.budget > 0 else player
        if partner != player:
            self._swap(player, partner)
        return partner != player

    def _walk(self, rng: Random, window: int) -> None:
        """Runs a tabu search for the clashes that no single swap removes."""
        rests_until: dict[int, int] = {}
        since_best: list[tuple[int, int]] = []
        above_best = step = 0
        while self.troubled and self.budget > 0:
            step += 1
            rests_until = {p: until for p, until in rests_until.items() if until > step}
            movers = rng.sample(list(self.troubled), min(4, len(self.troubled)))
            change, partner, mover = min(
                (*self._best_swap(player, window, _NO_SWAP, rests_until), player)
                for player in movers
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

    def _best_swap(
        self, player: int, window: int, below: int, resting: Collection[int] = ()
    ) -> tuple[int, int]:
        """Returns the change in cost and the partner, or the player if none is `below` that."""
        least, best = below, player
        self.budget -= 1
        if player in resting:
            return least, best
        clash, misfit, troubled = self._clash, self.misfit, self.troubled
        here, prices = self.at[player], self.price[player]
        staying = REPEAT * troubled.get(player, 0) + misfit(player, here)
        for there in range(max(0, here - window), min(len(self.tables), here + window + 1)):
            if there == here:
                continue
            going, moving = clash(player, there), misfit(player, there) - staying
            self.budget -= len(self.tables[there])
            for partner in self.tables[there]:
                shared = prices.get(partner, 0)
                change = moving + REPEAT * (going - shared - troubled.get(partner, 0))
                # A swap that is already a repeat too dear is not worth pricing further.
                if change - least > REPEAT // 2 or partner in self.pinned or partner in resting:
                    continue
                change += misfit(partner, here) - misfit(partner, there)
                if change < least:
                    change += REPEAT * (clash(partner, here) - shared)
                    if change < least:
                        least, best = change, partner
        return least, best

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
        for player in (*one, *other):
            if player not in self.pinned:
                self.moved[player] = None
                self._review(player)

    def _review(self, player: int) -> None:
        if player not in self.pinned and (clash := self._clash(player, self.at[player])):
            self.troubled[player] = clash
        else:
            self.troubled.pop(player, None)


class _Prices(dict[int, Counter[int]]):
    """Prices in repeats a player's sitting with each other one, lazily: most are never asked."""

    def __init__(self, sat_with: Mapping[int, list[int]], apart: Mapping[int, list[int]]) -> None:
        self.sat_with, self.apart = sat_with, apart

    def __missing__(self, player: int) -> Counter[int]:
        prices = self[player] = Counter(self.sat_with.get(player, ()))
        del prices[player]
        for other in self.apart.get(player, ()):
            prices[other] += WISH // REPEAT
        return prices
