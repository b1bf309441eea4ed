"""What the forms carry over is in view, and a doubtful date is asked about."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils.timezone import localtime

from tests.support import build
from tests.support.api import Api, path_of
from tests.support.browsing import forms_of, press, shown, signed_in, url
from tests.support.mail_rows import coming, from_now
from tests.support.nights import ranking, tables
from tests.support.sweeps import sweep_once
from tests.tournaments.seasons import build as seasons

FOLDED = {"format", "top_cut", "swiss_reach", "deck", "dampened", "table_sizes", "measures_0"}


def in_view(page):
    return {name for form in forms_of(page) for name in form["in_view"]}


def new_form(desk):
    return desk.get(reverse("tournament-new", args=["hall"]))


def test_a_first_form_is_a_plain_night_and_so_is_the_next(desk, club):
    assert not in_view(new_form(desk)) & FOLDED
    press(new_form(desk), "Create", name="First")
    night = club.tournaments.get()
    assert (night.format, night.top_cut) == ("mixed", None)
    assert not in_view(new_form(desk)) & FOLDED


def test_what_is_carried_over_is_in_view(desk, club):
    night = build.tournament(club, format="swiss", top_cut=4, capacity=16)
    assert in_view(new_form(desk)) & FOLDED == {"format", "top_cut"}
    assert "capacity" in in_view(desk.get(reverse("season-new", args=["hall"])))
    copy = shown(desk.get(url("night-copy", night)))
    assert "Swiss" in copy
    assert "Players in the top cut: <b>4</b>" in copy


@pytest.mark.parametrize("chosen_in", ["new", "settings", "round"])
def test_the_pages_swiss_moves_a_player_one_table_at_most(desk, club, chosen_in):
    if chosen_in == "new":
        press(new_form(desk), "Create", name="Swiss", format="swiss")
    night = club.tournaments.first() or build.tournament(club)
    if chosen_in == "settings":
        press(desk.get(url("tournament-settings", night)), "Save", format="swiss")
    players = build.players(club, 16)
    # The leaders have met each other, so that the standings alone would repeat meetings.
    for step in (1, 4):
        order = [p for start in range(step) for p in players[start::step]]
        seasons.play_round(night, *(order[at : at + 4] for at in range(0, 16, 4)))
    if chosen_in == "round":
        press(desk.get(url("round-choose", night)), "Draw", format="swiss")
    else:
        press(desk.get(url("desk", night)), "Seat round 3")
    sweep_once()

    ranks, seated = ranking(night), tables(night.rounds.get(number=3))
    moved = max(abs(ranks.index(p) // 4 + 1 - table) for table in seated for p in seated[table])
    assert moved == 1
    assert "Nobody sits more than 1 table from" in shown(desk.get(url("desk", night)))


def test_the_apis_swiss_has_no_limit(organiser):
    made = Api(organiser).post(
        "tournaments/", {"name": "Swiss", "rules": "classic", "format": "swiss"}
    )
    assert made["swiss_reach"] is None


@pytest.fixture
def played(club):
    night = build.tournament(club, starts_at=from_now(days=-10))
    return seasons.play(night, build.players(club, 4))


def typed(night, moment):
    return f"{localtime(moment, night.club.zone):%Y-%m-%dT%H:%M}"


def start_of(night):
    night.refresh_from_db()
    return typed(night, night.starts_at)


PAGES = pytest.mark.parametrize(
    ("route", "label"), [("night-move", "Move"), ("tournament-settings", "Save")]
)


@PAGES
def test_a_played_night_cannot_move_to_the_future(desk, organiser, played, route, label):
    before, future = start_of(played), typed(played, from_now(days=30))
    page = press(desk.get(url(route, played)), label, starts_at=future, confirm=future)
    assert "cannot be in the future" in shown(page)
    change = {"starts_at": future, "confirm": True}
    Api(organiser).refused(400, "PATCH", path_of(played), change)
    assert start_of(played) == before


@PAGES
@pytest.mark.parametrize(
    ("days", "doubt"), [(-730, "That moves it by 7"), (-12, "Night is on the same day")]
)
def test_a_doubtful_move_is_asked_about(desk, club, played, route, label, days, doubt):
    build.tournament(club, starts_at=from_now(days=-12))
    before, wanted = start_of(played), typed(played, from_now(days=days))
    question = press(desk.get(url(route, played)), label, starts_at=wanted)
    assert doubt in shown(question)
    assert f'name="confirm" value="{wanted}"' in question.text
    press(question, label, confirm=wanted, starts_at=typed(played, from_now(days=-900)))
    assert start_of(played) == before

    press(question, label, confirm=wanted)
    assert start_of(played) == wanted


def test_a_coming_night_is_asked_about_the_past_and_not_about_next_week(desk, club):
    night = coming(club)
    page, next_week = desk.get(url("night-move", night)), typed(night, from_now(days=14))
    assert "is in the past" in shown(press(page, "Move", starts_at=typed(night, from_now(days=-7))))
    press(page, "Move", starts_at=next_week)
    assert start_of(night) == next_week


def test_the_api_and_the_admin_ask_too(organiser, played):
    api, change = Api(organiser), {"starts_at": typed(played, from_now(days=-730))}
    assert api.refused(409, "PATCH", path_of(played), change)["code"] == "confirm_move"
    api.ok("PATCH", path_of(played), change | {"confirm": True})
    assert start_of(played) == change["starts_at"]

    admin = signed_in(build.user(is_superuser=True))
    page = admin.get(reverse("admin:tournaments_tournament_change", args=[played.pk]))
    [form] = [form["fields"] for form in forms_of(page) if "starts_at_0" in form["fields"]]
    day = (played.starts_at - timedelta(days=400)).date()
    form["starts_at_0"] = str(day)
    assert "Confirm the move." in shown(admin.post(page.request["PATH_INFO"], form))
    admin.post(page.request["PATH_INFO"], form | {"confirm": "on"})
    played.refresh_from_db()
    assert played.starts_at.date() == day


def test_publishing_before_the_day_is_asked_about(desk, club):
    for days, asks in ((7, True), (0, False)):
        build.draft(night := coming(club, present=4, starts_at=from_now(days=days)))
        assert ("Publishing begins play today" in shown(desk.get(url("desk", night)))) == asks
