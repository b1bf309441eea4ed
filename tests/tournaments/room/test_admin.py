import pytest

from games.scoring.services.log import Edit
from salad_league.core.web.admin import admin_url
from tests.support import build
from tests.support.room import fill_room, level_night
from tests.support.sweeps import sweep_once
from tournaments.models import AdvancePlan, CardCut, Format, RoomTable, Round, Tournament, Wish
from tournaments.rounds.services.table_changes import seat_at_table


def errors(page):
    return page.context["adminform"].form.errors


def test_a_table_is_named_put_out_of_use_and_restored(office, club, logged):
    night = build.tournament(club, 4)
    table = build.published(night).tables
    office.add(RoomTable, tournament=night.pk, number=1, name="Window")
    assert table.get().name == "Window"
    office.change(night.room_tables.get(), in_use=False)
    assert not night.room_tables.get().in_use
    office.remove(night.room_tables.get())
    assert (table.get().name, night.room_tables.count()) == ("", 0)
    assert logged(club) == ["room.changed"] * 3


def test_an_ordinary_table_has_no_row(office, club, logged):
    night = build.tournament(club)
    assert "name" in errors(office.add(RoomTable, tournament=night.pk, number=1))
    office.add(RoomTable, tournament=night.pk, number=1, name="Window")
    assert "name" in errors(office.change(night.room_tables.get(), name=""))
    assert night.room_tables.get().name == "Window"
    assert logged(club) == ["room.changed"]


def test_wishes_are_noted_and_removed(office, club, logged):
    one, other = build.players(club, 2)
    office.add(Wish, player=one.pk, table=1)
    office.add(Wish, player=one.pk, table=2)
    office.add(Wish, player=other.pk, other=one.pk)
    assert list(one.wishes.values_list("table_number", "apart_from")) == [
        (2, None),
        (None, other.pk),
    ]
    office.remove(one.wishes.first())
    assert Wish.objects.get().apart_from == other
    assert logged(club) == ["wish.noted"] * 3 + ["wish.removed"]


def test_a_bad_wish_is_refused(office, club):
    (one, other), [foreign] = build.players(club, 2), build.players(build.club("annex"), 1)
    for typed in [{}, {"table": 1, "other": other.pk}, {"other": one.pk}, {"other": foreign.pk}]:
        assert errors(office.add(Wish, player=one.pk, **typed))
    assert not Wish.objects.exists()


@pytest.mark.parametrize("model", [AdvancePlan, CardCut])
def test_it_can_only_be_read(office, club, model):
    fill_room(club)
    pk = model.objects.earliest("pk").pk
    for view in [("add",), ("change", pk), ("delete", pk)]:
        assert office.post(admin_url(model, *view), {"post": "yes"}).status_code == 403


def test_a_plan_is_asked_for_and_shown_by_name(office, club, logged):
    night = build.tournament(club, 4)
    office.act("plan", night)
    sweep_once()
    page = office.get(admin_url(AdvancePlan, "change", night.advance_plan.pk))
    assert f"{night.entries.first()}: 1, 1, 1<br>" in page.text
    assert logged(club) == ["plan.requested"]


def test_a_final_is_seated(office, club):
    night = level_night(club, 8, top_cut=4)
    office.act("seat_final", night)
    assert night.rounds.last().format == Format.FINAL


def test_a_round_shows_its_stand_in_and_is_taken_back(office, club, logged):
    round_ = build.published(build.tournament(club, 4))
    seat_at_table(round_, 1, "Una Spare", Edit(by=None), ranked=False)
    assert "Una Spare (stand-in)" in office.get(admin_url(Round, "change", round_.pk)).text
    office.act("take_back", round_)
    assert Round.objects.get().status == Round.Status.DRAFT
    assert logged(club) == ["round.taken_back"]


def test_the_paid_tick(office, club, logged):
    entries = build.tournament(club, 2).entries
    office.act("tick_paid", *entries.all())
    office.act("untick_paid", entries.first())
    assert [entry.paid for entry in entries.all()] == [False, True]
    assert logged(club) == ["entry.paid", "entry.paid", "entry.unpaid"]


def test_self_check_in_is_switched_and_its_code_is_not_shown(office, club):
    night = build.tournament(club)
    office.act("open_door", night)
    code = club.tournaments.get().door_code
    assert code
    assert code not in office.get(admin_url(Tournament, "change", night.pk)).text
    office.act("shut_door", night)
    assert not club.tournaments.get().door_code
