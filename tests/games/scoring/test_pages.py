import re

import pytest
from django.urls import reverse

from games.common.queries import result_of
from games.engine.presets import PRESET_NAMES
from games.engine.sheet.writing import ByCounts
from games.scoring.queries.sheets import sheet_of
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_hands
from tests.support import build


@pytest.fixture
def game(club):
    return build.game(club)


def url(name, game):
    return reverse(name, args=[game.club.slug, game.public_id])


def tricks(*counts, version=0):
    return {f"h1-tricks-{seat}": count for seat, count in enumerate(counts)} | {"version": version}


def hidden(page, name):
    return {name: re.search(f'name="{name}" value="([^"]*)"', page)[1]}


def totals(figures, **more):
    return {f"total{seat}": total for seat, total in enumerate(figures)} | {"version": 0, **more}


def test_an_empty_box_is_none_taken_and_an_empty_hand_is_not_played(desk, game):
    desk.post(url("game-sheet", game), tricks(13, "", "", ""))
    assert {n: hand.points for n, hand in sheet_of(game).items()} == {1: [130, 0, 0, 0]}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("9", "Hand 1: The tricks add up to 18"),
        ("x", "whole number"),
        ("-1", "from 0 to"),
        ("121", "look like points"),
    ],
)
def test_a_refused_sheet_names_the_cause_and_keeps_what_was_typed(desk, game, typed, cause):
    page = desk.post(url("game-sheet", game), tricks(typed, 3, 3, 3)).text
    assert cause in page
    assert f'name="h1-tricks-0" value="{typed}"' in page
    assert sheet_of(game) == {}


def test_a_hand_that_someone_else_wrote_is_replaced_only_at_the_second_try(desk, game):
    record_hands(game, {1: ByCounts({"tricks": [4, 3, 3, 3]})}, Edit(None))
    page = desk.post(url("game-sheet", game), tricks(1, 4, 4, 4)).text
    assert "save again to replace it" in page
    assert 'name="version" value="1"' in page
    desk.post(url("game-sheet", game), tricks(1, 4, 4, 4, version=1))
    assert sheet_of(game)[1].points == [10, 40, 40, 40]


def test_an_empty_total_is_never_zero(desk, game):
    page = desk.post(url("game-totals", game), totals(["", 400, 400, 320])).text
    assert "required" in page
    assert result_of(game) is None


def test_totals_sent_twice_are_stored_once(desk, game):
    answers = [desk.post(url("game-totals", game), totals(build.totals())) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [302, 302]
    assert game.results.count() == 1


def test_a_correction_shows_in_the_history_as_text(desk, client, club):
    game = build.game(club, result=build.totals())
    swapped = totals(build.totals()[::-1], version=game.version)
    swapped |= hidden(desk.post(url("game-totals", game), swapped).text, "previewed")
    assert "Give a reason" in desk.post(url("game-totals", game), swapped).text
    desk.post(url("game-totals", game), swapped | {"reason": "<i>Swapped</i>"})
    page = client.get(url("game", game)).text
    assert "Revision 2" in page
    assert "&lt;i&gt;Swapped&lt;/i&gt;" in page


def test_a_casual_game_adds_new_names_only_when_asked(desk, club):
    (known,) = build.players(club, 1)
    form = {"seat1": known.name.upper(), "seat2": "Basil", "seat3": "Hazel"}
    form |= {"rules": "short", "deck": "standard", "played_on": "2024-03-01"}
    address = reverse("game-new", args=[club.slug])
    assert "No player has this name" in desk.post(address, form).text
    assert (
        "not come yet" in desk.post(address, form | {"add_new": 1, "played_on": "2999-01-01"}).text
    )
    assert club.players.count() == 1
    desk.post(address, form | {"add_new": 1})
    game = club.games.get()
    assert [str(seat) for seat in game.seats.all()] == [known.name, "Basil", "Hazel"]
    assert (game.rules.key, str(game.played_on)) == ("short", "2024-03-01")


def test_a_namesake_is_added_with_a_word_that_tells_them_apart(desk, club):
    address = reverse("players", args=[club.slug])
    desk.post(address, {"name": "Basil"})
    assert "tells them apart" in desk.post(address, {"name": "basil"}).text
    desk.post(address, {"name": "Basil", "nickname": "junior"})
    assert sorted(map(str, club.players.all())) == ["Basil", "Basil (junior)"]


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_the_rules_page_states_each_preset(client, preset):
    page = client.get(reverse("rules"), {"rules": preset, "deck": "whole-suits"}).text
    assert f"The hands: {PRESET_NAMES[preset]}" in page
    assert "2–A♣" in page
    assert ("A sweep." in page) == (preset != "classic")


def test_overruling_waives_only_the_faults_that_were_shown(desk, game):
    address, sheet = url("game-sheet", game), tricks(5, 3, 3, 3) | {"reason": "Cannot be mended"}
    tick = hidden(desk.post(address, sheet).text, "overrule")
    page = desk.post(address, sheet | tick | {"h3-queens-0": 200}).text
    assert "Hand 1: " in page
    assert "Hand 3: " in page
    assert sheet_of(game) == {}
    desk.post(address, sheet | tick)
    assert sheet_of(game)[1].overruled


def test_a_page_left_open_does_not_undo_a_change_to_another_hand(desk, game):
    record_hands(game, {1: ByCounts({"tricks": [4, 3, 3, 3]})}, Edit(None))
    record_hands(game, {1: ByCounts({"tricks": [3, 4, 3, 3]})}, Edit(None, version=1))
    desk.post(url("game-sheet", game), tricks(4, 3, 3, 3, version=1) | {"h2-hearts-0": 13})
    assert [hand.points for hand in sheet_of(game).values()] == [[30, 40, 30, 30], [130, 0, 0, 0]]


def test_emptying_a_hand_rubs_it_out_and_the_other_grid_leaves_it(desk, game):
    desk.post(url("game-points", game), {"h2-points-1": 130, "version": 0})
    desk.post(url("game-sheet", game), tricks(13, version=1))
    assert list(sheet_of(game)) == [1, 2]
    desk.post(url("game-sheet", game), {"version": 2})
    assert list(sheet_of(game)) == [2]


def test_a_form_that_adds_something_is_stored_once(desk, club):
    form = {"seat1": "A", "seat2": "B", "seat3": "C", "add_new": 1, "csrfmiddlewaretoken": "page"}
    form |= {"rules": "classic", "deck": "standard", "played_on": "2024-03-01"}
    first, second = (desk.post(reverse("game-new", args=[club.slug]), form) for _ in range(2))
    assert first["Location"] == second["Location"]
    assert club.games.count() == 1
