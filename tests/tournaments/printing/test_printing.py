import re
from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.engine.presets import make_rules
from games.engine.rules import Category, Hand
from games.house_rules.services import store_rules
from games.models import Game
from games.scoring.services import log, scores
from salad_league.clubs.models import PlayerLink, Role
from salad_league.clubs.services import audit
from salad_league.clubs.services.links import issue_link
from salad_league.core.ids import digest
from salad_league.templatetags.salad import qr_code
from tests.support import build
from tournaments.entries.services import entries
from tournaments.printing.queries import blank_sheet
from tournaments.standings import services as penalties

WARNING = "Phones cannot open these QR codes"


@pytest.fixture
def night(club):
    return build.tournament(club, present=9, table_sizes=[4])


@pytest.fixture
def door(client, club):
    client.force_login(build.member(club, Role.DOOR))
    return client


@pytest.fixture
def cards(club):
    return reverse("paper-cards", args=[club.slug])


def url(name, tournament, *more):
    return reverse(name, args=[tournament.club.slug, tournament.public_id, *more])


def sheet_url(game):
    return reverse("paper-sheet", args=[game.club.slug, game.public_id])


def words(response):
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def ticked(response):
    return set(re.findall(r'value="(\w+)" checked', response.text))


def test_the_index_offers_each_role_only_what_it_may_open(desk, door, night):
    build.closed(night)
    build.draft(night)
    offered = {}
    for role, browser in (("desk", desk), ("door", door)):
        page = browser.get(url("paper", night)).text
        offered[role] = set(re.findall(r'href="([^"]*/paper/[^"]+)"', page))
        assert {browser.get(link).status_code for link in offered[role]} == {200}
    assert offered["desk"] - offered["door"] == {
        url("paper-sheets", night, 1),
        url("paper-seating", night, 2),
        url("paper-plan", night),
        f"/clubs/hall/paper/cards/?tournament={night.public_id}",
    }


def test_the_seating_list_is_by_name_with_table_seat_and_bye(client, night):
    round_ = build.published(night)
    lines = [
        f"{place} {place.table.number} {place.position + 1}" if place.table else f"{place} Bye:"
        for place in round_.places.all()
    ]
    page = words(client.get(url("paper-seating", night, 1))).replace("Bye: sits out", "Bye:")
    assert " ".join(sorted(lines)) in page
    assert page.count("Bye:") == 1


def test_a_draft_is_marked_for_the_organiser_and_has_no_sheets(desk, door, night):
    build.draft(night)
    assert "Draft: these seats" in desk.get(url("paper-seating", night, 1)).text
    assert door.get(url("paper-seating", night, 1)).status_code == 404
    assert desk.get(url("paper-sheets", night, 1)).status_code == 404


def test_each_table_gets_its_own_names_and_code(desk, night, settings):
    settings.SITE_URL = "https://salad.example"
    tables = build.published(night).tables.all()
    response = desk.get(url("paper-sheets", night, 1))
    assert "no-store" in response["Cache-Control"]
    assert WARNING not in response.text
    for table, sheet in zip(tables, response.text.split("<article")[1:], strict=True):
        game = table.game
        names = re.findall(r"Player \d+", sheet[: sheet.index("</thead>")])
        assert names == [str(seat) for seat in game.seats.all()]
        assert game.printed_code in sheet
        assert "https://salad.example" + reverse("table-code") in sheet
        drawn = qr_code("https://salad.example" + game.table_path, "")
        assert re.findall(r' d="[^"]+"', drawn)[-1] in sheet


def test_the_door_never_sees_a_code(door, night):
    game = build.published(night).tables.first().game
    assert door.get(url("paper-sheets", night, 1)).status_code == 403
    assert door.get(sheet_url(game)).status_code == 403
    for page in (url("paper", night), url("paper-door", night), url("paper-seating", night, 1)):
        assert game.code[:5] not in door.get(page).text.lower()


def test_a_casual_games_sheet_warns_of_an_address_that_phones_cannot_reach(desk, club):
    game = build.game(club)
    response = desk.get(sheet_url(game))
    assert game.printed_code in response.text
    assert WARNING in response.text
    assert "no-store" in response["Cache-Control"]


def test_an_imported_game_has_no_sheet(desk, club):
    game = club.games.create(mode=Game.Mode.IMPORTED, played_on=club.today())
    assert desk.get(sheet_url(game)).status_code == 404


@pytest.mark.parametrize("players", [3, 5, 8])
def test_the_sheets_dealers_are_the_engines(players):
    dealers = [hand.dealer.seat - 1 for hand in blank_sheet(build.CLASSIC, players).hands]
    assert dealers == [hand.dealer for hand in build.played(players).hands]


