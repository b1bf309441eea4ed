"""Totals against hands, and totals against totals: no version is lost in silence."""

import pytest
from django.urls import reverse

from games.common.queries import result_of, standing_result
from games.engine.sheet.writing import ByPoints, Revoke
from games.scoring.queries.sheets import open_disputes, sheet_of
from games.scoring.services.disputes import settle
from games.scoring.services.log import Edit
from games.scoring.services.phone import send_hand, send_totals
from games.scoring.services.scores import record_hands, record_totals
from salad_league.clubs.services.clubs import update_club
from salad_league.core.errors import Conflict, Forbidden, Invalid
from tests.games.scoring.test_pages import hidden, tricks, url
from tests.support import build
from tests.support.api import Api

OURS, THEIRS = build.totals(), build.totals(seed=1)
DESK, WHY = Edit(None), Edit(None, "The phone was right")
FIX = {"counts": {"tricks": [13, 0, 0, 0]}}


@pytest.fixture
def game(club):
    return build.game(club)


@pytest.fixture
def corrected(game):
    """A whole sheet, and then other totals."""
    record_hands(game, build.hands(), DESK)
    return record_totals(game, THEIRS, Edit(None, "Read the paper again"))


def phone_sends(game, hands, player=None):
    return [
        send_hand(
            game, number, hand, Edit(None, key=f"{number}{hand}"[:80], seen={}, player=player)
        )
        for number, hand in hands.items()
    ]


def test_a_tables_totals_do_not_wipe_out_a_ruling(club, game):
    update_club(club, confirmation="nobody", by=None)
    record_hands(game, {1: Revoke(0)}, Edit(None, "Had a club"))
    with pytest.raises(Invalid, match="add up to"):
        send_totals(game, [10, 0, 0, 0], Edit(None))
    assert send_totals(game, OURS, Edit(None, version=game.version)) == "to_desk"
    assert standing_result(game) is None
    with pytest.raises(Forbidden):
        settle(open_disputes(game).get(), Edit(None, at_table=True), accept=True)
    settle(open_disputes(game).get(), DESK, accept=True)
    assert result_of(game).totals == OURS


@pytest.mark.parametrize("version", [None, 0])
def test_a_second_players_totals_are_kept_beside_the_first(desk, game, version):
    send_totals(game, OURS, Edit(None))
    assert send_totals(game, THEIRS, Edit(None, version=version)) == "to_desk"
    assert (standing_result(game).totals, open_disputes(game).get().points) == (OURS, THEIRS)
    assert "The table sent other totals" in desk.get(url("game", game)).text


@pytest.mark.parametrize(
    ("totals", "scorer", "kept"), [(THEIRS, 1, True), (THEIRS, 0, False), (OURS, 1, False)]
)
def test_a_finished_sheet_keeps_another_players_totals_that_differ(game, totals, scorer, kept):
    players = [seat.player for seat in game.seats.all()]
    send_totals(game, totals, Edit(None, player=players[0]))
    assert phone_sends(game, build.hands(), players[scorer]) == ["stored"] * 6
    assert standing_result(game).totals == OURS
    disputed = [(dispute.player, dispute.points) for dispute in open_disputes(game)]
    assert disputed == ([(players[0], THEIRS)] if kept else [])


def test_the_api_discards_corrected_totals_only_when_asked(owner, corrected):
    api, path = Api(owner), f"games/{corrected.public_id}/"
    assert api.post(f"{path}preview/", {"hands": [{"number": 1, **FIX}]})["replaces_totals"]
    assert not api.post(f"{path}preview/", {"totals": OURS})["replaces_totals"]
    fix = FIX | {"version": corrected.version, "reason": "Miscounted"}
    assert api.refused(409, "PUT", f"{path}hands/1/", fix)["code"] == "totals_stand"
    assert (result_of(corrected).totals, sheet_of(corrected)[1].writing) == (
        THEIRS,
        build.hands()[1],
    )
    fixed = api.ok("PUT", f"{path}hands/1/", fix | {"replace_totals": True})
    assert fixed["totals"] == fixed["running_totals"] != THEIRS


