import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse

from games.models import Game, RatedGame
from games.scoring.services import scores
from games.scoring.services.log import Edit
from salad_league.clubs.mail.services.contacts import change_own_contact
from salad_league.clubs.models import Club
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.home_leagues import home_round
from tests.support.leagues import play
from tests.support.mail_rows import enter, from_now, guest, reachable
from tests.support.nights import game_at
from tests.support.sweeps import sweep_once
from tournaments.home_leagues.services import extend, set_dates
from tournaments.lifecycle.services import finish_tournament, update_tournament
from tournaments.models import GuestContact
from tournaments.notifications.services.guest_contacts import purge_old_contacts
from tournaments.rounds.services.as_played import type_in_round
from tournaments.rounds.services.rounds import close_round, publish_round, take_back_round
from tournaments.seasons.services.nights import join_season
from tournaments.seasons.services.seasons import close_season, create_season

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


@pytest.fixture
def home(club, organiser):
    people = [reachable(club, name, phone=f"613 555 010{n}") for n, name in enumerate(NAMES)]
    round_ = home_round(club, people)
    first, second = game_at(round_, 1), game_at(round_, 2)
    night, desk, today = round_.tournament, Api(organiser), club.today()
    path = f"{path_of(night)}rounds/1/"
    return SimpleNamespace(**locals())


def day(club, offset):
    return club.today() + timedelta(days=offset)


def browser_of(player):
    browser = Client()
    browser.get(reverse("player-link", args=[issue_link(player, by=None).token]))
    return browser


def report(api, game, played_on=None):
    body = {"totals": build.totals()} | ({"played_on": str(played_on)} if played_on else {})
    return api.send("POST", f"games/{game.public_id}/results/", body)


def rated_order():
    sweep_once()
    return [row.game for row in RatedGame.objects.order_by("played_on")]


def test_each_game_is_dated_and_rated_by_the_day_that_its_table_reports(home, club):
    sent = report(Api.as_player(home.people[0]), home.first, day(club, -2))
    assert (sent.status_code, sent.json()["played_on"]) == (201, str(day(club, -2)))
    home.desk.post(f"games/{home.first.public_id}/confirm/")
    report(home.desk, home.second, day(club, -5))
    assert rated_order() == [home.second, home.first]

    earlier = "PUT", f"games/{home.first.public_id}/day/", {"day": str(day(club, -9))}
    Api.as_player(home.people[0]).refused(409, *earlier)
    home.desk.ok(*earlier)
    assert rated_order() == [home.first, home.second]
    update_tournament(home.night, starts_at=from_now(days=-25), by=None)
    days = Game.objects.order_by("table_number").values_list("played_on", flat=True)
    assert list(days) == [day(club, -9), day(club, -5)]


@pytest.mark.parametrize(("agreed", "dated"), [(None, 0), (-3, -3), (4, 0)])
def test_a_result_with_no_day_gets_the_one_agreed_if_that_has_come(home, club, agreed, dated):
    if agreed:
        body = {"day": str(day(club, agreed))}
        Api.as_player(home.people[1]).ok("PUT", f"games/{home.first.public_id}/day/", body)
    game = scores.record_hands(home.first, build.hands(), Edit(None, at_table=True))
    assert game.played_on == day(club, dated)


def test_a_table_cannot_give_a_day_outside_the_round_or_date_a_game_in_the_hall(home, club):
    ann = Api.as_player(home.people[0])
    answers = [report(ann, home.first, day(club, offset)) for offset in (1, -21)]
    answers.append(report(ann, build.game(club, home.people[:4]), day(club, -1)))
    assert [each.json()["error"]["code"] for each in answers] == [
        *("future_date", "too_early", "desk_only")
    ]
    assert not Game.objects.exclude(status="playing").exists()


def test_details_are_shown_by_consent_to_that_table_and_until_its_result(home, club):
    ann, bo, ed = (home.people[n] for n in (0, 1, 4))
    page, route = (
        reverse(name, args=[club.slug, home.first.public_id])
        for name in ("home-table", "api-table-mates")
    )
    assert "613 555" not in browser_of(ann).get(page).text
    browser_of(bo).post(page, {"press": "share"})
    change_own_contact(ed, shared_with_table=True, by=None)

    def seen():
        rows = Api.as_player(ann).rows(route)
        return [(row["phone"], row["email"]) for row in rows if row["phone"] or row["email"]]

    assert seen() == [("613 555 0101", "bo@example.org")]
    assert browser_of(ann).get(page).text.count("613 555") == 1
    assert "613 555" not in Client().get(page).text
    assert browser_of(ed).get(page).status_code == 403
    Api.as_player(ed).refused(403, "GET", route)
    contact = f"players/{ann.public_id}/contact/"
    home.desk.refused(400, "PATCH", contact, {"shared_with_table": True})
    report(home.desk, home.first)
    assert seen() == []


