"""Builds designs from finite fields. Each gives its rounds, or none if it cannot seat them."""

from collections.abc import Sequence
from itertools import combinations

from tournaments.seating.designs.field import field_of, prime_powers
from tournaments.seating.schedule import Tables


def affine(players: int, size: int) -> list[Tables]:
    """Seats players as the points of a space with `size` to a line. A round is all parallels."""
    scales = [size**power for power in range(players.bit_length()) if size**power < players]
    if len(prime_powers(size)) > 1 or size ** len(scales) != players:
        return []
    field = field_of(players)
    # The multiples of a direction by the subfield with `size` elements make a line through zero.
    directions = (players - 1) // (size - 1)
    lines = [[0, *field.powers[direction::directions]] for direction in range(directions)]
    return [
        tuple(sorted({tuple(sorted(field.add(p, by) for p in line)) for by in range(players)}))
        for line in lines
    ]


def three_rings(players: int, size: int) -> list[Tables]:
    """Builds tables of 4 for three copies of a field of order 4t + 1, and one more player."""
    order = players // 3
    if size != 4 or players % 12 != 4 or len(prime_powers(order)) != 1:
        return []
    field, quarter = field_of(order), order // 4
    # A table is two opposite elements in one ring, and those a quarter turn on in the next.
    base = [
        [((ring + turn % 2) % 3, field.powers[power + turn * quarter]) for turn in range(4)]
        for power in range(quarter)
        for ring in range(3)
    ]
    return [
        (
            (by, order + by, 2 * order + by, 3 * order),
            *(tuple(ring * order + field.add(p, by) for ring, p in table) for table in base),
        )
        for by in range(order)
    ]


def doubled_planes(players: int, size: int) -> list[Tables]:
    """Builds 32 × 10: each point of two planes of order 4 is a couple, and each line two tables.

    Two couples share one line in each plane, where they must be split in different ways.
    """
    if (players, size) != (32, 4):
        return []
    plane = affine(16, 4)
    # A linear map, chosen from the many for which the couples can be split so.
    image = [0]
    for basis in (1, 2, 6, 9):
        image += [point ^ basis for point in image]
    rounds = [*plane, *([[image[p] for p in line] for line in lines] for lines in plane)]

    # Each seat is an unknown bit: which of the couple goes to the line's first table.
    unknown = {
        (number, point): 2 << (16 * number + point) for number in range(10) for point in range(16)
    }
    equations = dict.fromkeys(combinations(range(16), 2), 1)
    for number, lines in enumerate(rounds):
        for line in lines:
            for a, b in combinations(sorted(line), 2):
                equations[a, b] ^= unknown[number, a] | unknown[number, b]
    ones = _solve(list(equations.values()))
    return [
        tuple(
            tuple(2 * point + (bool(ones & unknown[number, point]) ^ second) for point in line)
            for line in lines
            for second in (0, 1)
        )
        for number, lines in enumerate(rounds)
    ]


def _solve(equations: list[int]) -> int:
    """Finds the unknowns that are 1, modulo 2. An equation's lowest bit is the sum of the rest."""
    pivots: dict[int, int] = {}
    for equation in equations:
        while equation.bit_length() in pivots:
            equation ^= pivots[equation.bit_length()]
        if equation:
            pivots[equation.bit_length()] = equation
    ones = 1
    for length, equation in sorted(pivots.items()):
        ones |= (equation & ones).bit_count() % 2 << (length - 1)
    return ones


def transversal(mix: Sequence[int], rounds: int) -> list[Tables]:
    """Stands players in columns, one for each chair, and moves every column at a pace of its own.

    A column that is part filled makes tables of two sizes. There are at most as many rounds as
    tables.
    """
    tables, orders = len(mix), prime_powers(len(mix))
    if min(orders, default=0) < max(mix):
        return []
    filled = [sum(size > column for size in mix) for column in range(max(mix))]

    def row(table: int, column: int, round_: int) -> int:
        """Finds the row, reckoning in one field for each prime in the number of tables."""
        place = 0
        for field in map(field_of, orders):
            pace = field.multiply(column, round_ % field.order)
            place = place * field.order + field.add(table % field.order, pace)
        return place

    return [
        tuple(
            tuple(
                sum(filled[:column]) + place
                for column, players in enumerate(filled)
                if (place := row(table, column, round_)) < players
            )
            for table in range(tables)
        )
        for round_ in range(min(tables, rounds))
    ]