def test_the_page_says_that_corrected_totals_would_go(desk, corrected):
    typed = {
        f"h{number}-{key}-{seat}": count
        for number, counts in build.counts().items()
        for key, row in counts.items()
        for seat, count in enumerate(row)
    }
    typed |= tricks(13, 0, 0, 0, version=corrected.version) | {"reason": "Miscounted"}
    seen = hidden(desk.post(url("game-sheet", corrected), typed).text, "previewed")
    record_totals(corrected, build.totals(seed=2), Edit(None, "Meanwhile, at another desk"))
    page = desk.post(url("game-sheet", corrected), typed | seen).text
    assert "Saving discards them" in page
    assert result_of(corrected).source == "totals"
    desk.post(url("game-sheet", corrected), typed | hidden(page, "previewed"))
    assert result_of(corrected).source == "counts"


def test_totals_that_the_sheet_gives_need_no_leave_to_be_replaced(game):
    record_hands(game, build.hands(), DESK)
    record_totals(game, OURS, Edit(None, "Checked"))
    record_hands(game, {1: ByPoints([130, 0, 0, 0])}, Edit(None, "Miscounted", game.version))
    assert result_of(game).totals != OURS


def test_late_hands_that_give_the_desks_totals_close_their_disputes(game):
    record_totals(game, OURS, DESK)
    assert phone_sends(game, build.hands()) == ["to_desk"] * 5 + ["stored"]
    assert phone_sends(game, build.hands()) == ["stored"] * 6
    assert (open_disputes(game).count(), len(sheet_of(game)), result_of(game).revision) == (0, 6, 1)


def test_setting_a_wrong_late_hand_aside_lets_the_right_one_close_the_rest(game):
    record_totals(game, OURS, DESK)
    first, *rest = build.hands().items()
    for hands in ([first], [(1, ByPoints([130, 0, 0, 0]))], rest):
        phone_sends(game, dict(hands))
    settle(open_disputes(game).filter(hand=1).last(), DESK, accept=False)
    assert (open_disputes(game).count(), sheet_of(game)[1].writing) == (0, first[1])


@pytest.mark.parametrize(("accept", "totals"), [(True, OURS), (False, THEIRS)])
def test_late_hands_that_give_other_totals_are_settled_together(desk, game, accept, totals):
    record_totals(game, THEIRS, DESK)
    phone_sends(game, build.hands())
    dispute = open_disputes(game).first()
    address = reverse("dispute-settle", args=[game.club.slug, game.public_id, dispute.public_id])
    choice = {"version": game.version, "reason": "Looked", "accept": accept}
    if accept:
        choice |= hidden(desk.post(address, choice).text, "previewed")
    desk.post(address, choice)
    assert (open_disputes(game).count(), result_of(game).totals) == (0, totals)


def test_a_late_hand_that_could_change_nothing_is_not_taken(owner, game):
    record_totals(game, THEIRS, DESK)
    phone_sends(game, {n: hand for n, hand in build.hands().items() if n < 5})
    with pytest.raises(Conflict, match=r"missing hands \(5, 6\)"):
        settle(open_disputes(game).first(), WHY, accept=True)
    record_hands(game, {n: build.hands()[n] for n in (5, 6)}, WHY)
    api, body = Api(owner), {"accept": True, "reason": WHY.reason}
    path = f"games/{game.public_id}/disputes/{open_disputes(game).first().public_id}/settle/"
    assert api.refused(409, "POST", path, body)["code"] == "totals_stand"
    api.post(path, body | {"replace_totals": True})
    assert (open_disputes(game).count(), result_of(game).totals) == (0, OURS)


@pytest.mark.parametrize("what", ["hand", "totals"])
def test_a_doubled_version_stays_dismissed_when_it_is_sent_again(game, what):
    def send(key):
        if what == "totals":
            return send_totals(game, THEIRS, Edit(None, key=key))
        return send_hand(game, 1, ByPoints([130, 0, 0, 0]), Edit(None, key=key, seen={}))

    phone_sends(game, build.hands())
    send("one phone"), send("another")
    settle(open_disputes(game).get(), DESK, accept=False)
    send("another")
    assert not open_disputes(game).exists()
