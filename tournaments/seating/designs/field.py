"""Does arithmetic in the finite field with q elements, numbered 0 to q − 1."""

from functools import cache


def prime_powers(number: int) -> list[int]:
    """Writes `number` as a product of powers of different primes."""
    powers = []
    for prime in range(2, number + 1):
        power = 1
        while number % prime == 0:
            power, number = power * prime, number // prime
        if power > 1:
            powers.append(power)
    return powers


class Field:
    """Treats an element's digits in base `prime` as the coefficients of a polynomial."""

    def __init__(self, order: int) -> None:
        self.order = order
        self.prime = next(p for p in range(2, order + 1) if order % p == 0)
        # Every element but zero, as the powers of one generator.
        self.powers = next(filter(None, map(self._powers_of_x, range(1, order))))
        self._log = {element: exponent for exponent, element in enumerate(self.powers)}

    def add(self, a: int, b: int, times: int = 1) -> int:
        """Returns `a` plus `b` taken a whole number of times."""
        total, place = 0, 1
        while place < self.order:
            total += (a // place + times * (b // place)) % self.prime * place
            place *= self.prime
        return total

    def multiply(self, a: int, b: int) -> int:
        return a and b and self.powers[(self._log[a] + self._log[b]) % (self.order - 1)]

    def _powers_of_x(self, overflow: int) -> list[int]:
        """Lists x's powers, the highest standing for `overflow`, or none unless x generates all."""
        powers = [1]
        for _ in range(self.order - 1):
            carried, kept = divmod(powers[-1] * self.prime, self.order)
            powers.append(self.add(kept, overflow, times=carried))
        return powers if powers.pop() == 1 and len(set(powers)) == len(powers) else []


@cache
def field_of(order: int) -> Field:
    return Field(order)
