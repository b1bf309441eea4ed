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
MEMBERS_ONLY_PAGES = 100  # the most that a members-only club is promised news within a second
STEPS = {
    "mixed": "A mixed round is seated",
    "swiss": "A Swiss round is seated",
    "publish": "A round is published",
}

Rows = dict[tuple[str, str], str]  # by what is measured and its target


def measure(stack: str, size: Size) -> Rows:
    rows: Rows = {}
    with STACKS[stack](size) as site:
        (play := Play(site)).to_the_last_round()
        rows |= {(STEPS[step], "2 s"): _spread(play.seconds[step]) for step in STEPS}
        rows |= asyncio.run(_hands(play, size.pages))
        fresh = asyncio.run(pages.after_a_score(play))
        rows |= {(f"The {n} page opens after a score", "0.3 s"): _spread(fresh[n]) for n in fresh}
        rows |= asyncio.run(_live(play, size.pages, is_public=True))
        for count in sorted({min(MEMBERS_ONLY_PAGES, size.pages), size.pages}):
            rows |= asyncio.run(_live(play, count, is_public=False))
        large = _costs(play, fresh)
    with STACKS[stack](Size(size.players // 10, size.past_games // 10, size.pages // 10)) as site:
        (play := Play(site)).to_the_last_round()
        small = _costs(play, asyncio.run(pages.after_a_score(play)))
    return rows | {
        (f"Ten times the data: {name}", "10 times"): f"{large[name] / small[name]:.1f} times"
        for name in large
    }


async def _hands(play: Play, count: int) -> Rows:
    async with hall.open_pages(play.site, count, desk=True):
        answers = await hall.send_hands(play)
    seconds = [answer.seconds for answer in answers]
    failed = sum(answer.status != 200 for answer in answers)
    return {
        ("Hands from phones that fail", "none"): f"{failed} of {len(answers)}",
        ("95% of those hands are confirmed within", "0.5 s"): (
            f"{quantiles(seconds, n=20)[-1]:.2f} s ({max(seconds):.2f} s)"
        ),
    }


async def _live(play: Play, count: int, *, is_public: bool) -> Rows:
    play.site.api("PATCH", "", {"is_public": is_public})
    club = f"{'Public' if is_public else 'Members-only'} club, {count} open pages"
    target = "1 s" if is_public or count <= MEMBERS_ONLY_PAGES else "-"
    async with hall.open_pages(play.site, count) as opened:
        watched = await hall.watch_scores(play, opened, SCORES)
        counts = watched.connections
        connections = f"{median(counts):.0f} ({max(counts)})" if counts else "-"
        rows = {
            (f"{club}: the desk's score is confirmed", "0.5 s"): _spread(watched.confirmed),
            (f"{club}: every page has the score", target): _spread(watched.seconds),
            (f"{club}: connections to PostgreSQL", "-"): connections,
        }
        if is_public:
            drawn = await browser.seconds_to_draw(play, SCORES)
            rows[f"{club}: Chromium shows the score", target] = _spread(drawn)
    return rows


def _costs(play: Play, fresh: dict[str, list[float]]) -> dict[str, float]:
    times = {step: play.seconds[step] for step in STEPS} | fresh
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
    lines = [["Median (worst)", *map(str.title, columns), "Target"], ["---"] * (2 + len(columns))]
    for what, target in next(iter(columns.values())):
        lines.append([what, *(column[what, target] for column in columns.values()), target])
    sys.stdout.writelines(f"| {' | '.join(line)} |\n" for line in lines)


if __name__ == "__main__":
    main()
