"""What moves each topic's version, and who is given its address."""

import re

from django.test import Client
from django.urls import reverse

from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.services.links import issue_link
from salad_league.core.live.topics import Topic, read_versions, topic_of
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments.common.queries.rounds import tables_of
from tournaments.rounds.services.clock import start_clock

NEWS = {"HX-Request": "true"}


def moved(topics, change):
    before = read_versions(topics)
    change()
    return {topic for topic, version in read_versions(topics).items() if version != before[topic]}


def poller(page, name):
    return re.search(f'data-{name}="([^"]+)"', page.text)[1]


def test_a_score_moves_its_game_its_tournament_and_its_players(club):
    night, other = build.tournament(club, 8), build.tournament(club, 4)
    round_ = build.published(night)
    games = [table.game for table in tables_of(round_)]
    players = [{Topic("player", s.player.public_id) for s in game.seats.all()} for game in games]
    tournament, game = Topic("tournament", night.public_id), Topic("game", games[0].public_id)
    bystanders = {Topic("tournament", other.public_id), Topic("game", games[1].public_id)}
    topics = {tournament, game} | players[0] | players[1] | bystanders

    scored = moved(topics, lambda: record_totals(games[0], build.totals(), Edit(by=None)))
    assert scored == {tournament, game} | players[0]
    assert moved(topics, sweep_once) == players[0]  # their ratings
    timed = moved(topics, lambda: start_clock(round_, by=None))
    assert timed == {tournament} | players[0] | players[1]


def test_versions_take_a_fixed_number_of_queries(club, django_assert_num_queries):
    night = build.tournament(club, 12)
    build.published(night)
    topics = [Topic("player", player.public_id) for player in club.players.all()]
    topics += [Topic("game", game.public_id) for game in club.games.all()]
    topics += [Topic("tournament", night.public_id), gone := Topic("tournament", "deleted")]
    with django_assert_num_queries(5):
        versions = read_versions(topics)
    assert [topic for topic in topics if versions[topic] is None] == [gone]


def test_a_page_names_its_topic_and_gets_no_news_until_there_is_some(club):
    night, phone = build.tournament(club, 4), Client()
    player = club.players.first()
    own = phone.get(reverse("player-link", args=[issue_link(player, by=None).token]))
    assert topic_of(poller(own, "stream").removeprefix("/live/")) == ("player", player.public_id)
    asking = (poller(own, "page"), {"seen": poller(own, "seen")})
    assert phone.get(*asking, headers=NEWS).status_code == 204
    build.published(night)
    assert phone.get(*asking, headers=NEWS).status_code == 200


def test_asking_for_news_leaves_a_message_for_the_page_it_is_meant_for(club, desk):
    night = build.tournament(club, 4)
    build.published(night)
    named = [club.slug, night.public_id]
    desk.post(reverse("round-clock", args=[*named, 1]), {"press": "pause"})
    assert desk.get(reverse("round", args=[*named, 1]), {"seen": "0"}, headers=NEWS).text
    assert "The clock is not running." in desk.get(reverse("desk", args=named)).text
