import pytest
from django.urls import reverse

from games.models import Game, Rating
from games.scoring.queries.phone import find_by_code
from games.scoring.services import log, scores
from salad_league.core.errors import Conflict, Invalid
from tests.support import build
from tests.support.browsing import url
from tests.support.nights import DESK, game_at, standing, tables
from tests.support.sweeps import sweep_once
from tournaments.common.queries.rounds import byes_of, tables_of
from tournaments.entries.services import entries
from tournaments.rounds.queries.progress import next_step, progress_of
from tournaments.rounds.services import rounds, table_changes


@pytest.fixture
def night(club):
    return build.tournament(club, 12, capacity=12)


@pytest.fixture
def round_(night):
    return build.published(night)


def score_a_hand(round_, number):
    scores.record_hands(game_at(round_, number), {1: build.hands()[1]}, DESK)


def test_a_latecomer_joins_one_table_and_the_rest_stay_put(night, round_):
    before, code = tables(round_), game_at(round_, 2).code
    table_changes.seat_at_table(round_, 2, "Late Leek", DESK)
    late = night.club.players.get(name="Late Leek")
    assert tables(round_) == before | {2: [*before[2], late]}
    assert game_at(round_, 2).code == code
    build.scored(round_)
    assert standing(night, late).total == build.totals(5, 2)[4]


def test_a_slip_in_a_latecomers_name_adds_nobody(night, round_, desk):
    late = entries.admit_regardless(night, "Pat Late", by=None).player
    page = reverse("round-tables", args=["hall", night.public_id, 1])
    form = {"do": "join", "join-table": 1}
    assert "No player has this name" in desk.post(page, form | {"join-player": "Pat Lale"}).text
    assert "Is this Pat Late?" in desk.post(page, form | {"join-player": "Pat Lat"}).text
    desk.post(page, form | {"join-player": "pat late"})
    assert (tables(round_)[1][-1], night.club.players.count()) == (late, 13)


def test_a_move_changes_both_tables_or_neither(round_):
    before = tables(round_)
    table_changes.seat_at_table(round_, 2, before[1][0], DESK)
    moved = before | {1: before[1][1:], 2: [*before[2], before[1][0]]}
    assert tables(round_) == moved
    with pytest.raises(Invalid, match="Table 1: A game takes 3 to"):
        table_changes.seat_at_table(round_, 3, before[1][1], DESK)
    score_a_hand(round_, 3)
    with pytest.raises(Conflict, match="Table 3: A score is in"):
        table_changes.seat_at_table(round_, 3, before[2][0], DESK)
    assert tables(round_) == moved
    assert round_.places.count() == 12


def test_someone_with_a_bye_can_take_a_seat(club):
    round_ = build.published(build.tournament(club, 5, table_sizes=[4]))
    table_changes.seat_at_table(round_, 1, byes_of(round_)[0], DESK)
    assert (len(tables(round_)[1]), byes_of(round_)) == (5, [])


def test_a_stand_in_counts_toward_par_and_takes_no_rank_or_rating(night):
    build.closed(night)
    round_ = build.published(night)
    gone, stays = tables(round_)[1][:2]
    score_a_hand(round_, 1)
    table_changes.seat_at_table(round_, 1, "Kind Kale", DESK, instead_of=gone, ranked=False)
    build.scored(round_)
    sweep_once()
    stand_in, totals = tables(round_)[1][0], build.totals(4, 1)
    assert standing(night, stand_in) is None
    assert standing(night, stays).rounds[1].against_par == totals[1] - sum(totals) / 4
    assert [outcome.kind for outcome in standing(night, gone).rounds] == ["played", "missed"]
    assert night.entries.get(player=gone).status == "withdrawn"
    games = dict(Rating.objects.values_list("player", "games"))
    assert (games.get(stand_in.pk), games[gone.pk], games[stays.pk]) == (None, 1, 2)


def test_someone_from_another_table_cannot_stand_in_and_keeps_their_own_game(night, round_):
    seated = tables(round_)
    with pytest.raises(Conflict, match="sits at table 2"):
        table_changes.seat_at_table(
            round_, 1, seated[2][3], DESK, instead_of=seated[1][0], ranked=False
        )
    build.scored(round_)
    assert standing(night, seated[2][3]).total == build.totals(4, 2)[3]


def test_handing_over_a_seat_can_be_undone(night, round_):
    before = tables(round_)
    table_changes.seat_at_table(round_, 1, "Kind Kale", DESK, instead_of=before[1][0], ranked=False)
    score_a_hand(round_, 1)
    table_changes.seat_at_table(round_, 1, before[1][0], DESK, instead_of=tables(round_)[1][0])
    assert tables(round_) == before
    assert night.entries.filter(status="checked_in").count() == round_.places.count() == 12


def test_putting_an_earlier_round_right_drops_nobody(night):
    first = build.closed(night)
    build.published(night)
    edit = log.Edit(None, "Left the room")
    table_changes.seat_at_table(
        first, 1, "Kind Kale", edit, instead_of=tables(first)[1][0], ranked=False
    )
    assert night.entries.filter(status="checked_in").count() == 12


def test_a_table_keeps_two_to_rank(round_):
    first, second, third, _ = tables(round_)[1]
    for player in (first, second):
        table_changes.seat_at_table(round_, 1, player, DESK, instead_of=player, ranked=False)
    with pytest.raises(Invalid, match="Too few are left to rank"):
        table_changes.seat_at_table(round_, 1, third, DESK, instead_of=third, ranked=False)


def test_someone_who_did_not_sit_down_is_dropped(night, round_):
    absent, *others = tables(round_)[1]
    table_changes.leave_table(round_, 1, absent, DESK)
    assert tables(round_)[1] == others
    assert night.entries.get(player=absent).status == "withdrawn"


def test_a_round_is_taken_back_whole_or_not_at_all(night, round_):
    before, code = tables(round_), game_at(round_, 1).code
    score_a_hand(round_, 3)
    with pytest.raises(Conflict, match="table 3 already has a score"):
        rounds.take_back_round(round_, by=None)
    assert Game.objects.count() == round_.tables.exclude(game=None).count() == 3
    scores.record_hands(game_at(round_, 3), {1: None}, log.Edit(None, version=1))
    rounds.take_back_round(round_, by=None)
    assert (tables(round_), find_by_code(code), Game.objects.count()) == (before, None, 0)
    assert next_step(round_.tournament) == ("publish", round_)
    entries.withdraw(night.entries.first(), by=None)
    assert next_step(round_.tournament) == ("reseat", round_)


def test_the_desk_sees_which_hand_each_table_is_at(round_):
    score_a_hand(round_, 1)
    scores.record_totals(game_at(round_, 2), build.totals(), DESK)
    progress = progress_of(tables_of(round_))
    assert {n: (at.recorded, at.at_hand) for n, at in progress.items()} == {1: (1, 2), 3: (0, 1)}


def test_someone_leaves_a_table_on_the_page(club, desk):
    round_ = build.published(night := build.tournament(club, 4))
    leaver, *others = tables(round_)[1]
    with pytest.raises(Invalid, match="no table 2"):
        table_changes.leave_table(round_, 2, leaver, DESK)
    desk.post(url("round-tables", night, 1), {"do": "leave", "leave-seat": f"1-{leaver.public_id}"})
    assert tables(round_) == {1: others}
