"""Runs a made-up championship on each stack, then a tenth of it, and prints a table."""

import asyncio
import resource
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from statistics import median, quantiles

from benchmarks.championship import browser, hall, pages, sites
from benchmarks.championship.rounds import Play
from benchmarks.championship.sites import Size

STACKS = {"embedded": sites.embedded, "full": sites.full}
SCORES = 10
STEPS = {"mixed": "Draft, mixed", "swiss": "Draft, Swiss", "publish": "Publish"}

Rows = dict[str, str]


def measure(stack: str, size: Size) -> Rows:
    rows: Rows = {}
    with STACKS[stack](size) as site:
        (play := Play(site)).to_the_last_round()
        rows |= {STEPS[step]: _spread(play.seconds[step]) for step in STEPS}
        rows |= asyncio.run(_hands(play))
        rows |= _unchanged(asyncio.run(pages.unchanged(site)))
        fresh = asyncio.run(pages.after_a_score(play))
        rows |= {f"{name.title()}, after a score": _spread(fresh[name]) for name in fresh}
        rows |= asyncio.run(_live(play))
        large = _costs(play, fresh)
    with STACKS[stack](Size(size.players // 10, size.past_games // 10, size.pages // 10)) as site:
        (play := Play(site)).to_the_last_round()
        small = _costs(play, asyncio.run(pages.after_a_score(play)))
    return rows | {f"Ten times the data: {n}": f"{large[n] / small[n]:.1f} times" for n in large}


def _unchanged(cpu: dict[tuple[str, str], float]) -> Rows:
    rows = {}
    for (name, who), spent in cpu.items():
        times = "" if name == "bare" else f", {spent / cpu['bare', who]:.1f} times"
        page = "A bare view" if name == "bare" else f"{name.title()}, unchanged,"
        rows[f"{page} for a {who}: CPU"] = f"{1000 * spent:.1f} ms{times}"
    return rows


async def _hands(play: Play) -> Rows:
    async with hall.open_pages(play.site, desk=True):
        answers = await hall.send_hands(play)
    seconds = [1000 * answer.seconds for answer in answers]
    return {
        "Hands: errors": f"{sum(answer.status != 200 for answer in answers)} of {len(answers)}",
        "Hands: 95% within": f"{quantiles(seconds, n=20)[-1]:.0f} ms ({max(seconds):.0f} ms)",
    }


async def _live(play: Play) -> Rows:
    rows = {}
    for club in ("public", "private"):
        play.site.api("PATCH", "", {"is_public": club == "public"})
        async with hall.open_pages(play.site) as opened:
            watched = await hall.watch_scores(play, opened, SCORES)
            rows[f"Open pages, {club} club: all have the score"] = _spread(watched.seconds)
            counts = watched.connections
            connections = f"{median(counts):.0f} ({max(counts)})" if counts else "-"
            rows[f"Open pages, {club} club: connections"] = connections
            if club == "public":
                drawn = await browser.seconds_to_draw(play, SCORES)
                rows["Chromium among them shows it"] = _spread(drawn)
    return rows


def _costs(play: Play, fresh: dict[str, list[float]]) -> dict[str, float]:
    times = {STEPS[step].lower(): play.seconds[step] for step in STEPS} | fresh
    return {name: median(each) for name, each in times.items()} | {
        "memory of a web process": play.site.peak_memory()
    }


def _spread(seconds: Sequence[float]) -> str:
    return f"{median(seconds):.2f} s ({max(seconds):.2f} s)"


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.championship", description=__doc__)
    parser.add_argument("--stack", choices=STACKS, help="only this one")
    parser.add_argument("--players", type=int, default=1000, help="400, 440, 480 …")
    parser.add_argument("--past-games", type=int, default=100_000)
    options = parser.parse_args()
    if options.players < 400 or options.players % 40:
        parser.error("A tenth of the players must fill ten or more tables of four.")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    size = Size(options.players, options.past_games, pages=options.players // 2)
    columns = {name: measure(name, size) for name in STACKS if options.stack in (None, name)}
    lines = [["Median (worst)", *map(str.title, columns)], ["---"] * (1 + len(columns))]
    for row in next(iter(columns.values())):
        lines.append([row, *(column[row] for column in columns.values())])
    sys.stdout.writelines(f"| {' | '.join(line)} |\n" for line in lines)


if __name__ == "__main__":
    main()
