"""A regular is entered in every night that has not begun."""

import re

from django.test import Client

from salad_league.clubs.mail.models import Letter
from salad_league.clubs.services.links import issue_link
from tests.support import build
from tests.support.browsing import press, shown, url
from tests.support.mail_rows import coming, enter, from_now, reachable
from tests.support.week import league
from tournaments.models import Regular
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.regulars.services import answers, lists
from tournaments.seasons.services import nights, scheduling
from tournaments.seasons.services.seasons import delete_season


def entered(night):
    standing = night.entries.exclude(status="withdrawn").order_by("position")
    return [(entry.player, entry.status) for entry in standing]


def test_regulars_get_places_in_the_order_that_they_joined(club, api):
    season, [first] = league(club, capacity=2)
    ann, bo, cy = build.players(club, 3)
    for player in (cy, ann, bo, cy):
        api.ok("PUT", f"seasons/{season.public_id}/regulars/{player.public_id}/")
    later = nights.join_season(coming(club, capacity=2), season, by=None)
    for night in (first, later):
        assert entered(night) == [(cy, "registered"), (ann, "registered"), (bo, "waiting")]
    listed = api.rows(f"seasons/{season.public_id}/regulars/")
    assert [row["player"] for row in listed] == [cy.public_id, ann.public_id, bo.public_id]

    api.ok("DELETE", f"seasons/{season.public_id}/regulars/{cy.public_id}/")
    for night in (first, later):
        assert entered(night) == [(ann, "registered"), (bo, "registered")]


def test_a_night_that_has_begun_and_a_final_are_left_alone(club):
    season, _nights = league(club, nights=0)
    begun = nights.join_season(build.tournament(club, 4), season, by=None)
    build.published(begun)
    playing = begun.entries.first().player
    lists.add(season, [playing, *build.players(club, 1)], as_spares=False, by=None)
    final = nights.join_season(coming(club), season, as_final=True, by=None)
    lists.remove(season, [playing], from_spares=False, by=None)
    assert [status for _player, status in entered(begun)] == ["checked_in"] * 4
    assert entered(final) == []


def test_a_reinstated_night_follows_the_list(club):
    ann, bo = build.players(club, 2)
    season, [night] = league(club, [ann])
    nights.cancel_night(night, by=None)
    lists.add(season, [bo], as_spares=False, by=None)
    lists.add(season, [ann], as_spares=True, by=None)
    assert entered(nights.reinstate_night(night, by=None)) == [(bo, "registered")]


def test_not_this_week_is_one_tap_and_holds_for_that_night_alone(club, client):
    [ann] = build.players(club, 1)
    season, [first, second] = league(club, [ann], nights=2, registration="closed")
    page = client.get(f"/p/{issue_link(ann, by=None).token}/")
    press(page, "Not this week")
    lists.add(season, [ann], as_spares=False, by=None)
    assert (entered(first), entered(second)) == ([], [(ann, "registered")])

    page = client.get(f"{club.get_absolute_url()}me/")
    assert "You are not expected this week." in shown(page)
    press(page, "I can come after all")
    assert entered(first) == [(ann, "registered")]


def test_a_reminder_has_a_link_that_only_a_press_acts_on(club, smtp):
    ann, guest = reachable(club, "Ann"), reachable(club, "Gus")
    season, [night] = league(club, [ann], starts_at=from_now(hours=20))
    enter(night, guest)
    [link] = [found for mail in smtp.collect() for found in re.findall(r"/answer/\S+", mail.text)]
    page = Client().get(link)
    assert len(entered(night)) == 2
    assert "You are not expected this week." in shown(press(page, "Not this week"))
    assert entered(night) == [(guest, "registered")]

    assert Client().get(link.replace(ann.public_id, guest.public_id)).status_code == 404
    lists.remove(season, [ann], from_spares=False, by=None)
    assert Client().post(link, {"yes": ""}).status_code == 404


