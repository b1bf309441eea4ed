"""Who plays for whom when a seat changes hands, and what the desk says of seats left wrong."""

import pytest
from django.urls import reverse

from games.scoring.services import log, scores
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.browsing import press, shown, signed_in, url
from tests.support.nights import DESK, game_at, ranking, tables
from tests.tournaments.seasons.build import ordered_totals
from tournaments.entries.services import entries
from tournaments.rounds.services import cuts, online, rounds, seating


def hand_over(desk, round_, gone, name, **more):
    page = desk.get(url("round-tables", round_.tournament, round_.number))
    typed = {"seat": f"1-{gone.public_id}", "player": str(name), **more}
    return press(page, "Hand over", **{f"replace-{key}": value for key, value in typed.items()})


def test_whoever_replaces_an_absent_finalist_can_win(desk, club):
    night = build.tournament(club, 8, planned_rounds=1)
    build.closed(night)
    fifth, final = ranking(night)[4], cuts.request_cut(night, size=4, by=None)
    seating.draft_round(final)
    rounds.publish_round(final, by=None)
    hand_over(desk, final, tables(final)[1][0], fifth)
    scores.record_totals(game_at(final, 1), ordered_totals(), DESK)
    assert ranking(night)[0] == fifth


@pytest.mark.parametrize(
    ("scored", "choice", "ranked"),
    [(False, "", True), (True, "", False), (False, "on", False), (True, "off", True)],
)
def test_a_newcomer_is_a_stand_in_only_after_a_score_or_by_choice(
    desk, club, scored, choice, ranked
):
    round_, basil = build.published(build.tournament(club, 4)), add_player(club, "Basil", by=None)
    if scored:
        scores.record_hands(game_at(round_, 1), {1: build.hands()[1]}, DESK)
    hand_over(desk, round_, tables(round_)[1][0], basil, **({"stand_in": choice} if choice else {}))
    assert basil.seats.get().ranked == ranked


def test_a_name_that_only_begins_another_seats_nobody(desk, club):
    round_, ann = (
        build.published(build.tournament(club, 4)),
        add_player(club, "Ann Leeson", by=None),
    )
    assert "Is this Ann Leeson?" in shown(hand_over(desk, round_, tables(round_)[1][0], "Ann"))
    names = "\n".join(["Ann Lee", *map(str, build.players(club, 2))])
    page = press(desk.get(url("round-type", build.tournament(club))), "Go on", tables=names)
    assert "Is this Ann Leeson?" in shown(page)
    assert not ann.seats.exists()


def test_nobody_sits_at_two_tables_of_one_round(desk, organiser, club):
    round_, api = build.published(night := build.tournament(club, 8)), Api(organiser)
    seated, sit = tables(round_), path_of(night) + "rounds/1/tables/{}/sit/"
    page = hand_over(desk, round_, seated[1][0], seated[2][0], stand_in="on")
    assert "sits at table 2 in this round" in shown(page)
    assert tables(round_) == seated

    [basil] = build.players(club, 1)
    entries.admit(night, basil, here=True, by=None)
    api.post(sit.format(1), {"player": basil.public_id, "stand_in": True})
    for stand_in in (True, False):
        again = {"player": basil.public_id, "stand_in": stand_in}
        assert api.refused(409, "POST", sit.format(2), again)["code"] == "seated_elsewhere"
    swap = {"seated": seated[2][0].public_id, "other": basil.public_id, "reason": "Wrong seats"}
    api.refused(400, "POST", f"games/{game_at(round_, 2).public_id}/swap/", swap)
    assert basil.seats.count() == 1
    assert api.get(path_of(night) + "desk/")["latecomers"] == []


def test_the_desk_names_a_dropped_player_at_a_table_and_a_latecomer(desk, organiser, club):
    round_ = build.published(night := build.tournament(club, 8))
    gone = tables(round_)[2][0]
    entries.withdraw(night.entries.get(player=gone), by=None)
    entries.admit(night, "Basil", here=True, by=None)

    page = shown(desk.get(url("desk", night)))
    assert f"{gone} is no longer checked in, and still has a seat at table 2." in page
    assert "Checked in, with no seat: <b>Basil</b>" in page
    told = Api(organiser).get(path_of(night) + "desk/")
    assert [(row["name"], row["table"]) for row in told["dropped"]] == [(str(gone), 2)]
    assert [row["name"] for row in told["latecomers"]] == ["Basil"]

    build.scored(round_)
    assert "no longer checked in" not in shown(desk.get(url("desk", night)))


def test_players_of_a_void_duplicate_table_are_told_and_led_on(club):
    night = build.tournament(club, 8)
    links = {e.player: issue_link(e.player, by=None) for e in night.entries.all()}
    round_ = online.play_online(build.draft(night), duplicate=True, by=None)
    game, phone = game_at(round_, 1), signed_in(build.user())
    phone.get(links[tables(round_)[1][0]].url)
    scores.void_game(game, log.Edit(None, "The line went down"))

    assert "the game at table 1 is void" in shown(phone.get(reverse("my-games", args=[club.slug])))
    table = phone.get(game.online_path)
    assert "is void" in shown(table)
    assert f'href="{night.get_absolute_url()}"' in table.text
    scores.void_game(game_at(round_, 2), log.Edit(None, "The line went down"))
    assert phone.get(reverse("online-replay", args=[game.public_id])).status_code == 200
