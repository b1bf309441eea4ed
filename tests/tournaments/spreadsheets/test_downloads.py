import csv
import io

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from salad_league.clubs.mail.services.contacts import keep_contact
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.spreadsheets import imported, preview, previewed
from tests.support.sweeps import sweep_once
from tests.tournaments.seasons.build import closed_season
from tournaments.entries.services import entries
from tournaments.spreadsheets.queries.stored_games import stored_games
from tournaments.standings.queries import standings_of

NAMES = ["=1+1", "'=2", '-李, "Jr"', "@Łucja", "#N/A", "+Zoë", "Twin", "Twin"]
pytestmark = pytest.mark.parametrize("format", ["csv", "xlsx"])


@pytest.fixture
def night(club):
    night = build.tournament(club)
    for name in NAMES:
        entries.admit(night, add_player(club, name, by=None), here=True, by=None)
    build.closed(night)
    return night


def table(response):
    if response["Content-Type"].startswith("text/csv"):
        return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))
    header, *rows = load_workbook(io.BytesIO(response.content)).active.values
    return [dict(zip(header, map(as_shown, row), strict=True)) for row in rows]


def as_shown(cell):
    """A workbook has one kind of number, and Excel shows 1.0 as 1."""
    return f"{cell:g}" if isinstance(cell, float) else str(cell)


def test_results_are_the_same_however_few_are_fetched_at_once(
    club, desk, night, format, monkeypatch
):
    address = reverse("download-club-results", args=[club.slug, format])
    whole = table(desk.get(address))
    monkeypatch.setattr(f"{stored_games.__module__}.CHUNK", 1)
    assert table(desk.get(address)) == whole


def test_results_go_out_and_come_back_the_same(club, desk, night, format):
    build.game(club, list(club.players.all()[:4]), build.totals())
    data = desk.get(reverse("download-club-results", args=[club.slug, format])).content
    at_home = preview(previewed(club, data))
    assert (at_home["known"], at_home["games"], at_home["notes"]) == (3, 0, [])
    imported(other := build.club("annex"), data)
    here, there = (
        [(g.label, g.played_on, g.totals) for g in stored_games(c.games.all())]
        for c in (club, other)
    )
    assert here == there
    assert other.players.count() == len(NAMES)
    assert set(NAMES[:6]) < {player.name for player in other.players.all()}


def test_a_roster_goes_out_and_comes_back_the_same(club, desk, night, format):
    keep_contact(add_player(club, "Ann", nickname="=jr", by=None), phone="+1 555 0101", by=None)
    data = desk.get(reverse("download-players", args=[club.slug, format])).content
    assert preview(previewed(club, data, "players"))["known"] == len(NAMES) + 1
    imported(other := build.club("annex"), data, "players")
    assert other.players.count() == len(NAMES) + 1
    assert set(NAMES[:6]) < {player.name for player in other.players.all()}
    assert other.players.get(nickname="=jr").contact.phone == "+1 555 0101"


def test_french_downloads_come_back(club, desk, format):
    ann = add_player(club, "Ann", nickname="jr", by=None)
    keep_contact(ann, email="ann@example.org", phone="555 0101", by=None)
    build.game(club, [ann, *build.players(club, 3)], build.totals())
    roster, results = (
        desk.get(reverse(name, args=[club.slug, format]), headers={"Accept-Language": "fr"})
        for name in ("download-players", "download-club-results")
    )
    assert "Téléphone" in table(roster)[0]
    assert "Pointage" in table(results)[0]
    assert preview(previewed(club, results.content))["known"] == 1
    imported(other := build.club("annex"), roster.content, "players")
    contact = other.players.get(name="Ann", nickname="jr").contact
    assert (contact.email, contact.phone) == ("ann@example.org", "555 0101")
    job = imported(other, results.content)
    assert (job.games, job.players) == (1, 0)


def test_a_tournaments_sheets_hold_what_its_pages_show_and_no_draft(club, client, night, format):
    def sheet(name):
        return table(
            client.get(reverse(f"download-{name}", args=[club.slug, night.public_id, format]))
        )

    build.draft(night)
    assert [(row["Round"], row["Table"], row["Seat"]) for row in sheet("seating")] == [
        ("1", table, seat) for table in "12" for seat in "1234"
    ]
    totals = [str(row.standing.total) for row in standings_of(night)]
    assert [(row["Total"], row["Round 1"]) for row in sheet("standings")] == [
        (t, t) for t in totals
    ]
    assert sorted(row["Score"] for row in sheet("results")) == sorted(totals)


def test_ratings_and_seasons(club, client, format):
    season = closed_season(club)
    sweep_once()
    rated = table(client.get(reverse("download-ratings", args=[club.slug, format])))
    figures = [float(row["Rating"]) for row in rated]
    assert figures == sorted(figures, reverse=True) != []
    answer = client.get(reverse(f"season-{format}", args=[club.slug, season.public_id]))
    assert answer["Content-Disposition"].endswith(f'.{format}"')
    assert table(answer)[0]["Rank"] == "1"
