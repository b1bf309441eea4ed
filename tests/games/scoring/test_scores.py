from datetime import timedelta

import pytest
from django.db import IntegrityError

from games.common.queries import result_of
from games.engine.presets import make_rules
from games.engine.sheet.writing import ByCounts, ByPoints, Revoke
from games.scoring.queries.history import history_of
from games.scoring.queries.sheets import sheet_of
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_hands, record_totals, void_game
from salad_league.core.errors import Conflict, Invalid
from tests.support import build

DESK = Edit(by=None)
TRICKS = {1: ByCounts({"tricks": [4, 3, 3, 3]})}


@pytest.fixture
def game(club):
    return build.game(club)


@pytest.mark.parametrize(("preset", "size"), [("classic", 4), ("full", 5), ("short", 3)])
def test_the_last_hand_in_any_order_confirms_the_result(club, preset, size):
    rules = make_rules(preset)
    game = build.game(club, build.players(club, size), rules=rules)
    for number, counts in reversed(build.hands(size, 0, rules).items()):
        assert result_of(game) is None
        record_hands(game, {number: counts}, DESK)
    assert (game.status, result_of(game).totals) == ("confirmed", build.totals(size, 0, rules))


def test_one_bad_hand_stores_none_of_them(game):
    with pytest.raises(Invalid, match="The hearts add up to 12; there are 13"):
        record_hands(game, TRICKS | {2: ByCounts({"hearts": [3, 3, 3, 3]})}, DESK)
    assert sheet_of(game) == {}


def test_the_same_hand_again_changes_nothing(game):
    record_hands(game, TRICKS, DESK)
    assert record_hands(game, TRICKS, DESK).version == 1


def test_a_hand_is_rewritten_only_by_someone_who_has_seen_it(game):
    record_hands(game, TRICKS, DESK)
    other = {1: ByCounts({"tricks": [3, 4, 3, 3]})}
    for version in (None, 0):
        with pytest.raises(Conflict, match="Hand 1"):
            record_hands(game, other, Edit(None, version=version))
    record_hands(game, other, Edit(None, version=1))
    assert sheet_of(game)[1].points == [30, 40, 30, 30]
    assert game.events.count() == 2


def test_a_correction_needs_a_reason_and_keeps_what_it_replaces(game, organiser):
    record_totals(game, build.totals(), DESK)
    number, swapped = game.number, build.totals()[::-1]
    with pytest.raises(Invalid, match="reason"):
        record_totals(game, swapped, Edit(organiser, " "))
    record_totals(game, swapped, Edit(organiser, "Columns swapped"))
    assert [(r.status, r.totals, r.reason, r.entered_by) for r in game.results.all()] == [
        ("superseded", build.totals(), "", None),
        ("confirmed", swapped, "Columns swapped", organiser),
    ]
    assert game.number == number
    assert game.club.audit_entries.filter(action="game.result", actor=organiser).exists()


def test_correcting_several_hands_makes_one_revision(game):
    record_hands(game, build.hands(), DESK)
    record_hands(game, build.hands(4, 1), Edit(None, "Another table's sheet", game.version))
    assert (result_of(game).revision, result_of(game).totals) == (2, build.totals(4, 1))


def test_a_request_sent_again_is_answered_as_before(game):
    for _ in range(2):
        record_totals(game, build.totals(), Edit(None, key="first"))
    assert game.results.count() == 1


def test_a_check_is_overruled_only_with_a_reason(game):
    wrong = [100, 200, 300, 400]
    with pytest.raises(Invalid, match="add up to 1000"):
        record_totals(game, wrong, DESK)
    with pytest.raises(Invalid, match="reason"):
        record_totals(game, wrong, Edit(None, overrule=True))
    with pytest.raises(Invalid, match="each of the 4"):
        record_totals(game, wrong[:3], Edit(None, "Torn", overrule=True))
    assert result_of(record_totals(game, wrong, Edit(None, "Torn", overrule=True))).overruled


def test_a_void_game_comes_back_with_a_new_result(game):
    record_totals(game, build.totals(), DESK)
    void_game(game, Edit(None, "A card was missing"))
    assert (game.status, result_of(game)) == ("void", None)
    record_totals(game, build.totals(), Edit(None, "It was under the table"))
    assert [(line.what.split(":")[0], line.reason) for line in history_of(game)] == [
        ("Revision 1 confirmed", ""),
        ("Game declared void", "A card was missing"),
        ("Revision 2 confirmed", "It was under the table"),
    ]


def test_the_database_allows_one_confirmed_result(game):
    record_totals(game, build.totals(), DESK)
    with pytest.raises(IntegrityError):
        game.results.create(revision=2, totals=build.totals(), source="totals")


def test_a_game_is_refused_the_wrong_players_or_date(club):
    a, b, c = build.players(club, 3)
    (stranger,) = build.players(build.club("other"), 1)
    for seated, cause in [
        ([a, b], "3 to 12"),
        ([a, b, a], "two seats"),
        ([a, b, stranger], "club"),
    ]:
        with pytest.raises(Invalid, match=cause):
            build.game(club, seated)
    with pytest.raises(Invalid, match="not come yet"):
        build.game(club, [a, b, c], played_on=club.today() + timedelta(days=1))
    assert not club.games.exists()


def test_points_and_a_ruling_make_a_sheet_too(game):
    points = {n: ByPoints(list(hand.points)) for n, hand in enumerate(build.played().hands, 1)}
    with pytest.raises(Invalid, match="add up to 120; they should add up to 130"):
        record_hands(game, {1: ByPoints([30, 30, 30, 30])}, DESK)
    with pytest.raises(Invalid, match="reason for the ruling"):
        record_hands(game, {6: Revoke(2)}, DESK)
    record_hands(game, {6: Revoke(2)}, Edit(None, "Had a club"))
    del points[6]
    record_hands(game, points, DESK)
    assert sheet_of(game)[6].points == [0, 0, 560, 0]
    assert (result_of(game).source, sum(result_of(game).totals)) == ("points", 1120)


def test_a_hand_is_rubbed_out_until_the_result_is_confirmed(game):
    record_hands(game, TRICKS, DESK)
    record_hands(game, {1: None}, Edit(None, version=1))
    assert sheet_of(game) == {}
    record_hands(game, build.hands(), DESK)
    with pytest.raises(Conflict, match="cannot lose a hand"):
        record_hands(game, {1: None}, Edit(None, "Oops", game.version))


def test_a_void_game_comes_back_from_its_own_sheet(game):
    record_hands(game, build.hands(), DESK)
    void_game(game, Edit(None, "The wrong table"))
    record_hands(game, {}, Edit(None, "Voided by mistake"))
    assert result_of(game).totals == build.totals()
