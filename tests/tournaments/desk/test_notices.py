"""What the desk shows beside the next step, and what it leaves out."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.online.services.play import come_back
from games.scoring.services.disputes import object_to
from games.scoring.services.log import Edit
from games.scoring.services.phone import send_totals
from games.scoring.services.scores import record_hands, record_totals
from tests.games.online.tables import play_one, run_out_the_clock, state
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.browsing import shown, url
from tests.support.nights import game_at, tables
from tests.tournaments.rounds.test_online import draft_of
from tournaments.rounds.services import clock, online


def test_an_open_desk_learns_who_is_away_and_who_is_back(club, desk, organiser):
    round_ = online.play_online(draft_of(club, 4), clock=15, by=None)
    game, absent = game_at(round_, 1), tables(round_)[1][2]
    address, notice = url("desk", round_.tournament), f"{absent} is away"
    page = desk.get(address)
    assert notice not in page.text

    def news():
        return desk.get(address, {"seen": page.context["version"]}, headers={"HX-Request": "true"})

    def in_the_api():
        return Api(organiser).get(path_of(round_.tournament) + "rounds/1/")["tables"][0]["away"]

    for _card in range(8):
        (run_out_the_clock if state(game).turn == 2 else play_one)(game)
    assert (notice in news().text, in_the_api()) == (True, [absent.public_id])
    come_back(game, 2)
    assert (news().status_code, notice in news().text, in_the_api()) == (200, False, [])


@pytest.mark.parametrize(
    ("days_ago", "online_tables", "shown"),
    [(0, [], True), (1, [], True), (2, [], False), (0, [1], True), (0, [1, 2], False)],
)
def test_the_round_clock_is_offered_only_for_cards_being_played(
    club, desk, days_ago, online_tables, shown
):
    draft = draft_of(club, 8, starts_at=timezone.now() - timedelta(days=days_ago))
    round_ = build.rounds.publish_round(draft, by=None)
    if online_tables:
        online.play_online(round_, tables=online_tables, by=None)
    pages = [url("desk", round_.tournament), url("round", round_.tournament, 1)]
    assert ["data-clock" in desk.get(page).text for page in pages] == [shown, shown]
    clock.start_clock(round_, by=None)
    assert all("data-clock" in desk.get(page).text for page in pages)


def test_a_hand_sends_an_open_desk_only_the_hand_and_a_result_sends_it_all(club, desk):
    round_ = build.published(build.tournament(club, present=8))
    game, address = game_at(round_, 1), url("desk", round_.tournament)

    def news_since(page):
        return desk.get(address, {"seen": page.context["version"]}, headers={"HX-Request": "true"})

    page = desk.get(address)
    record_hands(game, {1: build.hands()[1]}, Edit(None, at_table=True))
    hand = news_since(page)
    at_hand = f'id="at-hand-{game.public_id}" class="at-hand">'
    assert (f"{at_hand}</p>" in page.text, f"{at_hand}At hand 2 of 6" in hand.text) == (True, True)
    assert 'id="step"' not in hand.text
    assert news_since(hand).status_code == 204

    record_totals(game, build.totals(), Edit(None))
    assert "1 table is still out" in news_since(hand).text


def test_a_result_that_waits_comes_first_and_has_the_main_button(club, desk):
    round_ = build.published(build.tournament(club, present=12))

    def main_buttons_and_tables():
        page = desk.get(url("desk", round_.tournament))
        found = re.findall(r'class="[^"]*primary"[^>]*>(.+?)</(?:a|button)>', page.text)
        labels = [re.sub("<.+?>", "", label) for label in found]
        return labels, [table.number for table, _scores in page.context["out"]]

    assert main_buttons_and_tables() == (["Type in table 1"], [1, 2, 3])
    for number in (3, 2):
        send_totals(game_at(round_, number), build.totals(), Edit(None))
    assert main_buttons_and_tables() == (["Confirm Table 2"], [2, 3, 1])
    page = desk.get(url("desk", round_.tournament))
    assert "2 results to confirm</h2> <p>1 table is still out" in shown(page)
    object_to(game_at(round_, 2), "We had the queens", Edit(None))
    assert main_buttons_and_tables() == (["Confirm Table 3"], [3, 1, 2])
