import pytest

from games.engine.sheet.writing import ByPoints
from games.models import RatingChange
from games.profiles.queries import hand_costs, record_of
from games.rating_systems.elo import Elo
from games.rating_systems.salad import Salad
from games.ratings.explanations import explain, to_tenths
from games.ratings.queries import changes_of
from games.ratings.services import choose_system
from games.scoring.services import scores
from games.scoring.services.log import Edit
from tests.games.rating_systems.test_systems import league
from tests.games.ratings.club import add_past
from tests.support import build


@pytest.mark.parametrize("system", [Salad(4), Elo()])
def test_every_change_is_the_sum_of_its_parts(club, system):
    choose_system(club, system, by=None)
    add_past(club, build.players(club, 24), league(200, 150))
    kinds = set()
    for change in RatingChange.objects.select_related("step"):
        parts = explain(change)
        kinds |= {part.kind for part in parts}
        assert change.before + sum(part.points for part in parts) == pytest.approx(change.rating)
        shown = round(change.before, 1) + sum(part.points for part in to_tenths(change))
        assert shown == pytest.approx(round(change.rating, 1))
    assert kinds == ({"game"} if system == Elo() else {"game", "recentring", "winner"})


@pytest.mark.parametrize(
    ("system", "words"),
    [
        (
            Salad(),
            "You scored 100, which is 100 under the table's average of 200. At a table of strength "
            "1455, that is a performance of 1655. Your rating moves 4.8% of the way from 1455",
        ),
        (
            Elo(),
            "ahead of 2 of your 2 opponents, where a tie counts half. From your ratings, 1 was",
        ),
    ],
)
def test_a_change_is_told_in_the_games_own_figures(club, system, words):
    choose_system(club, system, by=None)
    add_past(club, players := build.players(club, 3), [{0: 100, 1: 200, 2: 300}])
    assert words in explain(changes_of(players[0]).get())[0].why


def test_head_to_head_counts_games_ahead_level_and_behind(club):
    players = build.players(club, 5)
    tables = [{0: 1, 1: 2, 2: 3}, {0: 5, 1: 5, 3: 9}, {0: 9, 1: 2, 2: 3}, {1: 1, 2: 2, 4: 3}]
    add_past(club, players, [*tables, {0: 1, 1: 2, 4: 3}])
    scores.void_game(club.games.latest("number"), Edit(None, "Never played"))
    record = record_of(players[0])
    assert (record.games, record.wins) == (3, 2)
    assert [(row.opponent, row.ahead, row.level, row.behind) for row in record.rivalries] == [
        (players[1], 1, 1, 1),
        (players[2], 1, 0, 1),
        (players[3], 1, 0, 0),
    ]


def test_hands_are_set_against_the_average_seat_as_last_written(club):
    players = build.players(club, 4)
    first = scores.record_hands(build.game(club, players), build.hands(4, 0), Edit(None))
    second = scores.record_hands(build.game(club, players[::-1]), build.hands(4, 1), Edit(None))
    for game, points in [(first, [100, 0, 0, 0]), (second, [0, 25, 0, 75])]:
        scores.record_hands(game, {3: ByPoints(points)}, Edit(None, "Misread", game.version))
    # Neither a sheet that totals have replaced, nor an unfinished one, counts.
    replaced = scores.record_hands(build.game(club, players), build.hands(4, 2), Edit(None))
    scores.record_totals(replaced, build.totals(), Edit(None, "The sheet was lost"))
    scores.record_hands(build.game(club, players), {3: ByPoints([0, 0, 0, 100])}, Edit(None))

    costs = hand_costs(players[0])
    [queens] = [cost for cost in costs if cost.name == "Queens"]
    assert (queens.played, queens.points, queens.club_points, queens.extra) == (2, 87.5, 25, 62.5)
    assert [cost.extra for cost in costs] == sorted((cost.extra for cost in costs), reverse=True)
    assert len(costs) == 6
