"""What holds for every model in the admin, including any that is registered later."""

import re
from dataclasses import replace
from html import unescape

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import reverse

from games.house_rules.services import create_house_rules
from games.models import Dispute, Game, Ladder, Rating, RatingChange, Ruleset
from games.online.services.start import Bot, start_online_game
from games.rating_systems.elo import Elo
from games.ratings.services import request_preview
from games.scoring.services.disputes import object_to
from games.scoring.services.games import start_pad
from games.scoring.services.log import Edit
from salad_league.accounts import services as users
from salad_league.accounts.models import ApiToken
from salad_league.clubs.jobs import failures
from salad_league.clubs.models import AuditEntry, Club, Invitation, Player, PlayerLink, Role
from salad_league.clubs.services import members
from salad_league.clubs.services.links import issue_link
from salad_league.core.web.admin import admin_url
from tests.games.engine.samples import house_rules
from tests.support import build
from tests.support.leagues import league_season
from tests.support.mail_rows import one_of_each_mail_row
from tests.support.money import charge
from tests.support.questions import ask
from tests.support.room import fill_room
from tests.support.sweeps import sweep_once
from tests.support.week import busy_week
from tests.tournaments.seasons.build import closed_season
from tournaments.awards.services import add_award
from tournaments.models import LedgerRow, Mailing, Round, Tournament
from tournaments.players.services.claims import ask_for_player
from tournaments.players.services.merging import merge_players
from tournaments.rounds.services.rounds import take_back_round
from tournaments.spreadsheets.services.imports import start_import
from tournaments.standings.services import add_penalty

MODELS = [model for model in apps.get_models() if admin.site.is_registered(model)]
HISTORY = [AuditEntry, Dispute, Game, Ladder, LedgerRow, Rating, RatingChange, Ruleset]


def fill(club):
    """At least one more row of every model."""
    user = build.member(club, Role.OWNER)
    users.mark_verified(user)
    users.create_token(user, "Scoreboard")
    members.invite(club, Role.DOOR, player=build.players(club, 1)[0], by=user)
    night = build.tournament(club, present=4)
    game, player = build.closed(night).tables.get().game, night.entries.first().player
    object_to(game, "We had the queens", Edit(None, at_table=True, player=player))
    issue_link(player, by=user)
    ask_for_player(player, user)
    merge_players(*build.players(club, 2), by=user)
    create_house_rules(club, replace(house_rules(), name=f"Rules of {user}"), by=user)
    build.game(club, result=[3, -1, 0, 7], rules=build.other_game(club, f"Whist of {user}"))
    start_pad(build.CLASSIC, ["Ann", "Bo", "Cy"], address="")
    start_online_game(club, build.CLASSIC, [Bot(), player, Bot()], by=user)
    request_preview(club, Elo(), fit=False, by=user)
    one_of_each_mail_row(club, user)
    fill_room(club)
    busy_week(club, build.players(club, 2), build.players(club, 1))
    league_season(club, build.players(club, 8))
    charge(night)
    ask(night)
    start_import(club, "players", b"Olive", by=user)
    add_penalty(night.entries.first(), 10, "Late", by=user)
    take_back_round(build.published(build.tournament(club, present=3)), by=user)
    add_award(closed_season(club), "Best sport", player, by=user)
    club.exports.create(kind="csv", is_ready=True)
    failures.record("a.job", club, ValueError("It broke"))
    sweep_once()
    Mailing.objects.create(club=club, results=night)


def test_the_admin_passes_its_system_checks():
    assert MODELS
    assert admin.site.check(None) == []


def links(page, pattern):
    return {unescape(url) for url in re.findall(f'href="({pattern})"', page.text)}


def orders_and_filters(listing):
    """Each link of a list. Those that differ only in the value that a field must equal are one."""
    queries = sorted(links(listing, r'\?[^"]+'))
    return {re.sub(r"(?<=__exact=)[^&]+", "", query): query for query in queries}.values()


