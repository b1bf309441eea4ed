from collections import Counter

import pytest
from django.test import Client
from django.urls import reverse

from salad_league.clubs.models import Role
from salad_league.core.errors import Conflict, Invalid
from tests.support import build
from tests.support.browsing import press, shown
from tests.support.nights import tables
from tournaments.common.queries.rounds import byes_of
from tournaments.entries.services import entries
from tournaments.entries.services.registration import allow_self_check_in
from tournaments.room import services as room
from tournaments.room.queries import unmet_wishes, wishes_of
from tournaments.rounds.queries.progress import is_stale
from tournaments.rounds.services import drafts


def players_of(night):
    return [entry.player for entry in night.entries.all()]


def url(name, night, *more):
    return reverse(name, args=[night.club.slug, night.public_id, *more])


@pytest.mark.parametrize("format", ["mixed", "swiss", "snake", "progressive"])
def test_wishes_hold_all_night_in_every_format(club, format):
    night = build.tournament(club, 17, format=format)
    stays, one, other, *_ = players_of(night)
    room.fix_table(stays, 7, by=None)
    room.keep_apart(other, one, by=None)
    for _ in range(3):
        seated = tables(round_ := build.closed(night))
        assert list(seated) == [1, 2, 3, 7]
        assert stays in seated[7]
        assert not any({one, other} <= set(table) for table in seated.values())
        assert unmet_wishes(round_) == []


def test_a_wish_that_cannot_be_met_is_named_to_organisers_alone(club, desk):
    night = build.tournament(club, 4)
    stays, one, other, _ = players_of(night)
    room.set_table(night, 1, by=None, in_use=False)
    wishes = [room.fix_table(stays, 1, by=None), room.keep_apart(one, other, by=None)]
    assert unmet_wishes(build.published(night)) == wishes
    assert all(str(wish) in desk.get(url("desk", night)).text for wish in wishes)
    door = Client()
    door.force_login(build.member(club, Role.DOOR))
    for page in (url("desk", night), url("round", night, 1), stays.get_absolute_url()):
        assert not any(str(wish) in door.get(page).text for wish in wishes)


def test_a_wish_is_kept_once(club):
    one, other = build.players(club, 2)
    assert room.keep_apart(one, other, by=None) == room.keep_apart(other, one, by=None)
    assert room.fix_table(one, 2, by=None) == room.fix_table(one, 3, by=None)
    assert one.wishes.get(apart_from=None).table_number == 3
    for stranger in (one, *build.players(build.club("rival"), 1)):
        with pytest.raises(Invalid, match="two different players"):
            room.keep_apart(one, stranger, by=None)


def test_a_table_out_of_use_is_skipped_and_outdates_a_draft(club):
    night = build.tournament(club, 12)
    draft = build.draft(night)
    room.set_table(night, 2, by=None, in_use=False)
    room.set_table(night, 3, by=None, name="By the stage")
    assert is_stale(draft)
    drafts.discard_round(draft, by=None)
    named = [str(table) for table in build.draft(night).tables.all()]
    assert named == ["Table 1", "Table 3 · By the stage", "Table 4"]


def test_in_a_small_room_byes_go_round(club):
    night = build.tournament(club, 10, table_sizes=[4], table_count=3, planned_rounds=5)
    room.set_table(night, 1, by=None, in_use=False)
    byes = Counter(player for _ in range(5) for player in byes_of(build.closed(night)))
    assert byes == dict.fromkeys(players_of(night), 1)


def test_a_room_with_no_table_says_so(club):
    night = build.tournament(club, 4, table_count=1)
    room.set_table(night, 1, by=None, in_use=False)
    with pytest.raises(Conflict, match="out of use"):
        drafts.request_round(night, by=None)


def test_self_check_in_works_with_the_code_alone_until_it_is_switched_off(client, db):
    night = build.tournament(build.club("closed", is_public=False), capacity=2)
    early, late, waiting = (entries.admit(night, n, here=False, by=None) for n in "ABC")
    page = reverse("self-check-in", args=[allow_self_check_in(night, True, by=None).door_code])
    assert "Welcome, A." in client.post(page, {"entry": early.public_id}, follow=True).text
    assert "see the desk" in client.post(page, {"entry": waiting.public_id}, follow=True).text
    allow_self_check_in(night, False, by=None)
    assert client.post(page, {"entry": late.public_id}).status_code == 404
    statuses = [entry.status for entry in night.entries.all()]
    assert statuses == ["checked_in", "registered", "waiting"]


def test_wishes_and_tables_are_set_on_the_rooms_page(club, desk):
    ann, bo = build.players(club, 2)
    page = desk.get(url("room", night := build.tournament(club)))
    press(page, "Fix their table", **{"fixed-player": ann.public_id, "fixed-table_number": 7})
    press(
        page, "Keep them apart", **{"apart-player": ann.public_id, "apart-apart_from": bo.public_id}
    )
    table = {"table-number": 2, "table-name": "By the stage", "table-out_of_use": "on"}
    assert "It counts from the next time" in shown(press(page, "Save the table", **table))
    wishes = {(wish.player, wish.table_number, wish.apart_from) for wish in wishes_of(club)}
    assert wishes == {(ann, 7, None), (ann, None, bo)}
    stored = night.room_tables.values_list("number", "name", "in_use")
    assert list(stored) == [(2, "By the stage", False)]
