"""Seats and plays the tournament through the API, up to its last round."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random

from benchmarks.championship.club import ROUNDS
from benchmarks.championship.sites import Running
from games.engine.presets import make_rules
from games.engine.selfplay import random_game

CLASSIC = make_rules("classic")


class Play:
    def __init__(self, site: Running) -> None:
        self.site, self._rng = site, Random(0)
        self.unscored: list[tuple[str, Sequence[int]]] = []  # each game, and how it will end
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def to_the_last_round(self) -> None:
        api, event = self.site.api, self.site.event
        for number in range(1, ROUNDS + 1):
            round_ = f"{event}rounds/{number}/"
            self._draft(round_, "swiss")
            api("DELETE", round_)
            self._draft(round_, "mixed")
            began = time.perf_counter()
            tables = api("POST", f"{round_}publish/")["tables"]
            self.seconds["publish"].append(time.perf_counter() - began)
            self.unscored = [
                (table["game"], random_game(CLASSIC, len(table["players"]), self._rng).totals)
                for table in tables
            ]
            if number < ROUNDS:
                with ThreadPoolExecutor(2) as desks:
                    list(desks.map(lambda _: self.score(), range(len(self.unscored))))
                api("POST", f"{round_}close/")

    def score(self) -> None:
        """One more table's result, from the desk."""
        game, totals = self.unscored.pop()
        web = len(self.unscored) % len(self.site.urls)
        self.site.api("POST", f"games/{game}/results/", {"totals": totals}, web=web)

    async def score_meanwhile(self) -> None:
        await asyncio.to_thread(self.score)

    def _draft(self, round_: str, format: str) -> None:
        began = time.perf_counter()
        self.site.api("POST", f"{self.site.event}rounds/", {"format": format})
        while self.site.api("GET", round_)["status"] != "draft":
            time.sleep(0.1)
        self.seconds[format].append(time.perf_counter() - began)
