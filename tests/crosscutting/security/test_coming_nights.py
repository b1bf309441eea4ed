"""Until play begins, nobody outside the club learns who will be away from home."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from salad_league.clubs.models import Role
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.browsing import press, shown, signed_in, url
from tests.support.mail_rows import coming, enter, from_now
from tests.tournaments.seasons import build as seasons
from tournaments.rounds.services import advance, rounds
from tournaments.seasons.services import final, nights
from tournaments.standings import services as penalties

NAME = "Olive Romaine"


@pytest.fixture
def night(club):
    made = coming(club, present=3, capacity=4)
    entry = enter(made, add_player(club, NAME, by=None), here=True)
    enter(made, add_player(club, "Basil Romaine", by=None))
    penalties.add_penalty(entry, 10, "Late", by=None)
    advance.request_plan(made, by=None)
    build.draft(made)
    return made


def routes(patterns=None, prefix="/"):
    for each in patterns or get_resolver().url_patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def addresses(night):
    """Every page and API route of the club that this night's ids can fill."""
    entry = night.entries.get(player__name=NAME)
    known = {"slug": "hall", "tournament": night.public_id, "entry": entry.public_id}
    known |= {"number": "1", "round": "1", "format": "csv"}
    for route in routes():
        names = re.findall(r"<\w+:(\w+)>", route)
        if "slug" in names and set(names) <= set(known):
            yield re.sub(r"<\w+:(\w+)>", lambda found: known[found[1]], route)


@pytest.mark.parametrize("cancelled", [False, True])
@pytest.mark.parametrize("has_account", [False, True])
def test_no_page_or_route_names_an_entrant_to_a_stranger(club, night, cancelled, has_account):
    if cancelled:
        nights.cancel_night(night, by=None)
    user = build.user() if has_account else None
    stranger = signed_in(user) if user else Client()
    headers = {"Authorization": f"Bearer {Api(user).token}"} if user else {}
    secrets = ["Romaine", club.players.get(name=NAME).public_id]
    member, everywhere = signed_in(build.member(club, Role.MEMBER)), list(addresses(night))
    assert NAME in member.get(url("tournament", night)).text  # and it is now in every cache

    answers = {each: stranger.get(each, headers=headers).getvalue().decode() for each in everywhere}
    news = stranger.get(url("tournament", night), {"seen": "0"}, headers={"HX-Request": "true"})
    answers["news"] = news.text
    assert len(answers) > 100
    assert [each for each, text in answers.items() if any(s in text for s in secrets)] == []


def test_a_stranger_gets_the_counts(client, night):
    page = shown(client.get(url("tournament", night)))
    assert "4 players" in page
    assert "1 is on the waiting list" in page
    told = Api().get(path_of(night))
    assert (told["taken"], told["waiting"]) == (4, 1)


def test_a_players_coming_nights_cannot_be_searched_for(club, organiser, night):
    search = f"tournaments/?player={club.players.get(name=NAME).public_id}"
    assert (len(Api().rows(search)), len(Api(organiser).rows(search))) == (0, 1)


def test_a_guest_can_still_follow_their_status_by_its_id(night):
    guest = Api().post(path_of(night) + "guests/", {"name": "Kale"})
    entry = Api().get(f"{path_of(night)}entries/{guest['id']}/")
    assert (entry["status"], entry["name"], entry["player"]) == ("waiting", None, None)


def test_entrants_and_link_holders_see_the_names(club, night):
    guest, entrant, holder = Client(), signed_in(build.user()), Client()
    press(guest.get(url("tournament", night)), "Join the waiting list", name="Kale")
    press(entrant.get(url("tournament", night)), "Join the waiting list")
    [player] = build.players(club, 1)
    holder.get(issue_link(player, by=None).url)
    for visitor in (guest, entrant, holder):
        page = visitor.get(url("tournament", night))
        assert NAME in page.text
        assert "data-public" not in page.text  # or its news would be a stranger's
    assert len(Api.as_player(player).rows(path_of(night) + "entries/")) == 7


def test_the_names_show_while_a_round_is_published(client, night):
    round_ = rounds.publish_round(night.rounds.get(), by=None)
    assert NAME in client.get(url("tournament", night)).text
    assert len(Api().rows(path_of(night) + "entries/")) == 5
    rounds.take_back_round(round_, by=None)
    assert NAME not in client.get(url("tournament", night)).text
    assert (
        Api(build.user()).refused(403, "GET", path_of(night) + "entries/")["code"]
        == "names_private"
    )


def test_registering_a_name_is_not_told_that_it_is_on_the_list(client, club, night):
    olive = club.players.get(name=NAME)
    question = press(client.get(url("tournament", night)), "Join the waiting list", name=NAME)
    answer = press(question, "Register", who=olive.public_id)
    refusal = Api().refused(
        409, "POST", path_of(night) + "guests/", {"name": NAME, "player": olive.public_id}
    )
    for text in (shown(question), shown(answer), str(refusal)):
        assert not re.search("already|Checked in|No games yet", text)
    assert "ask the desk" in shown(answer)


def test_a_coming_final_names_no_finalist_and_nobody_who_is_away(client, desk, club):
    season, [night] = seasons.season(club, nights=1)
    seasons.play(night, players := build.players(club, 4))
    final.create_final(season, 3, from_now(days=7), by=None)
    final.mark_away(season, players[0], away=True, by=None)
    assert str(players[0]) in desk.get(url("season-final", season)).text
    assert "Player 0" not in client.get(url("season-final", season)).text
    assert Api().get(f"seasons/{season.public_id}/final/")["seeds"] == []