@pytest.mark.parametrize(
    ("query", "phrases"),
    [
        ("", ["Take no cards out", "3. Queens Q 25 each Dealer 3 4 100", "6 560", "wins. 1120"]),
        ("players=5", ["Use 1 pack. Take out: 2♣ 2♦ Deal 10 cards each", "hand 6 530"]),
        ("players=7&deck=low-cards", ["Use 2 packs", "Deal 14 cards each", "hand 6 900"]),
        ("rules=full", ["2 4 6 8 10 Q 5 each, sweep 100", "K♠ 75 points Dealer", "wins. 2520"]),
        ("rules=full&players=8", ["K♠ 75 each, sweep 100"]),
        ("rules=full&dampened=on", ["Full, dampened", "1 each, sweep 20", "wins. 1512"]),
    ],
)
def test_a_blank_sheet_states_the_deck_the_values_and_the_totals(client, db, query, phrases):
    page = words(client.get(f"{reverse('paper-blank')}?{query}"))
    assert [phrase for phrase in phrases if phrase not in page] == []
    assert ("Sweep:" in page) == ("full" in query)


@pytest.mark.parametrize("query", ["players=2", "players=13", "players=x", "rules=x", "deck=%00"])
def test_a_blank_sheet_that_cannot_be_made_says_why(client, db, query):
    page = client.get(f"{reverse('paper-blank')}?{query}").text
    assert "errorlist" in page
    assert "<article" not in page


def test_a_blank_sheet_follows_house_rules(client, db):
    jacks = Category("jacks", "Black jacks", 35, cards=frozenset({"JC", "JS"}))
    hands = (Hand("knaves", "Knaves", (jacks,)),)
    ruleset = store_rules(replace(make_rules(), key="ours", name="Ours", hands=hands))
    response = client.get(reverse("paper-blank"), {"ruleset": ruleset.digest, "players": 6})
    assert "1. Knaves Black jacks J♣ J♠ 35 each Dealer 1 2 70" in words(response)
    assert f'name="ruleset" value="{ruleset.digest}"' in response.text
    assert client.get(reverse("paper-blank"), {"ruleset": "\0"}).status_code == 404


def test_the_door_list_has_entrants_by_name_and_the_waiting_list_in_order(door, club):
    night = build.tournament(club, capacity=2)
    entries.withdraw(entries.admit(night, "Gone", here=False, by=None), by=None)
    for name in ("Radish", "Éndive", "Sorrel", "Cress"):
        entries.admit(night, name, here=name == "Radish", by=None)
    page = words(door.get(url("paper-door", night)))
    assert "Entered: 2 Éndive ✓ Radish Waiting list, in order 1. Sorrel 2. Cress Walk-ins" in page


def test_printed_standings_explain_ties_penalties_and_measures(client, club):
    night = build.tournament(club, present=4)
    for table in build.published(night).tables.all():
        scores.record_totals(table.game, [280] * 4, log.Edit(by=None))
    penalties.add_penalty(night.entries.first(), 50, "Late", by=None)
    answer = client.get(url("paper-standings", night))
    page = words(answer)
    assert answer.text.count('aria-label="Level on every measure') == 3
    assert page.count("* A tie.") == 1
    assert "The order goes by score against par, place points, wins." in page
    assert page.count(" 280 ") >= 2 * 4  # each real score, and each total
    assert "+50, Late" in page
    assert "Lower is better" in page


def test_cards_are_preselected_by_player_or_tournament(desk, club, night, cards):
    (other,) = build.players(club, 1)
    issue_link(other, by=None)
    entrants = {entry.player.public_id for entry in night.entries.all()}
    assert ticked(desk.get(cards, {"tournament": night.public_id})) == entrants
    assert ticked(desk.get(cards, {"player": other.public_id})) == {other.public_id}
    unknown = desk.get(cards, {"tournament": "\0", "player": "nobody"})
    assert ticked(unknown) == set()
    assert re.findall(r"(Player \d+) Has a link", words(unknown)) == [other.name]
    assert PlayerLink.objects.count() == 1


@pytest.mark.parametrize("how_many", [1, 3])
def test_each_card_carries_its_own_players_new_link(desk, club, cards, how_many):
    players = build.players(club, 4)[:how_many]
    response = desk.post(cards, {"player": [player.public_id for player in players] * 2})
    assert "no-store" in response["Cache-Control"]
    assert len(set(re.findall('data-copy="(.+?)"', response.text))) == how_many
    printed = re.findall(r"(Player \d+) Hall .*? http\S+/(\w{40})/", words(response))
    stored = PlayerLink.objects.values_list("player__name", "digest")
    assert {(name, digest(secret)) for name, secret in printed} == set(stored)
    assert len(stored) == how_many


def test_no_card_is_made_unless_all_the_players_are_the_clubs(desk, club, cards):
    ours, theirs = build.players(club, 1)[0], build.players(build.club("other"), 1)[0]
    response = desk.post(cards, {"player": [ours.public_id, theirs.public_id]})
    assert "not in this club" in response.text
    assert ticked(response) == {ours.public_id}
    assert "Tick at least one" in desk.post(cards).text
    assert not PlayerLink.objects.exists()


def test_a_failure_part_way_leaves_no_links(desk, club, cards, monkeypatch):
    def fail_after_the_links(*_arguments):
        assert PlayerLink.objects.exists()
        raise OSError("disk full")

    monkeypatch.setattr(audit, "record_each", fail_after_the_links)
    with pytest.raises(OSError, match="disk full"):
        desk.post(cards, {"player": [player.public_id for player in build.players(club, 2)]})
    assert not PlayerLink.objects.exists()
