from datetime import timedelta

import pytest
from django.db import IntegrityError

from games.engine.presets import make_rules
from games.queries.games import history_of, result_of, sheet_of
from games.services.scores import Edit, record_hands, record_totals, void_game
from salad_league.core.errors import Conflict, Invalid
from tests import build

DESK = Edit(by=None)
TRICKS = {1: {"tricks": [4, 3, 3, 3]}}


@pytest.fixture
def game(club):
    return build.game(club)


@pytest.mark.parametrize(("preset", "size"), [("classic", 4), ("full", 5), ("short", 3)])
def test_the_last_hand_in_any_order_confirms_the_result(club, preset, size):
    rules = make_rules(preset)
    game = build.game(club, build.players(club, size), rules=rules)
    for number, counts in reversed(build.counts(size, 0, rules).items()):
        assert result_of(game) is None
        record_hands(game, {number: counts}, DESK)
    assert (game.status, result_of(game).totals) == ("confirmed", build.totals(size, 0, rules))


def test_one_bad_hand_stores_none_of_them(game):
    with pytest.raises(Invalid, match="The hearts add up to 12; there are 13"):
        record_hands(game, TRICKS | {2: {"hearts": [3, 3, 3, 3]}}, DESK)
    assert sheet_of(game) == {}


def test_the_same_hand_again_changes_nothing(game):
    record_hands(game, TRICKS, DESK)
    assert record_hands(game, TRICKS, DESK).version == 1


def test_a_hand_is_rewritten_only_by_someone_who_has_seen_it(game):
    record_hands(game, TRICKS, DESK)
    other = {1: {"tricks": [3, 4, 3, 3]}}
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
    assert game.club.audit_entries.filter(action="result.corrected", actor=organiser).exists()


def test_correcting_several_hands_makes_one_revision(game):
    record_hands(game, build.counts(), DESK)
    record_hands(game, build.counts(4, 1), Edit(None, "Another table's sheet", game.version))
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
    assert [str(row) for row in history_of(game)] == [
        "Revision 1", "2. Game declared void", "Revision 2",
    ]  # fmt: skip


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
