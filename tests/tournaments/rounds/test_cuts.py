import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.scoring.services import scores
from games.scoring.services.log import Edit
from salad_league.core.errors import Conflict, Invalid
from tests.support import build
from tests.support.nights import game_at, play, ranking, standing, tables
from tests.support.sweeps import sweep_once
from tournaments.entries.services import entries
from tournaments.rounds.queries.cuts import card_cuts
from tournaments.rounds.queries.progress import next_step
from tournaments.rounds.services import cuts, drafts, rounds
from tournaments.rounds.services.card_cuts import cut_the_cards
from tournaments.standings.queries import standings_of
from tournaments.standings.services import add_penalty

APART = [[100 * seat * (table + 3) + seat for seat in range(4)] for table in range(3)]


def cut(night, **options):
    round_ = cuts.request_cut(night, by=None, **options)
    sweep_once()
    round_.refresh_from_db()
    return round_


def leave(night, player):
    entries.withdraw(night.entries.get(player=player), by=None)


@pytest.fixture
def night(club):
    night = build.tournament(club, 12, planned_rounds=1, top_cut=4)
    play(build.draft(night), *APART)
    return night


@pytest.fixture
def level(club):
    """Two winners, two who are level for third, and so on."""
    night = build.tournament(club, 8, planned_rounds=1)
    play(build.draft(night), [0, 100, 200, 300], [0, 100, 200, 300])
    return night


def test_the_final_decides_the_top_ranks_and_no_others(night):
    before = ranking(night)
    assert next_step(night)[0] == "cut"
    final = cut(night)
    [seated] = tables(final).values()
    assert set(seated) == set(before[:4])
    play(final, [300 - 100 * before.index(player) for player in seated])
    assert ranking(night) == [*reversed(before[:4]), *before[4:]]
    winner = standing(night, before[3])
    assert (winner.rank, winner.stage.total, len(winner.rounds)) == (1, 0, 1)
    assert next_step(night)[0] == "finish"
    with pytest.raises(Conflict, match="final has been played"):
        cuts.request_cut(night, by=None)
    with pytest.raises(Conflict, match="cut has been made"):
        drafts.request_round(night, by=None)


def test_a_penalty_counts_at_the_table_of_the_cut(night):
    knockout = play(cut(night, size=8, advance=2), [10, 20, 30, 40], [10, 20, 30, 40])
    first, second, third, _ = tables(knockout)[1]
    add_penalty(night.entries.get(player=first), 25, "A revoke", by=None)
    assert (standing(night, first).stage.place, standing(night, first).penalty) == (3, 0)
    assert set(tables(cut(night))[1]) & {first, second, third} == {second, third}


def test_a_void_table_does_not_outrank_the_winners(night):
    knockout = rounds.publish_round(cut(night, size=8, advance=2), by=None)
    scores.void_game(game_at(knockout, 1), Edit(None, "Spilt tea"))
    scores.record_totals(game_at(knockout, 2), [1, 2, 3, 4], Edit(None, "Made up", overrule=True))
    void, played = tables(knockout).values()
    ranked = ranking(night)
    assert (ranked[:2], set(ranked[2:6]), ranked[6:8]) == (played[:2], set(void), played[2:])


def test_a_tie_in_the_final_goes_by_the_earlier_rounds(night):
    before = ranking(night)
    play(cut(night), [50] * 4)
    assert ranking(night) == before
    sentence = "Level on place at their last table; ranked by score against par."
    assert standings_of(night)[0].tie == sentence


def test_an_absent_qualifier_is_replaced_by_the_next(night):
    before, draft = ranking(night), cut(night)
    leave(night, before[0])
    with pytest.raises(Conflict, match="come or gone"):
        rounds.publish_round(draft, by=None)
    play(final := cut(night), [0, 10, 20, 30])
    assert set(tables(final)[1]) == set(before[1:5])
    assert standing(night, before[0]).rank == 5