def test_the_page_makes_regulars_of_those_ticked(club, desk):
    season, [night] = league(club)
    ticked = build.players(club, 3)
    assert "Absences and spares" not in desk.get(url("desk", night)).text
    page = desk.get(url("season-regulars", season))
    press(page, "Make regulars", player=[player.public_id for player in ticked])
    assert [player for player, _status in entered(night)] == ticked
    assert "1 more would fill the last table." in shown(desk.get(url("desk", night)))


def test_a_copied_season_keeps_its_lists(club):
    ann, bo = build.players(club, 2)
    season, [night] = league(club, [ann], [bo])
    answers.answer(night, ann, False, by=None)
    copy = scheduling.copy_season(season, "Spring", scheduling.Rhythm(from_now(days=90)), by=None)
    assert entered(copy.nights.get()) == [(ann, "registered")]
    assert copy.regulars.get(is_spare=True).player == bo


def test_a_list_follows_a_merge_and_loses_a_leaver(club):
    kept, twin = build.players(club, 2)
    season, [night] = league(club, [twin])
    merge = merge_players(kept, twin, by=None)
    assert (season.regulars.get().player, entered(night)) == (kept, [(kept, "registered")])
    undo_merge(merge, by=None)
    back = season.regulars.get().player
    assert back.public_id == twin.public_id
    anonymise_player(back, by=None)
    assert (Regular.objects.count(), entered(night)) == (0, [])


def test_a_closed_season_takes_no_regulars(club, api):
    season, _nights = league(club, nights=0)
    club.seasons.update(is_closed=True)
    [ann] = build.players(club, 1)
    api.refused(409, "PUT", f"seasons/{season.public_id}/regulars/{ann.public_id}/")


def test_a_regular_who_is_merged_with_a_spare_stays_a_regular(club):
    kept, twin = build.players(club, 2)
    season, _nights = league(club, [twin], [kept])
    merge = merge_players(kept, twin, by=None)
    assert list(season.regulars.values_list("player", "is_spare")) == [(kept.pk, False)]
    undo_merge(merge, by=None)
    assert set(season.regulars.values_list("player", "is_spare")) == {
        (kept.pk, True),
        (twin.pk, False),
    }


def test_a_waiting_regular_hears_of_the_next_night_and_not_of_every_one(club, smtp):
    first, bo = build.players(club, 1)[0], reachable(club, "Bo")
    season, _nights = league(club, [first, bo], capacity=1, starts_at=from_now(hours=20))
    for weeks in (2, 3):
        nights.join_season(
            coming(club, capacity=1, starts_at=from_now(weeks=weeks)), season, by=None
        )
    [reminder] = smtp.collect()
    assert "you are on the waiting list" in reminder.text
    lists.remove(season, [first], from_spares=False, by=None)
    assert smtp.subjects() == [("bo", "[Hall] You have a place: Night")]
    assert bo.entries.filter(status="registered").count() == 3


def test_deleting_a_season_takes_the_nights_that_only_regulars_are_in(club, smtp):
    season, [*_gone, kept] = league(club, [reachable(club, "Ann")], nights=4)
    enter(kept, build.players(club, 1)[0])
    delete_season(season, by=None)
    assert club.tournaments.get() == kept
    assert Letter.objects.count() == 1


def test_a_regular_is_taken_off_the_list_on_its_page(club, desk):
    ann, bo = build.players(club, 2)
    season, _nights = league(club, [ann, bo])
    desk.post(url("season-regulars", season), {"do": "not_regulars", "player": ann.public_id})
    assert season.regulars.get().player == bo


def test_the_admin_adds_and_removes_a_regular_of_the_same_club(club, office):
    [ann], [foreign] = build.players(club, 1), build.players(build.club("rival"), 1)
    season, [night] = league(club)
    assert "from another club" in office.add(Regular, season=season.pk, player=foreign.pk).text
    office.add(Regular, season=season.pk, player=ann.pk)
    assert entered(night) == [(ann, "registered")]
    office.remove(season.regulars.get())
    assert not season.regulars.exists()
