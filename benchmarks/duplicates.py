"""The time to find lookalikes among made-up names, and how many planted ones are found."""

import sys
import time
from random import Random

from tournaments.players.lookalikes import lookalikes

SYLLABLES = [c + v for c in "bcdfghklmnprstvw" for v in "aeiou"]
PLANTED = 250


def word(random: Random, syllables: int) -> str:
    return "".join(random.choices(SYLLABLES, k=syllables)).title()


def retyped(name: str, random: Random) -> str:
    first, last = name.split()
    at = random.randrange(1, len(last))
    slip = f"{first} {last[:at]}{last[at + 1 :]}"
    return random.choice([name.upper(), f"{last}, {first}", f"{first[0]}. {last}", slip])


def main(players: int) -> None:
    random = Random(0)
    firsts, lasts = [word(random, 2) for _ in range(300)], [word(random, 3) for _ in range(2000)]
    names = [f"{random.choice(firsts)} {random.choice(lasts)}" for _ in range(players - PLANTED)]
    planted = [(n, len(names) + n) for n in range(PLANTED)]
    names += [retyped(name, random) for name in names[:PLANTED]]
    started = time.process_time()
    pairs = lookalikes(dict(enumerate(names)))
    seconds = time.process_time() - started
    found = sum(pair in pairs for pair in planted)
    sys.stdout.write(f"{players} names: {seconds:.2f} s of CPU, {len(pairs)} pairs\n")
    sys.stdout.write(f"{found} of {PLANTED} planted duplicates found\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5000)