@pytest.mark.slow
@pytest.mark.both_databases
def test_every_page_opens_and_every_list_can_be_sorted_and_filtered(office, operator, monkeypatch):
    monkeypatch.setattr(admin.ModelAdmin, "list_per_page", 10)  # the rows are alike, and slow
    fill(build.demo_club(operator))
    assert "Salad League" in office.get(reverse("admin:index")).text
    for model in MODELS:
        url = admin_url(model, "changelist")
        listing = office.get(url)
        assert listing.context["cl"].result_count, model
        assert office.get(url, {"q": "Olive"}).status_code == 200, model
        for query in orders_and_filters(listing):
            assert office.get(url + query).status_code == 200, url + query
        page = office.get(admin_url(model, "change", model.objects.earliest("pk").pk))
        assert page.status_code == 200, model
        for link in links(page, r'/admin/[^"]+__id__exact=\d+'):
            assert office.get(link).status_code == 200, link


def test_a_clubs_page_leads_to_its_own_players(office, club):
    ours = build.players(club, 1)
    build.players(build.club("annex"), 1)
    page = office.get(admin_url(Club, "change", club.pk))
    (link,) = links(page, admin_url(Player, "changelist") + r'\?[^"]+')
    listing = office.get(link)
    assert list(listing.context["cl"].result_list) == ours
    assert "Annex" not in listing.text

    (add,) = links(listing, admin_url(Player, "add") + r'\?[^"]+')
    assert office.get(add).context["adminform"].form["club"].value() == str(club.pk)


@pytest.mark.parametrize("chosen", ["nonsense", "0", "9" * 30])
def test_an_unknown_scope_is_no_server_error(office, chosen):
    page = office.get(admin_url(Player, "changelist"), {"club__id__exact": chosen}, follow=True)
    assert page.status_code == 200


def test_a_game_is_found_by_a_player_and_links_to_its_correction(office, club):
    game = build.game(club, result=build.totals())
    build.game(club)
    found = office.get(admin_url(Game, "changelist"), {"q": f'"{game.seats.first()}"'})
    assert list(found.context["cl"].result_list) == [game]
    page = office.get(admin_url(Game, "change", game.pk))
    assert f'href="{game.get_absolute_url()}"' in page.text
    assert str(build.totals()) in page.text


def test_history_and_secrets_cannot_be_added_changed_or_deleted(office, club):
    fill(club)
    for model in [*HISTORY, Round, Invitation, ApiToken, PlayerLink]:
        pk = model.objects.earliest("pk").pk
        for view in [("add",), ("change", pk), ("delete", pk)]:
            url = admin_url(model, *view)
            assert office.post(url, {"post": "yes"}).status_code == 403, url


def test_there_is_no_bulk_delete(office, club):
    office.act("delete_selected", build.tournament(club))
    assert Tournament.objects.exists()
    assert "delete_selected" not in office.get(admin_url(Tournament, "changelist")).text


def test_no_digest_is_shown(office, club):
    fill(club)
    for row in [ApiToken.objects.get(), Invitation.objects.get(), PlayerLink.objects.get()]:
        for view in [("changelist",), ("change", row.pk)]:
            assert row.digest not in office.get(admin_url(type(row), *view)).text


def test_a_pads_code_is_not_shown(office):
    pad = start_pad(build.CLASSIC, ["Ann", "Bo", "Cy"], address="")
    for view in [("changelist",), ("change", pad.pk)]:
        page = office.get(admin_url(Game, *view)).text
        assert "Ann" in page
        assert pad.code not in page
        assert pad.table_path not in page


def test_addresses_are_offered_and_groups_are_not():
    assert EmailAddress in MODELS
    assert Group not in MODELS


def test_a_clubs_owner_is_kept_out(client, owner):
    client.force_login(owner)
    for model in MODELS:
        assert client.get(admin_url(model, "changelist"), follow=True).status_code == 403


def test_logging_in_goes_through_the_rate_limited_page(client, operator):
    credentials = {"username": operator.email, "password": build.PASSWORD}
    answer = client.post(reverse("admin:login"), credentials)
    assert answer.url.startswith(reverse("account_login"))
    assert client.get(reverse("admin:index")).status_code == 302
