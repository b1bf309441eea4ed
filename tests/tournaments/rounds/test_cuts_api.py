import pytest

from tests.support import build
from tests.support.api import path_of
from tests.support.room import level_night
from tests.support.sweeps import sweep_once


@pytest.fixture
def tournament(club):
    return level_night(club, 12, top_cut=4)


@pytest.fixture
def night(tournament):
    return path_of(tournament)


def ids(rows):
    return [row["player"] for row in rows]


def play(api, tournament, number):
    sweep_once()
    round_ = f"{path_of(tournament)}rounds/{number}/"
    api.post(f"{round_}publish/")
    build.scored(tournament.rounds.get(number=number))
    return api.post(f"{round_}close/")


def test_the_highest_card_takes_the_last_place(api, stranger, night):
    ranked, preview = ids(api.rows(f"{night}standings/")), api.post(f"{night}cut/preview/")
    [tied] = map(ids, preview["ties"])
    assert (ids(preview["through"]), set(tied)) == (ranked[:3], set(ranked[3:6]))
    assert api.refused(409, "POST", f"{night}cut/")["code"] == "tie_at_cut"

    cards = dict(zip(tied, ["KS", "AC", "TD"], strict=True))
    recorded = api.post(f"{night}cut/cards/", {"cards": cards})["cards"]
    assert {row["player"]: row["card"] for row in recorded} == cards
    assert stranger.rows(f"{night}cut/cards/") == recorded
    preview = api.post(f"{night}cut/preview/")
    assert (ids(preview["through"]), preview["ties"]) == ([*ranked[:3], tied[1]], [])


def test_chance_cuts_the_cards_once(api, night):
    drawn = api.post(f"{night}cut/cards/")["cards"]
    assert len({row["card"] for row in drawn}) == 3
    assert api.refused(409, "POST", f"{night}cut/cards/")["code"] == "no_tie"
    assert api.post(f"{night}cut/")["cut_size"] == 4


def test_bad_cards_are_refused(api, night):
    tied = ids(api.post(f"{night}cut/preview/")["ties"][0])
    bad = [[], ["AS", "KS"], ["AS", "AS", "KS"], ["AS", "KS", "1X"]]
    for cards in [*(dict(zip(tied, row, strict=False)) for row in bad), {"nobody": "AS"}]:
        assert api.refused(400, "POST", f"{night}cut/cards/", {"cards": cards})["field"] == "cards"
    assert api.rows(f"{night}cut/cards/") == []


def test_an_absent_qualifier_is_named_and_replaced(api, tournament, night):
    gone = api.rows(f"{night}standings/")[0]["player"]
    entry = tournament.entries.get(player__public_id=gone)
    api.post(f"{night}entries/{entry.public_id}/withdraw/")
    preview = api.post(f"{night}cut/preview/", {"size": 5})
    assert (ids(preview["absent"]), preview["ties"]) == ([gone], [])
    assert ids(preview["through"]) == ids(api.rows(f"{night}standings/"))[1:6]


def test_ranks_follow_the_stage_reached(api, stranger, tournament, night):
    assert api.get(f"{night}desk/")["step"] == "cut"
    asked = api.post(f"{night}cut/", {"size": 6, "advance": 2})
    assert (asked["format"], asked["cut_size"], asked["advance"]) == ("knockout", 6, 2)
    assert not play(api, tournament, 2)["may_be_bettered"]
    through = ids(api.post(f"{night}cut/preview/")["through"])
    assert api.post(f"{night}cut/")["format"] == "final"
    [final] = play(api, tournament, 3)["tables"]
    assert sorted(final["players"]) == sorted(through)

    rows = stranger.rows(f"{night}standings/")
    assert [row["stage"] and row["stage"]["round"] for row in rows] == (
        [3] * 4 + [2] * 2 + [None] * 6
    )
    assert [row["stage"]["place"] for row in rows[:4]] == [1, 2, 3, 4]
    assert [row["stage"]["total"] for row in rows[:4]] == sorted(build.totals(4, 1))
    assert api.refused(409, "POST", f"{night}cut/")["code"] == "no_rounds_left"


def test_a_cut_that_cannot_be_played_says_why(api, club, night):
    assert api.refused(400, "POST", f"{night}cut/", {"size": 12})["field"] == "advance"
    assert api.refused(400, "POST", f"{night}cut/", {"size": 6, "advance": 3})["field"] == "advance"
    assert api.refused(409, "POST", f"{night}cut/", {"size": 13})["code"] == "too_few_players"
    unplayed = path_of(build.tournament(club, 4))
    assert api.refused(400, "POST", f"{unplayed}cut/preview/")["field"] == "size"
    assert api.refused(409, "POST", f"{unplayed}cut/", {"size": 4})["code"] == "no_standings"
