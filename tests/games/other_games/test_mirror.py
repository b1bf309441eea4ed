"""Where high wins, everything equals the low-wins game with every score negated."""

from datetime import timedelta
from random import Random

import pytest

from games.engine.cards import PACK
from games.ratings.services import catch_up
from games.scoring.services import scores
from games.scoring.services.log import Edit
from tests.support import build, records
from tests.support.api import Api, path_of
from tests.support.nights import tables
from tests.support.sweeps import sweep_once
from tests.tournaments.seasons.build import FIRST
from tournaments.lifecycle.services import finish_tournament
from tournaments.money.services import set_paid
from tournaments.rounds.queries.cuts import next_cut
from tournaments.rounds.services import card_cuts, cuts, rounds
from tournaments.rounds.services.as_played import type_in_round
from tournaments.seasons.services.nights import join_season
from tournaments.seasons.services.seasons import close_season, create_season
from tournaments.standings.services import add_penalty

SCORES = {"total", "against_par", "penalty", "average"}
METHODS = ("average", "place_points", "positions")


class Run:
    """Plays a season as a seed dictates, with every score multiplied by `sign`."""

    def __init__(self, club, players, seed, sign):
        self.club, self.players, self.sign = club, players, sign
        self.seed, self.rng, self.seatings = seed, Random(seed), []
        self.game = build.other_game(club, f"Game {sign}", high_wins=sign < 0)
        settings = {"method": METHODS[seed % 3], "qualifying_games": 3}
        self.season = create_season(club, "Winter", self.game, by=None, **settings)
        self.nights = [self._night(week) for week in range(2)]
        catch_up(club)

    def _night(self, week):
        rng = self.rng
        night = build.tournament(
            self.club,
            rules=self.game,
            starts_at=FIRST + timedelta(weeks=week),
            missed_round_charge=(None, 4)[week],
            measures=rng.sample(["against_par", "total", "place_points"], 2),
            fee=500,
            booby=200,
            payouts=[70, 30],
        )
        night.seed = self.seed
        night.save()
        join_season(night, self.season, by=None)
        order = rng.sample(self.players, 9)
        self._play(type_in_round(night, [order[:4], order[4:7]], [order[7]], by=None))
        self._play(type_in_round(night, [order[1:6], order[6:]], by=None), void=week)
        add_penalty(night.entries.get(player=order[2]), rng.randint(1, 5), "Late", by=None)
        self._play(build.published(night, format=("swiss", "snake", "progressive")[self.seed % 3]))
        if week:
            self._cut(night, size=8, advance=2)
            self._cut(night)
        for entry in night.entries.all():
            set_paid(entry, True, by=None)
        return finish_tournament(night, by=None)

    def _cut(self, night, size=None, advance=None):
        night.refresh_from_db()
        while ties := next_cut(night, size or 0).ties:
            level = [entry.player for entry in night.entries.filter(pk__in=ties[0])]
            card_cuts.cut_the_cards(night, dict(zip(level, PACK, strict=False)), size=size, by=None)
        round_ = cuts.request_cut(night, size=size, advance=advance, by=None)
        sweep_once()
        round_ = rounds.publish_round(round_, by=None)
        add_penalty(round_.places.first().entry, 3, "Table talk", by=None)
        self._play(round_)

    def _play(self, round_, void=False):
        self.seatings.append(tables(round_))
        for table in round_.tables.all():
            # So few values that ties are common.
            totals = [self.sign * self.rng.randint(-2, 3) for _seat in table.places.all()]
            scores.record_totals(table.game, totals, Edit(None))
        if void:
            scores.void_game(table.game, Edit(None, "Cards mixed up"))
        rounds.close_round(round_, by=None)
        catch_up(self.club)


def negated(data, keys=SCORES):
    if isinstance(data, list):
        return [negated(each, keys) for each in data]
    if not isinstance(data, dict):
        return data
    return {k: -v if k in keys and v else negated(v, keys) for k, v in data.items()}


@pytest.mark.parametrize("seed", range(3))
def test_high_wins_is_low_wins_negated(club, organiser, seed):
    api, players = Api(organiser), build.players(club, 9)
    build.game(club, players[:4], build.totals())
    salad = records.ratings(club)
    low, high = (Run(club, players, seed, sign) for sign in (1, -1))

    def both(read):
        return read(low), read(high)

    assert low.seatings == high.seatings
    for nights in zip(low.nights, high.nights, strict=True):
        of_low, of_high = (api.rows(f"{path_of(night)}standings/") for night in nights)
        assert of_high == negated(of_low)
        prizes = [api.get(f"{path_of(night)}cash-box/")["prizes"] for night in nights]
        assert prizes[0] == prizes[1] != []
    assert {r["kind"] for row in of_low for r in row["rounds"]} == {
        *("played", "bye", "missed", "void")
    }
    assert of_low[0]["stage"]["place"] == 1
    assert any(row["tie"] for row in of_low)

    def table(run):
        rows = api.get(f"seasons/{run.season.public_id}/table/")["rows"]
        return [
            row | {"exact_score": "", "race": [{"score": s} for s in row["race"]]} for row in rows
        ]

    of_low, live = both(table)
    by_average = {"score", "worth"} if low.season.method == "average" else set()
    assert live == negated(of_low, SCORES | by_average)
    close_season(high.season, by=None)
    assert table(high) == live

    of_low, of_high = both(lambda run: api.rows(f"ratings/?game={run.game.public_id}"))
    assert of_low == of_high != []
    for player in players:
        path = f"players/{player.public_id}/"
        logs = [api.rows(f"{path}ratings/?game={run.game.public_id}") for run in (low, high)]
        figures = [[row | {"game": "", "parts": ""} for row in log] for log in logs]
        assert figures[0] == figures[1] != []
        profiles = [api.get(f"{path}profile/?game={run.game.public_id}") for run in (low, high)]
        assert profiles[0] == profiles[1]

    of_low, of_high = both(lambda run: api.rows(f"records/?game={run.game.public_id}"))
    for lowest, highest in zip(of_low, of_high, strict=True):
        sign = -1 if lowest["key"] in ("best_game", "lowest_total") else 1
        assert highest["figure"] == sign * lowest["figure"]
        assert highest["key"] == lowest["key"].replace("lowest", "highest")
        assert [h["player"] for h in highest["holders"]] == [h["player"] for h in lowest["holders"]]

    assert records.ratings(club, high.game) == records.replayed(club, high.game)
    assert records.ratings(club) == salad
