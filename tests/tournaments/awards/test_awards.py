from types import SimpleNamespace

import pytest
from django.urls import reverse

from games.other_games.services import create_other_game
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.api import Api
from tests.support.leagues import group, league_season, play
from tests.support.mail_rows import from_now
from tournaments.awards import services
from tournaments.groups.services import add_players
from tournaments.models import Award
from tournaments.players.services.merging import merge_players
from tournaments.seasons.services.nights import join_season
from tournaments.seasons.services.seasons import close_season, create_season

NIGHTS = [
    {"Ann": 10, "Bo": 20, "Cy": 30, "Di": 40},
    {"Ann": 0, "Bo": 60, "Cy": 80, "Di": 100},
    {"Ann": 20, "Bo": 40, "Cy": 30, "Di": 10},
    {"Ann": 20, "Ed": 40, "Cy": 30, "Di": 10},
]


@pytest.fixture(params=[1, -1], ids=["low wins", "high wins"])
def year(request, club, owner):
    sign, people = request.param, {n: add_player(club, n, by=None) for n in [*NIGHTS[0], "Ed"]}
    rules = (
        build.CLASSIC
        if sign > 0
        else create_other_game(club, name="Whist", high_wins=True, by=None)
    )
    season = create_season(club, "Winter", rules, by=None)
    seniors = group(club, "Seniors", [people["Bo"], people["Cy"]])
    for week, totals in enumerate(NIGHTS):
        night = build.tournament(club, rules=rules, starts_at=from_now(weeks=week - 9))
        table = {people[name]: sign * total for name, total in totals.items()}
        play(join_season(night, season, by=None), table, finish=True)
    api, path = Api(owner), f"seasons/{season.public_id}/"
    assert api.rows(f"{path}awards/") == []
    close_season(season, by=None)
    return SimpleNamespace(**locals())


def awards(year):
    rows = year.api.rows(f"{year.path}awards/")
    return {row["title"]: [each["name"] for each in row["players"]] for row in rows}


def test_closing_gives_the_awards_and_later_groups_change_none(year, club):
    add_players(year.seniors, [year.people["Ann"]], by=None)
    group(club, "Juniors", [year.people["Di"]])
    assert awards(year) == {
        "Champion": ["Ann"],
        "Best of Seniors": ["Bo"],
        "Most improved": ["Di"],
        "Best game": ["Ann"],
        "Best attendance": ["Ann", "Cy", "Di"],
    }
    ann = year.api.rows(f"{year.path}years/")[0]
    figures = [ann[key] for key in ("rank", "nights", "nights_won", "games", "games_won")]
    [best] = ann["best_games"]
    assert (figures, best["total"], best["against_par"]) == ([1, 4, 2, 4, 2], 0, -60 * year.sign)


def test_an_added_award_is_printed_follows_a_merge_and_can_be_removed(year, club, desk):
    named, twin = [club.slug, year.season.public_id], add_player(club, "Edward", by=None)
    for _twice in range(2):
        desk.post(reverse("award-new", args=named), {"title": "<b>Sport", "player": twin.public_id})
    merge_players(year.people["Ed"], twin, by=None)
    assert awards(year)["<b>Sport"] == ["Ed"]
    printed = reverse("season-certificates", args=named)
    assert desk.get(printed).text.count("paper certificate") == 8
    assert desk.get(printed, {"award": 5}).text.count("<h2>&lt;b&gt;Sport</h2>") == 1
    assert desk.get(reverse("season-years", args=named)).text.count("paper year") == 5

    added = year.api.rows(f"{year.path}awards/")[-1]["id"]
    year.api.ok("DELETE", f"{year.path}awards/{added}/")
    assert "<b>Sport" not in awards(year)


def test_a_player_finds_their_year_with_their_place_in_their_own_division(club, owner, client):
    people = [add_player(club, f"Player {letter}", by=None) for letter in "ABCDEFGH"]
    season = league_season(club, people).season
    years = Api(owner).rows(f"seasons/{season.public_id}/years/")
    best = min(years[4:], key=lambda year: year["rank"])
    assert (best["rank"], best["position"], best["division"]) == (5, 1, season.divisions[1])

    link = issue_link(club.players.get(public_id=best["player"]), by=None)
    page = reverse("season-year", args=[club.slug, season.public_id, best["player"]])
    assert page in client.get(reverse("player-link", args=[link.token])).text
    assert "(Division 2)</dt><dd>1 of 4<" in client.get(page).text


def test_an_award_is_added_only_to_a_closed_season_and_for_its_own_club(
    club, api, office, monkeypatch
):
    four, [foreign] = build.players(club, 4), build.players(build.club("rival"), 1)
    season = create_season(club, "Winter", build.CLASSIC, by=None)
    night = join_season(build.tournament(club), season, by=None)
    play(night, dict(zip(four, build.totals(), strict=True)), finish=True)
    path = f"seasons/{season.public_id}/awards/"
    award = {"title": "Best hat", "player": four[0].public_id}
    assert api.refused(409, "POST", path, award)["code"] == "season_open"
    close_season(season, by=None)
    assert api.post(path, award)["title"] == "Best hat"
    monkeypatch.setattr(services, "MAX_AWARDS", 1)
    assert api.refused(409, "POST", path, award | {"title": "Soup"})["code"] == "too_many_awards"
    refused = office.add(Award, season=season.pk, title="Soup", player=foreign.pk)
    assert "from another club" in refused.text
    office.remove(season.awards.get())
    assert not season.awards.exists()