def test_a_table_sends_its_totals_from_paper_and_loses_nothing_to_a_slip(home, club):
    browser, totals = browser_of(home.people[2]), build.totals()
    page = reverse("home-table", args=[club.slug, home.first.public_id])
    typed = {"press": "report", "version": home.first.version, "played_on": day(club, -1)}
    typed |= {f"total{seat}": total for seat, total in enumerate(totals)}
    refused = browser.post(page, typed | {"total0": totals[0] + 10}).text
    assert "should add up to" in refused
    assert f'value="{totals[0] + 10}"' in refused
    browser.post(page, typed)
    home.first.refresh_from_db()
    assert (home.first.status, home.first.played_on) == ("submitted", day(club, -1))


def test_a_late_table_is_listed_and_then_extended_or_voided(home, club, desk):
    def out():
        return [(t["table"], t["late"]) for t in home.desk.rows(f"{home.path}still-out/")]

    home.desk.ok("PATCH", home.path, {"play_by": str(day(club, -1))})
    assert out() == [(1, True), (2, True)]
    named = [club.slug, home.night.public_id, 1]
    desk.post(
        reverse("table-extend", args=[*named, home.first.public_id]), {"play_by": day(club, 9)}
    )
    assert out() == [(2, True), (1, False)]
    assert desk.get(reverse("round-dates", args=named)).text.count(">Late<") == 1

    set_dates(home.round_, play_by=day(club, 2), by=None)
    deadlines = Game.objects.order_by("table_number").values_list("play_by", flat=True)
    assert list(deadlines) == [day(club, 9), day(club, 2)]
    scores.void_game(home.second, Edit(None, "Never met"))
    assert out() == [(1, False)]


def test_only_tables_still_out_are_reminded_and_only_once(smtp, home, club):
    def readers(subject):
        letters = smtp.subjects()
        assert {line for _name, line in letters} <= {f"[Hall] {subject}: Night"}
        return [name for name, _line in letters]

    assert len(readers("Your table")) == 8
    report(home.desk, home.first)
    extend(home.round_, home.second, day(club, 3), by=None)
    assert readers("Your table") == ["ed", "flo", "gus", "hal"]
    Game.objects.update(created_at=from_now(days=-2))
    assert readers("Reminder") + readers("Reminder") == ["ed", "flo", "gus", "hal"]
    for expected in (["ed", "flo", "gus", "hal"], []):
        home.desk.post(f"{home.path}remind/")
        assert readers("Reminder") == expected

    report(home.desk, home.second)
    finish_tournament(close_round(home.round_, by=None).tournament, by=None)
    assert len(readers("Results")) == 8


def test_a_round_taken_back_keeps_its_date_and_recalls_its_letters(smtp, home):
    take_back_round(home.round_, by=None)
    assert smtp.collect() == []
    publish_round(home.round_, by=None)
    assert game_at(home.round_, 1).play_by == home.round_.play_by
    assert len(smtp.collect()) == 8


def test_a_round_with_its_own_start_dates_its_games(club):
    night = build.tournament(club, 4, starts_at=from_now(days=-3))
    first, second = build.closed(night), build.draft(night)
    set_dates(second, starts_at=from_now(days=-2), by=None)
    publish_round(second, by=None)
    update_tournament(night, starts_at=from_now(days=-4), by=None)
    assert [game_at(each, 1).played_on for each in (first, second)] == [
        day(club, -4),
        day(club, -2),
    ]
    body = {"starts_at": from_now(days=-6).isoformat()}
    owner = Api(club.memberships.get().user)
    assert (
        "cannot start" in owner.refused(400, "PATCH", f"{path_of(night)}rounds/2/", body)["message"]
    )


def test_a_round_published_on_its_eve_is_dated_by_its_start_unless_played_early(club, monkeypatch):
    eve, night = club.today(), build.tournament(club, 8, starts_at=from_now(days=-1))
    round_ = set_dates(build.draft(night), starts_at=from_now(days=1), by=None)
    publish_round(round_, by=None)
    early = scores.record_totals(game_at(round_, 1), build.totals(), Edit(None))
    monkeypatch.setattr(Club, "today", lambda _club: round_.local_start.date())
    on_the_day = scores.record_totals(game_at(round_, 2), build.totals(), Edit(None))
    assert [early.played_on, on_the_day.played_on] == [eve, round_.local_start.date()]


def test_a_round_typed_in_as_played_is_not_dated_after_today(club):
    night = build.tournament(club, starts_at=from_now(days=3))
    round_ = type_in_round(night, [build.players(club, 4)], by=None)
    assert game_at(round_, 1).played_on == club.today()


def test_a_correction_keeps_the_day_of_a_game_played_before_the_round_had_a_deadline(club):
    round_ = build.published(build.tournament(club, 4, starts_at=from_now(days=-9)))
    played_on = scores.record_totals(game_at(round_, 1), build.totals(), Edit(None)).played_on
    set_dates(round_, play_by=day(club, 5), by=None)
    game = scores.record_totals(game_at(round_, 1), build.totals()[::-1], Edit(None, "Swapped"))
    assert game.played_on == played_on


