"""Offers the plans from which the search may start: a greedy draw, an earlier plan, a design."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from tournaments.seating.byes import byes_in_turn, next_byes
from tournaments.seating.designs.choice import designs_for
from tournaments.seating.schedule import Seating, Tables
from tournaments.seating.search.draw import draw_round
from tournaments.seating.search.refit import refit
from tournaments.seating.search.relabel import relabel
from tournaments.seating.search.tally import Tally


@dataclass(frozen=True)
class Openings:
    past: Tally
    history: Sequence[Seating]
    mix: Sequence[int]
    rounds: int
    rng: Random
    teams: Tables = ()

    def fits(self, start: Sequence[Seating]) -> bool:
        """Tells whether these rounds could be played as they stand."""
        return all(
            sorted([*seating.seated(), *seating.byes]) == list(self.past.players)
            and sorted(map(len, seating.tables)) == sorted(self.mix)
            for seating in start
        ) and byes_in_turn(start, self.history)

    def drawn(self, first: Sequence[Seating] = ()) -> list[Seating]:
        """Returns `first`, and then as many rounds drawn greedily as are missing."""
        rounds, tally = list(first), self.past.after(first)
        resting = len(tally.players) - sum(self.mix)
        while len(rounds) < self.rounds:
            byes = next_byes(tally.players, resting, [*self.history, *rounds], self.rng)
            rounds.append(draw_round(tally, self.mix, byes, self.rng))
            tally.add(rounds[-1])
        return rounds

    def refitted(self, rounds: Sequence[Tables]) -> list[Seating]:
        return self.drawn(refit(rounds[: self.rounds], self.past, self.history, self.mix, self.rng))

    def designed(self) -> Iterator[list[Seating]]:
        """Yields designs. One round played can be any design's first; two seldom share one.

        Before any is played, the teams can be that first round, and so meet in no other.
        """
        yield from self._designed_after(self.history)
        if self.teams and not self.history:
            yield from self._designed_after([Seating(self.teams)])

    def _designed_after(self, first: Sequence[Seating]) -> Iterator[list[Seating]]:
        played = len(first)
        # With more room than this, search needs no help.
        tight = (played + self.rounds) * (max(self.mix) - 1) ** 2 >= len(self.past.players)
        if played > 1 or not tight:
            return
        for design in designs_for(self.mix, played + self.rounds):
            rounds = self._labelled(design, first)[played:]
            if len(rounds) < self.rounds:
                yield self._suited(rounds)
                # Once all have met, a second design shares the repeats out evenly.
                while len(rounds) < self.rounds:
                    rounds += self._labelled(design, ())
            yield self._suited(rounds)

    def _labelled(self, design: Sequence[Tables], played: Sequence[Seating]) -> list[Tables]:
        """Hands out the design's numbers at random, but so that its first round is `played`."""
        rng, here = self.rng, self.past.index
        label: dict[int, int] = {}
        for seating in played:
            tables = [[p for p in table if p in here] for table in seating.tables]
            rng.shuffle(tables)
            for numbers, table in zip(
                sorted(design[0], key=len, reverse=True),
                sorted(tables, key=len, reverse=True),
                strict=False,
            ):
                label.update(zip(numbers, rng.sample(table, len(table)), strict=False))
        others = sorted(here.keys() - label.values())
        rng.shuffle(others)
        label |= {n: others.pop() for table in design[0] for n in table if n not in label}
        return [tuple(tuple(label[n] for n in table) for table in tables) for tables in design]

    def _suited(self, rounds: Sequence[Tables]) -> list[Seating]:
        fitted = self.refitted(rounds)
        relabelled = relabel(self.past, fitted, self.rng)
        return relabelled if byes_in_turn(relabelled, self.history) else fitted
