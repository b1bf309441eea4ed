"""Correcting a game at the desk, and what its table is told."""

import pytest

from games.engine.sheet.writing import ByCounts
from games.scoring.queries.phone import notices_of
from games.scoring.queries.sheets import open_disputes
from games.scoring.services.disputes import object_to
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_hands, record_totals, void_game
from tests.games.scoring.test_pages import hidden, totals, tricks, url
from tests.support import build

TABLE = Edit(None, at_table=True)
NAMES = ["Ann", "Bea", "Cal", "Dee"]


@pytest.fixture
def game(club):
    hands = build.hands() | {4: ByCounts({"king_of_spades": [1, 0, 0, 0]})}
    return record_hands(build.game(club), hands, Edit(None))


@pytest.mark.parametrize("ticked", [True, False])
def test_a_correction_shows_the_complaint_and_closes_it_if_ticked(desk, game, ticked):
    dispute = object_to(game, "The king was not mine", TABLE)
    address, box = url("game-totals", game), f"close-{dispute.public_id}"
    for page in (desk.get(url("game-sheet", game)), desk.get(address)):
        assert "The king was not mine" in page.text
        assert f'name="{box}" id="id_{box}" checked' in page.text
    form = totals(build.totals()[::-1], version=game.version, reason="Misread")
    form |= hidden(desk.post(address, form | {box: "on"}).text, "previewed")
    assert open_disputes(game).exists()
    desk.post(address, form | ({box: "on"} if ticked else {}))
    assert (game.results.count(), open_disputes(game).exists()) == (2, not ticked)
    (notice,) = notices_of(game, NAMES)
    assert ("Dispute closed" in notice) == ticked


def test_a_dispute_raised_after_the_grid_was_opened_stays_open(desk, club):
    game = build.game(club)
    seen = object_to(game, "Hand 1 is missing", TABLE)
    form = tricks(13, version=game.version) | {f"close-{seen.public_id}": "on"}
    unseen = object_to(game, "So is hand 2", TABLE)
    desk.post(url("game-sheet", game), form)
    assert list(open_disputes(game)) == [unseen]


def test_one_correction_is_one_notice_that_names_whose_points_changed(game):
    ann, _bea, cal, _dee = game.results.get().totals
    king = {4: ByCounts({"king_of_spades": [0, 0, 1, 0]})}
    record_hands(game, king, Edit(None, "Cal took it", game.version))
    assert notices_of(game, NAMES) == [
        "The desk: Hand 4 corrected: Ann 0 (was 100), Cal 100 (was 0). "
        f"New totals: Ann {ann - 100} (was {ann}), Cal {cal + 100} (was {cal}). “Cal took it”"
    ]
    record_totals(game, build.totals()[::-1], Edit(None, "Cal took it"))
    void_game(game, Edit(None, "Cal took it"))
    assert len(notices_of(game, NAMES)) == 3


def test_a_total_that_nobody_can_score_is_refused_by_name(desk, club):
    game = build.game(club)
    page = desk.post(url("game-totals", game), totals([280, 281, 279, 280])).text
    assert f"{game.seats.get(position=1)} has a total of 281" in page
    assert "even though no game can give these scores" in page
    page = desk.post(url("game-totals", game), totals([280, 280, 280, 290])).text
    assert "even though it does not add up" in page