def test_an_agreed_day_still_dates_the_game_once_the_deadline_is_lifted(home, club):
    home.desk.ok("PUT", f"games/{home.first.public_id}/day/", {"day": str(day(club, -3))})
    set_dates(home.round_, play_by=None, by=None)
    assert report(home.desk, home.first).json()["played_on"] == str(day(club, -3))


def test_a_guests_details_are_kept_while_the_league_goes_on(club):
    night = build.tournament(club, 4, starts_at=from_now(days=1))
    guest(night, "Basil", phone="613 555 0142")
    round_ = set_dates(build.published(night), play_by=day(club, 5), by=None)
    update_tournament(night, starts_at=from_now(days=-60), by=None)
    for offset, kept in ((5, True), (-40, False)):
        set_dates(round_, play_by=day(club, offset), by=None)
        purge_old_contacts()
        assert GuestContact.objects.exists() == kept


@pytest.mark.parametrize("method", ["place_points", "positions"])
def test_a_void_game_or_a_bye_gives_a_season_its_points_with_no_other_game(club, owner, method):
    people = [add_player(club, name, by=None) for name in [*NAMES, "Ida"]]
    season = create_season(club, "Winter", build.CLASSIC, method=method, by=None)
    round_ = home_round(club, people)
    scores.record_totals(game_at(round_, 1), [220, 350, 410, 140], Edit(None))
    scores.void_game(game_at(round_, 2), Edit(None, "Never met"))
    night = join_season(close_round(round_, by=None).tournament, season, by=None)
    finish_tournament(night, by=None)
    second = join_season(build.tournament(club), season, by=None)
    play(second, dict(zip(people[1:5], [350, 410, 140, 220], strict=True)), finish=True)
    close_season(season, by=None)

    api, path = Api(owner), f"seasons/{season.public_id}/"
    rows = {row["name"]: row for row in api.ok("GET", f"{path}table/")["rows"]}
    found = {name: (rows[name]["rank"], rows[name]["score"]) for name in rows.keys() - NAMES[:4]}
    if method == "positions":
        assert found == {"Ed": (4, 16)}
    else:
        assert found == {"Ed": (2, 14), **dict.fromkeys(["Flo", "Gus", "Hal", "Ida"], (None, 6))}
        assert [night["rank"] for night in rows["Ed"]["nights"]] == [None, 2]
    attended = api.rows(f"{path}awards/")[-1]["players"]
    assert [each["name"] for each in attended] == ["Bo", "Cy", "Di"]


def test_a_players_page_leads_first_to_the_game_that_is_still_to_play(home, club):
    def links(player):
        page = browser_of(player).get(reverse("my-games", args=[club.slug])).text
        return re.findall(r'class="button( primary)?" href="[^"]*/games/(\w+)/table/"', page)

    report(home.desk, home.first)
    later = game_at(home_round(club, home.people), 1)
    assert links(home.people[0])[:2] == [(" primary", later.public_id), ("", home.first.public_id)]


def test_a_letter_tells_of_a_new_date_and_leads_to_a_sheet_that_needs_no_login(smtp, home, club):
    smtp.collect()
    extend(home.round_, home.second, day(club, 30), by=None)
    text = smtp.collect()[0].get_content()
    assert "The date to play by is now" in text
    assert home.second.table_path in text
    assert Client().get(home.second.table_path).status_code == 200


def test_a_day_after_the_deadline_is_saved_with_a_warning(home, club):
    browser = browser_of(home.people[0])
    page = reverse("home-table", args=[club.slug, home.first.public_id])
    for offset, warned in ((11, True), (10, False)):
        shown = browser.post(page, {"press": "day", "played_on": day(club, offset)}, follow=True)
        assert "Your table meets on" in shown.text
        assert ("That is after the date" in shown.text) == warned


def test_everyone_expected_is_checked_in_at_once_and_the_waiting_still_wait(club, desk):
    night = build.tournament(club, capacity=4)
    for name in NAMES[:5]:
        enter(night, add_player(club, name, by=None))
    desk.post(reverse("door", args=[club.slug, night.public_id]), {"expected": ""})
    statuses = night.entries.order_by("position").values_list("status", flat=True)
    assert list(statuses) == [*["checked_in"] * 4, "waiting"]


@pytest.mark.parametrize("meanwhile", ["day", "hand"])
def test_totals_can_be_sent_from_a_page_that_was_open_meanwhile(home, club, meanwhile):
    browser, game = browser_of(home.people[0]), home.first
    page = reverse("home-table", args=[club.slug, game.public_id])
    typed = {"press": "report", "version": game.version, "played_on": day(club, -1)}
    typed |= {f"total{seat}": total for seat, total in enumerate(build.totals())}
    if meanwhile == "day":
        browser_of(home.people[1]).post(page, {"press": "day", "played_on": day(club, -1)})
    else:
        scores.record_hands(game, {1: build.hands()[1]}, Edit(None, at_table=True))
        refused = browser.post(page, typed).text
        assert "Someone has changed this game" in refused
        typed["version"] = re.search(r'name="version" value="(\d+)"', refused)[1]
    browser.post(page, typed)
    game.refresh_from_db()
    assert game.status == "submitted"
