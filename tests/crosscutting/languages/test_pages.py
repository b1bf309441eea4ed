"""Every page renders in French, and only its words change."""

import re

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from tests.crosscutting.access import routes
from tests.crosscutting.access.test_every_route import (
    things,  # noqa: F401
    walk,
)
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments.common.queries.rounds import tables_of
from tournaments.models import Upload
from tournaments.spreadsheets.services.imports import start_import

FRENCH = {"Accept-Language": "fr-CA"}
# What a browser or a script reads as a number.
MACHINE_READ = re.compile(
    r'\s(?:value|min|max|step|colspan|width|height|viewBox|[xy][12]?|c[xy]|r|data-[\w-]+)="([^"]*)"'
)
LOCAL_NUMBER = re.compile(r"[-−]?\d+[,\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]\d+%?")
DRAWN = re.compile(r'\s(?:points|d|transform)="([^"]*)"')


def browsers(user):
    english, french = Client(), Client(headers=FRENCH)
    english.force_login(user)
    french.force_login(user)
    return english, french


@pytest.mark.slow
def test_every_page_renders_in_french(owner, things):  # noqa: F811
    sweep_once()
    english, french = browsers(owner)
    pages = 0
    for name, needed in walk():
        if name in routes.API or "get" not in routes.ROUTES.get(name, {}):
            continue
        url = reverse(name, kwargs={argument: things[argument] for argument in needed})
        before, page = english.get(url), french.get(url)
        assert page.status_code == before.status_code < 500, name
        if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
            assert '<html lang="en">' not in page.text, name
            assert not re.search(r"%\(\w+\)", page.text), name
            assert not any(map(LOCAL_NUMBER.fullmatch, MACHINE_READ.findall(page.text))), name
            if "qr" not in page.text:  # some pages make a new link each time
                assert DRAWN.findall(page.text) == DRAWN.findall(before.text), name
            pages += 1
    assert pages > 70


def test_every_list_in_the_admin_renders_in_french(things):  # noqa: F811
    _english, french = browsers(build.user(is_superuser=True))
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
        assert '<html lang="fr-ca"' in french.get(reverse(name)).text, name


@pytest.fixture
def night(club):
    """Its tables' averages are not whole."""
    played = build.tournament(club, 7, table_sizes=[4, 3])
    for table in tables_of(build.published(played)):
        size = table.game.seats.count()
        totals = [101, *[100] * (size - 1)]
        record_totals(table.game, totals, Edit(None, reason="As written", overrule=True))
    return played


def test_a_page_has_decimal_commas_and_a_file_has_none(club, owner, night):
    english, french = browsers(owner)
    place = [club.slug, night.public_id]
    assert re.search(r"\d,\d\s*<", french.get(reverse("standings", args=place)).text)
    url = reverse("download-standings", args=[*place, "csv"])
    before, after = (
        b.get(url).getvalue().decode("utf-8-sig").splitlines() for b in (english, french)
    )
    assert after[0].startswith("Rang,Joueur,")
    figures = [re.findall(r"-?\d+(?:\.\d+)?", " ".join(rows[1:])) for rows in (before, after)]
    assert figures[0] == figures[1]
    assert any("." in figure for figure in figures[1])


def test_results_downloaded_in_french_can_be_imported(club, owner, night):
    _english, french = browsers(owner)
    file = french.get(reverse("download-club-results", args=[club.slug, "csv"])).getvalue()
    assert "Pointage" in file.decode()
    start_import(build.club("other"), "results", file, by=None)
    sweep_once()
    preview = Upload.objects.get().preview
    assert (preview["games"], preview["problems"], preview["questions"]) == (2, [], [])