def test_a_correction_outdates_a_drafted_final(night):
    cut(night)
    turned = Edit(None, "Read backwards", overrule=True)
    scores.record_totals(game_at(night.rounds.first(), 1), APART[0][::-1], turned)
    assert next_step(night)[0] == "reseat"


def test_the_best_of_each_knockout_table_go_on(night):
    seeds = ranking(night)
    knockout = cut(night, size=8, advance=2)
    seated = tables(knockout)
    assert sorted(sorted(map(seeds.index, t)) for t in seated.values()) == [
        [0, 3, 4, 7], [1, 2, 5, 6],
    ]  # fmt: skip
    play(knockout, [40, 30, 20, 10], [10, 20, 30, 40])
    leave(night, seated[2][0])
    final = cut(night)
    assert set(tables(final)[1]) == {*seated[1][2:], *seated[2][1:3]}
    play(final, [10, 20, 30, 40])
    assert ranking(night)[:6] == [*tables(final)[1], seated[2][0], seated[1][1]]
    assert ranking(night)[8:] == seeds[8:]


def test_a_tie_at_the_cut_is_settled_by_recorded_cards(level, client):
    low, high = ranking(level)[2:4]
    with pytest.raises(Conflict, match="must cut the cards"):
        cuts.request_cut(level, size=3, by=None)
    for cards in ({low: "KS"}, {low: "KS", high: "KS"}, {low: "KS", high: "1X"}):
        with pytest.raises(Invalid):
            cut_the_cards(level, cards, size=3, by=None)
    cut_the_cards(level, {low: "KH", high: "KS"}, size=3, by=None)
    with pytest.raises(Conflict, match="Nobody is level"):
        cut_the_cards(level, size=3, by=None)
    play(final := cut(level, size=3), [0, 10, 20])
    assert high in tables(final)[1]
    assert (standing(level, low).rank, standing(level, low).tied) == (4, False)
    page = client.get(reverse("standings", args=["hall", level.public_id])).text
    assert "settled by cutting the cards" in page


def test_cards_that_decide_nothing_are_dropped(level):
    cut_the_cards(level, size=3, by=None)
    cut(level, size=4)
    assert not card_cuts(level).exists()


def test_the_summary_and_the_projector_show_the_finals_totals(night, client):
    play(cut(night), [111, 222, 333, 444])
    for page in ("night-summary", "projector"):
        text = strip_tags(client.get(reverse(page, args=["hall", night.public_id])).text)
        assert re.search(r"Final:? 111", text)


def test_the_page_cuts_for_those_who_are_level(level, desk):
    page, asked = reverse("round-cut", args=["hall", level.public_id]), {"size": 3, "advance": ""}
    assert "Level for the last place" in desk.get(page, asked).text
    assert "This field is required" in desk.post(page, asked | {"do": "record"}).text
    assert "Seat these players" in desk.post(page, asked | {"do": "chance"}, follow=True).text
    assert "Level for the last place" in desk.post(page, asked | {"do": "forget"}, follow=True).text
    desk.post(page, asked | {"do": "chance"})
    desk.post(page, asked | {"do": "seat"})
    assert (level.rounds.last().format, level.rounds.last().cut_size) == ("final", 3)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"size": 13}, "Only 12"),
        ({"size": 2}, "at least 3"),
        ({"size": 12}, "too many for one table"),
        ({"size": 8, "advance": 4}, "between 1 and 3"),
        ({"size": 8, "advance": 1}, "too few for a final"),
    ],
)
def test_a_cut_that_cannot_be_played_is_refused(night, asked, cause):
    with pytest.raises((Conflict, Invalid), match=cause):
        cuts.request_cut(night, by=None, **asked)


def test_a_cut_waits_for_the_round_to_close(club):
    night = build.tournament(club, 8)
    build.scored(build.published(night))
    with pytest.raises(Conflict, match="not closed"):
        cuts.request_cut(night, size=4, by=None)
