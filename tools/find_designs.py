"""Finds the base rounds in tournaments/seating/designs/catalogue.jsonl.

A symmetry sorts the pairs of players into classes that it turns into one another. Base rounds
that use no class twice develop into a schedule without a repeat, and are few enough for tabu
search. Seeds and steps are fixed, so a run finds the same catalogue again.

It needs the `bench` dependency group. From the project's root:

    python -m tools.find_designs > /tmp/catalogue.jsonl    # all, to be copied over the catalogue
    python -m tools.find_designs 4:36 3:21                 # only these table sizes and fields
"""

import argparse
import json
import sys
from dataclasses import asdict
from itertools import combinations, count, product
from time import process_time
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tournaments.seating.designs.cyclic import Symmetry

Array = NDArray[np.int64]

STEPS = 20_000
# By table size and players: the base rounds, and the symmetry's order, copies and twist.
WANTED = {
    **{(3, n): (1, (n - 3) // 4 * 2 + 1, 1, 1) for n in range(15, 61, 3) if n not in (27, 30)},
    (3, 30): (2, 7, 1, 1),
    **{(4, n): (1, n // 3 - 1, 3, 1) for n in range(24, 97, 12)},
    (4, 44): (1, 13, 1, 1),
    (4, 56): (1, 17, 1, 1),
    (4, 68): (1, 21, 3, 4),
    (4, 80): (1, 23, 1, 1),
    (4, 92): (1, 27, 1, 1),
    (4, 100): (1, 33, 3, 1),
}


def pair_classes(symmetry: Symmetry) -> Array:
    """Each pair's class. Class 0 is barred: its pairs would meet twice by symmetry alone."""
    classes = np.zeros((symmetry.players, symmetry.players), np.int64)
    moves = list(product(range(symmetry.order), range(symmetry.copies)))
    seen: set[frozenset[int]] = set()
    for number, pair in enumerate(combinations(range(symmetry.players), 2), 1):
        if frozenset(pair) not in seen:
            images = {frozenset(symmetry.move(p, *move) for p in pair) for move in moves}
            seen |= images
            for a, b in images:
                classes[a, b] = classes[b, a] = number if len(images) == len(moves) else 0
    return classes


class Base(NamedTuple):
    """Base rounds as one row of seats, `size` to a table and `per_round` to a round."""

    seats: Array
    size: int
    per_round: int
    # For each seat, the first of its table.
    first: Array
    classes: Array
    used: Array
    # For each player, everyone into whom a shift turns them.
    twins: Array


# Numba's reference counting would take most of the time, and these allocate nothing.
@njit(_nrt=False, inline="always")
def tally(base: Base, seat: int, change: int) -> int:
    """Count a seat's pairs in or out, and return how the number of clashes changes."""
    first, clashes = base.first[seat], 0
    for other in range(first, first + base.size):
        if other != seat:
            class_ = base.classes[base.seats[seat], base.seats[other]]
            clashes += change * (base.used[class_] > (change < 0))
            base.used[class_] += change
    return clashes


@njit(_nrt=False)
def put(base: Base, seat: int, player: int) -> int:
    gone = tally(base, seat, -1)
    base.seats[seat] = player
    return gone + tally(base, seat, +1)


@njit(_nrt=False, inline="always")
def sure_clashes(base: Base, seat: int, player: int) -> int:
    """A quick floor under the clashes that a player, or any twin, would bring to a seat."""
    first, fewest = base.first[seat], base.size
    for shift in range(base.twins.shape[1]):
        twin, clashes = base.twins[player, shift], 0
        for other in range(first, first + base.size):
            clashes += (other != seat) & (base.used[base.classes[twin, base.seats[other]]] > 0)
        fewest = min(fewest, clashes)
    return fewest


@njit(_nrt=False)
def try_moves(base: Base, seat: int, other: int, least: float, move: Array) -> float:
    """Exchange two players, or their twins. A change below `least` is noted in `move`."""
    player, partner = base.seats[seat], base.seats[other]
    change = 0
    for shift in range(base.twins.shape[1]):
        change += put(base, seat, base.twins[partner, shift])
        for other_shift in range(base.twins.shape[1]):
            change += put(base, other, base.twins[player, other_shift])
            if change < least and (seat != other or base.seats[seat] != player):
                drawn = change + np.random.random()
                if drawn < least:
                    least = drawn
                    move[0], move[1] = seat, base.seats[seat]
                    move[2], move[3] = other, base.seats[other]
    put(base, seat, player)
    put(base, other, partner)
    return least


@njit(_nrt=False)
def try_seat(base: Base, seat: int, resting: Array, least: float, move: Array) -> float:
    """Try every promising move of one seat's player, if that player is in a clash."""
    gone = tally(base, seat, -1)
    first = seat - seat % base.per_round
    for other in range(first, first + base.per_round if gone else first):
        if resting[other] or (base.first[other] == base.first[seat] and other != seat):
            continue
        floor = gone
        if other != seat:
            floor += tally(base, other, -1) + sure_clashes(base, seat, base.seats[other])
            floor += sure_clashes(base, other, base.seats[seat]) if floor < least else 0
            tally(base, other, +1)
        if floor < least:
            tally(base, seat, +1)
            least = try_moves(base, seat, other, least, move)
            tally(base, seat, -1)
    tally(base, seat, +1)
    return least


@njit
def search(base: Base, clashes: int, seed: int) -> bool:
    """Change the seats in place until no class is used twice."""
    np.random.seed(seed)
    rests_until, move = np.zeros_like(base.seats), np.zeros(4, np.int64)
    for step in range(STEPS):
        least, resting = np.inf, rests_until > step
        for seat in range(len(base.seats)):
            if not resting[seat]:
                least = try_seat(base, seat, resting, least, move)
        if least < np.inf:
            clashes += put(base, move[0], move[1]) + put(base, move[2], move[3])
            rests_until[move[0]] = step + np.random.randint(1, 4)
            rests_until[move[2]] = step + np.random.randint(1, 4)
        if not clashes:
            return True
    return False


def find(size: int, symmetry: Symmetry, base_rounds: int) -> list[list[list[int]]]:
    shifts, everyone = range(symmetry.copies), range(symmetry.players)
    twins = np.array([[symmetry.move(player, 0, shift) for shift in shifts] for player in everyone])
    classes = pair_classes(symmetry)
    # A player whom no shift moves sits at a table that is its own copy.
    lone = [player for player in everyone if symmetry.copies > 1 and twins[player, 1] == player]
    given = [[*twins[place].tolist(), player] for place, player in enumerate(lone, 1)]
    free = sorted(set(twins.min(axis=1).tolist()).difference(*given))
    for seed in count():
        rng = np.random.default_rng(seed)
        seats = np.concatenate([rng.permutation(free) for _ in range(base_rounds)])
        taken = [0, *{classes[pair] for table in given for pair in combinations(table, 2)} - {0}]
        taken += [classes[pair] for t in seats.reshape(-1, size) for pair in combinations(t, 2)]
        used = np.bincount(taken, minlength=classes.max() + 1)
        base = Base(
            seats, size, len(free), np.arange(len(seats)) // size * size, classes, used, twins
        )
        if search(base, len(taken) - len(set(taken)), seed):
            break
    rounds = seats.reshape(base_rounds, -1, size).tolist()
    return [sorted(map(sorted, [*given, *tables])) for tables in rounds]


def main() -> None:
    names = {f"{size}:{players}": (size, players) for size, players in sorted(WANTED)}
    parser = argparse.ArgumentParser(description="Print catalogue entries, one to a line.")
    parser.add_argument("fields", nargs="*", metavar="SIZE:PLAYERS", help=" ".join(names))
    for name in parser.parse_args().fields or names:
        if name not in names:
            parser.error(f"WANTED names no symmetry for {name}")
        size, players = names[name]
        base_rounds, order, copies, twist = WANTED[size, players]
        symmetry = Symmetry(players, order, (size - 1) * base_rounds, copies, twist)
        began = process_time()
        entry = {**asdict(symmetry), "base": find(size, symmetry, base_rounds)}
        sys.stdout.write(json.dumps(entry, separators=(",", ":")) + "\n")
        sys.stdout.flush()
        sys.stderr.write(f"{name} × {order * base_rounds}: {process_time() - began:.1f} s\n")


if __name__ == "__main__":
    main()
