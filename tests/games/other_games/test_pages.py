import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from games.engine.presets import make_rules
from games.ratings.services import catch_up
from games.scoring.services.log import Edit
from salad_league.clubs.services.clubs import update_club
from tests.support import build
from tests.support.browsing import forms_of, press, shown, url
from tournaments.rounds.services.as_played import swap_players
from tournaments.standings.services import add_penalty

SALAD = re.compile(
    r"\bhands\b|\bhand \d|deck|dampen|sweep|revoke|deals|play online|lowe(st|r)", re.I
)


def words(page):
    assert page.status_code == 200
    return " ".join(strip_tags(page.text).split())


def typed(*totals):
    return {f"total{seat}": total for seat, total in enumerate(totals)}


@pytest.fixture
def mahjong(club):
    return build.other_game(club, "Mahjong", total=0)


def test_a_club_with_no_other_game_is_not_asked_for_one(desk):
    for name in ("tournament-new", "season-new", "game-new", "spreadsheets"):
        page = desk.get(reverse(name, args=["hall"]))
        assert not any("game" in form["fields"] for form in forms_of(page))


def test_a_game_is_added_from_a_suggestion_and_given_a_night(desk, club):
    page = press(desk.get("/clubs/hall/other-games/?like=Mahjong"), "Add the game")
    mahjong = club.other_games.get(name="Mahjong", high_wins=True, total=0)
    assert "already has a game" in shown(
        press(page, "Add the game", name="mahjong", high_wins=True)
    )
    new = desk.get(reverse("tournament-new", args=["hall"]), {"game": mahjong.public_id})
    press(new, "Create", name="Tiles")
    night = club.tournaments.get(other_game=mahjong, ruleset=None)
    press(desk.get(url("tournament-settings", night)), "Save", game="")
    assert club.tournaments.get().rules == build.CLASSIC


def test_a_game_is_renamed_but_not_as_another(desk, club, mahjong):
    build.other_game(club, "Euchre")
    refused = press(desk.get(url("other-game", mahjong)), "Save", name="Euchre")
    assert "already has a game" in shown(refused)
    assert "Mahjong" in words(refused)
    assert "The settings are saved" in shown(press(refused, "Save", name="Riichi"))
    assert club.other_games.get(pk=mahjong.pk).name == "Riichi"


def test_a_table_objects_to_its_totals_and_an_open_page_learns_of_it(club, mahjong, client):
    game = build.game(club, result=[9, -3, -3, -3], rules=mahjong)
    assert client.get(game.table_path, {"seen": game.version}).status_code == 204
    sent = press(client.get(game.table_path), "Send to the desk", note="East had 8")
    assert "The desk has your message" in shown(sent)
    assert game.disputes.get().note == "East had 8"
    assert client.get(game.table_path, {"seen": game.version}).status_code == 200


def test_a_nights_pages_say_nothing_of_salad(desk, club, mahjong):
    night = build.tournament(club, 8, mahjong, missed_round_charge=5)
    build.draft(night)
    said = {"draft": words(desk.get(url("desk", night)))}
    press(desk.get(url("desk", night)), "Publish round 1")
    first, second = (table.game for table in night.rounds.get().tables.all())
    form = desk.get(url("game-totals", first))
    refused = press(form, "Save", **typed("30", "−10", "-10", "-5"))
    assert "5 too many" in shown(refused)
    assert forms_of(refused)[0]["fields"]["total1"] == "−10"
    press(refused, "Save", total3="-10")
    add_penalty(night.entries.first(), 4, "Late", by=None)
    catch_up(club)
    of_night = """desk tournament standings tournament-settings penalties paper paper-standings
    projector night-summary"""
    addresses = [
        *(url(name, night) for name in of_night.split()),
        *(
            url(name, night, 1)
            for name in ("round", "round-tables", "paper-sheets", "paper-seating")
        ),
        *(url(name, game) for name in ("game", "game-totals") for game in (first, second)),
        second.table_path,
    ]
    said |= {address: words(desk.get(address)) for address in addresses}
    assert {page: SALAD.findall(text) for page, text in said.items() if SALAD.search(text)} == {}
    assert ": −4" in said[url("standings", night)]
    winner = first.seats.first().player
    assert f"{winner} 30" in said[url("desk", night)]


def test_a_table_sends_totals_and_another_phone_confirms(club, mahjong):
    update_club(club, confirmation="tablemate", by=None)
    game, scorer, mate = build.game(club, rules=mahjong), Client(), Client()
    stale = mate.get(game.table_path)
    refused = press(scorer.get(game.table_path), "Send in", **typed(8, -3, -3, -3))
    assert "1 too few" in shown(refused)
    sent = press(refused, "Send in", total0=9)
    assert "Confirm as" not in shown(sent)
    scorer.post(game.table_path, {"seat": 1, "revision": 1})
    assert club.games.get().status == "submitted"
    assert "Confirmed" in shown(press(mate.get(game.table_path), "Confirm as"))
    assert "The desk will see both" in shown(press(stale, "Send in", **typed(0, 0, 1, -1)))
    assert game.results.get().totals == [9, -3, -3, -3]
    assert game.disputes.get().points == [0, 0, 1, -1]


def test_totals_typed_before_the_seats_changed_are_not_taken(club, mahjong, players, client):
    game = build.game(club, players[:4], rules=mahjong)
    page = client.get(game.table_path)
    swap_players(game, players[0], players[1], Edit(None))
    refused = press(page, "Send in", **typed(9, -3, -3, -3))
    assert "The seats have changed" in shown(refused)
    assert not game.results.exists()
    press(refused, "Send in", total0=-3, total1=9)
    assert game.results.get().totals == [-3, 9, -3, -3]


def test_a_players_page_shows_each_of_their_games(desk, club, mahjong, players):
    build.game(club, players[:4], build.totals())
    for _game in range(2):
        build.game(club, players[1:4] + build.players(club, 1), [-10, -10, -10, 30], mahjong)
    catch_up(club)
    assert "Mahjong" not in words(desk.get(url("player", players[0])))
    assert f'?game={mahjong.public_id}">Mahjong' in desk.get(url("player", players[1])).text
    assert "Won 0 of 2" in words(desk.get(url("player", players[1]), {"game": mahjong.public_id}))
    assert "Won 1 of 1" in words(desk.get(url("player", club.players.latest("pk"))))


def test_after_a_night_of_an_other_game_salad_starts_from_its_own_last_rules(desk, club, mahjong):
    build.tournament(club, rules=make_rules("short", "low-cards"))
    build.tournament(club, rules=mahjong)
    for name in ("tournament-new", "season-new"):
        fields = desk.get(reverse(name, args=["hall"])).context["form"].initial
        assert (fields["game"], fields["rules"]) == (mahjong.public_id, "short")
