"""No score is lost, hidden or overwritten unseen: at the desk, and between phones."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.common.queries import result_of
from games.engine.presets import make_rules
from games.engine.scoring import plain_hand_total, plain_total
from games.engine.sheet.writing import Revoke
from games.scoring.queries.sheets import open_disputes, sheet_of
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_hands, record_totals, void_game
from games.scoring.services.seats import Sitter, reseat, sitters_of
from salad_league.clubs.services.clubs import update_club
from tests.games.online.tables import by_link
from tests.games.scoring.test_pages import hidden, totals, url
from tests.games.scoring.test_phone import OURS, THEIRS, Phone, hand
from tests.support import build
from tests.support.api import Api

CLASSIC, FULL = build.counts(), make_rules("full")
COMBINED = {
    "tricks": [4, 3, 3, 3],
    "hearts": [3, 4, 3, 3],
    "queens": [1, 1, 1, 1],
    "king_of_spades": [1, 0, 0, 0],
    "last_trick": [0, 0, 0, 1],
}
# A trick and a heart cost the same, so this gives the same points.
RECOUNTED = COMBINED | {"tricks": [3, 4, 3, 3], "hearts": [4, 3, 3, 3]}


@pytest.fixture
def game(club):
    return build.game(club)


def cells(hands):
    return {
        f"h{number}-{key}-{seat}": count
        for number, counts in hands.items()
        for key, row in counts.items()
        for seat, count in enumerate(row)
    }


def words(response):
    return " ".join(strip_tags(response.text.replace("<td", " <td")).split())


def ticked_boxes(page):
    return dict.fromkeys(re.findall(r'name="(close-\w+)"[^>]* checked', page), "on")


def disagree(game):
    Phone(game).send(hand(1, CLASSIC[1]))
    Phone(game).send(hand(1, {"tricks": [13, 0, 0, 0]}))


@pytest.mark.parametrize("route", ["game-sheet", "game-points", "game-totals"])
def test_the_desk_sees_both_versions_before_it_types(desk, game, route):
    disagree(game)
    page = words(desk.get(url(route, game)))
    assert "Two versions of a hand" in page
    assert "The other version 130 0 0 0" in page


def test_a_conflict_that_came_while_the_desk_typed_stops_the_save_once(desk, game):
    typed = cells(CLASSIC) | hidden(desk.get(url("game-sheet", game)).text, "version")
    disagree(game)
    refused = desk.post(url("game-sheet", game), typed)
    assert result_of(game) is None
    assert "The other version 130 0 0 0" in words(refused)
    box = {f"close-{open_disputes(game).get().public_id}": "on"}
    desk.post(url("game-sheet", game), typed | hidden(refused.text, "version") | box)
    assert (result_of(game).totals, open_disputes(game).count()) == (build.totals(), 0)


def test_the_api_does_not_finish_a_sheet_on_a_version_from_before_a_conflict(owner, game):
    Phone(game).send(*(hand(number, CLASSIC[number]) for number in range(1, 6)))
    api, path = Api(owner), f"games/{game.public_id}/"
    last = {"counts": CLASSIC[6], "version": api.get(path)["version"]}
    disagree(game)
    assert api.refused(409, "PUT", f"{path}hands/6/", last)["code"] == "stale"


def test_a_ruling_on_another_hand_leaves_the_tables_conflict_open(desk, game):
    disagree(game)
    page = desk.get(url("game-revoke", game)).text
    assert "Two versions of a hand" in page
    assert ticked_boxes(page) == {}


def test_other_counts_with_equal_points_are_a_conflict(desk, game):
    first, second = Phone(game), Phone(game)
    first.send(hand(6, COMBINED))
    assert second.send(hand(6, RECOUNTED)) == ["conflict"]
    assert "Hearts As it stands 3 4 3 3 The other version 4 3 3 3" in words(
        desk.get(url("game", game))
    )
    # Writing the first version again at the desk does not pass for taking the second.
    record_hands(game, {6: None}, Edit(None, version=second.state["version"]))
    desk.post(url("game-sheet", game), cells({6: COMBINED}) | {"version": game.version})
    assert open_disputes(game).count() == 1


def test_a_correction_with_equal_points_is_stored_and_told(game):
    phone, other = Phone(game), Phone(game)
    phone.send(hand(6, COMBINED), hand(6, RECOUNTED, COMBINED))
    assert sheet_of(game)[6].writing.counts == RECOUNTED
    other.send()
    assert f"Tricks, {other.state['players'][0]} 3 (was 4)" in other.state["notices"][0]


def test_a_correction_replaces_its_slip_although_the_answer_to_that_was_lost(game):
    phone = Phone(game)
    phone.send(hand(1, OURS, key="slip"))
    assert phone.send(hand(1, THEIRS, corrects=["slip"])) == ["stored"]
    assert (sheet_of(game)[1].writing.counts, phone.state["disputes"]) == (THEIRS, [])


@pytest.mark.parametrize(("seconded", "left"), [(False, 0), (True, 1)])
def test_a_correction_withdraws_the_dispute_that_only_its_slip_raised(game, seconded, left):
    Phone(game).send(hand(1, OURS))
    phone = Phone(game)
    phone.send(hand(1, THEIRS, key="slip"))
    if seconded:
        Phone(game).send(hand(1, THEIRS))
    assert phone.send(hand(1, OURS, corrects=["slip"])) == ["stored"]
    assert len(phone.state["disputes"]) == left


@pytest.mark.parametrize("corrects", ["slip", [1], ["\0"], {"a": 1}])
def test_keys_that_are_no_keys_are_refused(game, corrects):
    assert Phone(game).send(hand(1, OURS, corrects=corrects)) == ["refused"]


def test_counts_from_before_one_left_and_another_came_land_on_nobody(club, game):
    _gone, *stayed = sitters_of(game)
    reseat(game, stayed, Edit(None))
    reseat(game, [*stayed, Sitter(*build.players(club, 1))], Edit(None))
    phone = Phone(game)
    assert phone.send(hand(1, OURS, version=0)) == ["refused"]
    assert phone.send(hand(1, OURS, version=phone.state["version"])) == ["stored"]


def test_a_phone_is_told_what_the_desk_and_another_phone_changed(desk, organiser, game):
    scorer, other = Phone(game), Phone(game)
    scorer.send(hand(1, OURS), hand(2, CLASSIC[2]))
    other.send(hand(1, THEIRS, OURS))
    assert other.state["notices"] == []
    typed = cells({1: OURS, 2: CLASSIC[2]}) | {"version": other.state["version"]}
    desk.post(url("game-sheet", game), typed)
    scorer.send()
    ann, bea = scorer.state["players"][:2]
    assert scorer.state["notices"] == [
        f"Another phone: Hand 1 corrected: {ann} 30 (was 40), {bea} 40 (was 30).",
        f"{organiser.name}: Hand 1 corrected: {ann} 40 (was 30), {bea} 30 (was 40).",
    ]


def test_nobody_chooses_between_versions_of_which_one_has_changed(game):
    first, second = Phone(game), Phone(game)
    first.send(hand(1, OURS))
    second.send(hand(1, THEIRS))
    choice = {"kind": "settle", "dispute": second.state["disputes"][0]["id"], "accept": True}
    first.send(hand(1, {"tricks": [13, 0, 0, 0]}, OURS))
    assert second.send(choice | {"version": second.state["version"]}) == ["refused"]
    assert sheet_of(game)[1].points == [130, 0, 0, 0]


LATE = {1: {"tricks": [13, 0, 0, 0]}, 2: {"hearts": [13, 0, 0, 0]}, 3: {"queens": [4, 0, 0, 0]}}


def settle_at_the_desk(desk, game, page, accept):
    [address] = re.findall(r'action="([^"]*/disputes/[^"]*)"', page)
    choice = hidden(page, "version") | {"reason": "Looked", "accept": accept}
    if accept:
        choice |= hidden(desk.post(address, choice).text, "previewed")
    return desk.post(address, choice)


@pytest.mark.parametrize("accept", [True, False])
def test_late_hands_are_one_panel_and_one_decision(desk, game, accept):
    record_hands(game, build.hands(), Edit(None))
    Phone(game).send(*(hand(number, counts) for number, counts in LATE.items()))
    page = desk.get(url("game", game)).text
    assert page.count("panel attention") == 1
    assert len(ticked_boxes(desk.get(url("game-sheet", game)).text)) == 1
    settle_at_the_desk(desk, game, page, accept)
    written = {number: hand.writing.counts for number, hand in sheet_of(game).items()}
    assert written == (CLASSIC | LATE if accept else CLASSIC)
    assert (open_disputes(game).count(), game.results.count()) == (0, 1 + accept)


def test_late_hands_that_leave_gaps_are_set_aside_together(desk, game):
    record_totals(game, build.totals(), Edit(None))
    Phone(game).send(*(hand(number, counts) for number, counts in LATE.items()))
    settle_at_the_desk(desk, game, desk.get(url("game", game)).text, accept=False)
    assert not open_disputes(game).exists()


def test_a_late_hand_is_not_set_aside_with_others_before_it_was_seen(desk, game):
    record_hands(game, build.hands(), Edit(None))
    Phone(game).send(hand(1, LATE[1]))
    page = desk.get(url("game", game)).text
    Phone(game).send(hand(2, LATE[2]))
    assert "hands 1, 2" in words(settle_at_the_desk(desk, game, page, accept=False))
    assert open_disputes(game).count() == 2


@pytest.mark.parametrize(
    "half", [{"tricks": [4, 3, 3, 3], "hearts": [3, 4, 3, 3]}, {"tricks": [4, 3]}]
)
def test_the_complete_hands_are_saved_and_a_half_typed_one_is_marked(desk, game, half):
    typed = cells(CLASSIC | {6: half}) | {"version": 0}
    page = desk.post(url("game-sheet", game), typed).text
    assert list(sheet_of(game)) == [1, 2, 3, 4, 5]
    assert "Hand 6 is not finished" in page
    assert page.count('class="faulty"') == 1
    assert 'name="h6-tricks-0" value="4"' in page
    desk.post(url("game-sheet", game), cells(CLASSIC | {6: COMBINED}) | hidden(page, "version"))
    assert result_of(game) is not None


def rub_out(desk, game, reason):
    [query] = re.findall(r'href="(\?undo=\d+)"', desk.get(url("game-revoke", game)).text)
    address = url("game-revoke", game) + query
    form = hidden(desk.get(address).text, "version") | {"reason": reason}
    if "previewed" in (page := desk.post(address, form).text):
        desk.post(address, form | hidden(page, "previewed"))
    game.refresh_from_db()


def test_a_revoke_is_rubbed_out_with_a_reason(desk, game):
    record_hands(game, {2: Revoke(1)}, Edit(None, "Had a club"))
    rub_out(desk, game, "")
    assert list(sheet_of(game)) == [2]
    rub_out(desk, game, "It was another table")
    assert sheet_of(game) == {}
    assert "It was another table" in desk.get(url("game", game)).text


def test_rubbing_out_a_revoke_brings_back_the_hand_and_the_result(desk, game):
    record_hands(game, build.hands(), Edit(None))
    for seat in (1, 2):
        record_hands(game, {2: Revoke(seat)}, Edit(None, "Had a club", game.version))
    rub_out(desk, game, "It was another table")
    assert (sheet_of(game)[2].writing.counts, result_of(game).totals) == (
        CLASSIC[2],
        build.totals(),
    )


def test_a_result_that_rested_on_a_revoke_waits_for_that_hand(owner, game):
    record_hands(game, build.hands() | {2: Revoke(1)}, Edit(None, "Had a club"))
    api, path = Api(owner), f"games/{game.public_id}/hands/2/"
    assert api.refused(400, "DELETE", path, {"version": game.version})["code"] == "reason_needed"
    blank = api.ok("DELETE", path, {"version": game.version, "reason": "Misheard"})
    assert (blank["status"], blank["totals"]) == ("playing", None)
    assert api.ok("PUT", path, {"counts": CLASSIC[2]})["totals"] == build.totals()


def test_no_slip_in_a_total_passes_for_a_sweep_unasked(desk, club, owner):
    game = build.game(club, build.players(club, 3), rules=FULL)
    seeds = (build.totals(3, seed, FULL) for seed in range(50))
    first, *others = next(each for each in seeds if sum(each) == plain_total(FULL, 3))
    asked = []
    for slip in (*range(-100, 0, 10), *range(10, 101, 10)):
        typed = totals([first + slip, *others])
        page = desk.post(url("game-totals", game), typed).text
        assert result_of(game) is None
        if "Was there one?" in page:
            asked.append(typed | hidden(page, "swept"))
    sent = {"totals": [asked[0]["total0"], *others], "swept": False}
    Api(owner).refused(400, "POST", f"games/{game.public_id}/results/", sent)
    # A yes is about the sum that was shown, and no other.
    desk.post(url("game-totals", game), asked[0] | {"swept": asked[1]["swept"]})
    assert result_of(game) is None
    desk.post(url("game-totals", game), asked[0])
    assert result_of(game).totals == sent["totals"]


def test_a_combined_hands_points_are_asked_about_in_the_same_way(desk, club):
    game, last = build.game(club, build.players(club, 3), rules=FULL), len(FULL.hands)
    hands = (build.played(3, seed, FULL).hands[-1] for seed in range(200))
    points = next(h.points for h in hands if sum(h.points) != plain_hand_total(FULL, 3, last))
    typed = cells({last: {"points": points}}) | {"version": 0}
    page = desk.post(url("game-points", game), typed).text
    assert sheet_of(game) == {}
    desk.post(url("game-points", game), typed | hidden(page, "swept"))
    assert sheet_of(game)[last].points == list(points)


@pytest.mark.parametrize("way", ["phone", "api", "own link"])
def test_a_confirmation_is_logged_as_what_is_known(club, owner, game, way):
    update_club(club, confirmation="tablemate", by=None)
    Phone(game).play()
    mate, player = Phone(game), game.seats.get(position=2).player
    if way == "own link":
        mate.client = by_link(player)
    if way == "api":
        Api().post(f"/api/v1/sheets/{game.code}/confirm/", {"seat": 2, "device": "mine"})
    else:
        mate.send({"kind": "confirm", "seat": 2, "revision": 1})
    who = Api(owner).rows(f"games/{game.public_id}/events/")[-1]["who"]
    assert who == (str(player) if way == "own link" else f"on the table's phone, as {player}")


def test_a_corrected_result_is_marked_on_the_players_pages_and_leads_to_why(club, client):
    players = build.players(club, 4)
    corrected, _plain = (build.game(club, players, build.totals()) for _ in range(2))
    waited = build.game(club, players)
    Phone(waited).play()
    record_totals(waited, build.totals(seed=1), Edit(None))  # it had never counted
    record_totals(corrected, build.totals(seed=1), Edit(None, "Two columns were swapped"))
    pages = (
        client.get(players[0].get_absolute_url()),
        by_link(players[0]).get(reverse("my-games", args=[club.slug])),
    )
    for page in pages:
        assert re.findall(r'href="([^"]*)#history">Corrected', page.text) == [
            url("game", corrected)
        ]
    why = client.get(url("game", corrected)).text.partition('id="history"')[2]
    assert "Two columns were swapped" in why


def test_a_result_declared_void_does_not_just_vanish_from_the_players_page(club, client):
    players = build.players(club, 4)
    counted, unplayed = build.game(club, players, build.totals()), build.game(club, players)
    for game in (counted, unplayed):
        void_game(game, Edit(None, "A short pack"))
    page = client.get(players[0].get_absolute_url()).text
    assert re.findall(r'href="([^"]*)#history"', page) == [url("game", counted)]
