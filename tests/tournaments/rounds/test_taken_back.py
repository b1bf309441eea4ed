"""Whoever still has a round open is told that it was taken back."""

from django.urls import reverse

from tests.support import build
from tests.support.api import Api
from tests.support.nights import game_at
from tests.tournaments.rounds.test_online import draft_of
from tournaments.rounds.services import drafts, online, rounds

TOLD = "This round was taken back"


def test_the_rounds_page_says_so_until_it_is_published_again(club, client):
    round_ = build.published(night := build.tournament(club, 4))
    page, never = (reverse("round", args=[club.slug, night.public_id, n]) for n in (1, 2))
    poll = {"data": {"seen": "old"}, "headers": {"HX-Request": "true"}}
    rounds.take_back_round(round_, by=None)
    news = client.get(page, **poll)
    assert (news.status_code, TOLD in news.text) == (200, True)
    drafts.discard_round(round_, by=None)
    assert TOLD in client.get(page).text
    assert client.get(never).status_code == 404
    build.published(night)
    assert TOLD not in client.get(page, **poll).text


def test_its_codes_say_so(club, client):
    round_ = build.published(build.tournament(club, 4))
    game = game_at(round_, 1)
    rounds.take_back_round(round_, by=None)
    assert TOLD in client.get(game.table_path).text
    assert TOLD in client.post(reverse("table-code"), {"code": game.printed_code}).text
    refusal = Api().refused(404, "GET", f"/api/v1/sheets/{game.code}/")
    assert (refusal["code"], TOLD in refusal["message"]) == ("unknown_code", True)


def test_its_online_tables_say_so_and_lead_on(club, client):
    round_ = online.play_online(draft_of(club, 4), by=None)
    game = game_at(round_, 1)
    rounds.take_back_round(round_, by=None)
    page = client.get(game.online_path).text
    assert TOLD in page
    assert round_.tournament.get_absolute_url() in page
