"""Everything that anyone is sent during a game is searched for cards that they may not see."""

import gzip
import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from games.engine.card_text import SYMBOLS, rank_text
from games.engine.card_words import card_name
from games.engine.cards import PACK
from games.models import Game, OnlineGame
from games.online.queries.state import table_of
from games.profiles.queries import hand_costs
from games.templatetags.online import drawn
from salad_league.accounts.services import create_token
from salad_league.clubs.services.players import link_account
from salad_league.core.web.admin import admin_url
from tests.crosscutting.access.test_every_route import walk
from tests.games.online import tables
from tests.games.online.tables import BOT, by_link, let_bots_move, play_one, state, url
from tests.support import build
from tests.support.api import Api

CODES = re.compile(r"(?<![\w%+/-])(?:[2-9TJQKA][CDHS])+(?![\w+/=-])")  # alone, or run together
DRAWN = re.compile(r'>(10|[2-9JQKA])</text><use href="#suit-(\w)"')
WRITTEN = [
    (card, card_name(card).removeprefix("the "), rank_text(card[0]) + SYMBOLS[card[1]])
    for card in PACK
]
ELSEWHERE = ("games", "my-games", "club", "account-data", "online-new", "api-games", "api-audit")
ADMIN = [model for model in apps.get_models() if admin.site.is_registered(model)]


def cards_in(text):
    """However a card is written: as a code, in words, with its symbol, or drawn."""
    text = text.replace('\\"', '"')
    found = {run[at : at + 2] for run in CODES.findall(text) for at in range(0, len(run), 2)}
    found |= {rank.replace("10", "T") + suit.upper() for rank, suit in DRAWN.findall(text)}
    lower = text.lower()
    return found | {card for card, name, symbol in WRITTEN if name in lower or symbol in text}


def with_account(user):
    browser = tables.signed_in(user)
    browser.token = create_token(user, "Test")[1]
    return browser


def sent_to(browser, game):
    """Each answer about the game: from every route that names it, and the lists that hold it."""
    known = {"slug": game.club.slug, "game": game.public_id, "code": game.code}
    token = {"Authorization": f"Bearer {browser.token}"} if hasattr(browser, "token") else {}
    for name, needed in walk():
        is_about_it = name in ELSEWHERE or {"game", "code"} & set(needed)
        if is_about_it and set(needed) <= set(known):
            path = reverse(name, kwargs={each: known[each] for each in needed})
            query = {"after": -1} if name == "online-frames" else {}
            answer = browser.get(path, query, headers=token if name.startswith("api-") else {})
            assert answer.status_code < 500, name
            yield name, answer.text


def admin_pages(browser, game):
    for model in ADMIN:
        if model._meta.app_label == "games" or model.__name__ == "AuditEntry":
            yield model.__name__, browser.get(admin_url(model, "changelist")).text
    for model in (Game, OnlineGame):
        yield model.__name__, browser.get(admin_url(model, "change", game.pk)).text


def named_by_the_rules(club, size, operator):
    """What each page says of a paper game too, which has no deal: "take out the 2♣"."""
    twin = build.game(club, build.players(club, size), rules=tables.TWO_HANDS)
    pages = dict(sent_to(operator, twin))
    return {name: cards_in(pages[name]) for name in ("game-sheet", "game-points", "paper-sheet")}


def archive(browser, club):
    """Less its rulesets, which name the cards that count."""
    packed = browser.get(reverse("archive-download", args=[club.slug])).getvalue()
    lines = gzip.decompress(packed).decode().splitlines()
    yield "archive", "\n".join(line for line in lines if '"categories"' not in line)


def leaks(answers, allowed, rules=None):
    found = {name: cards_in(text) - allowed for name, text in answers}
    beyond = {name: cards - (rules or {}).get(name, set()) for name, cards in found.items()}
    return {name: cards for name, cards in beyond.items() if cards}


@pytest.fixture
def operator(db):
    return with_account(build.user(is_superuser=True))


def test_the_search_finds_a_card_however_it_is_written():
    text = f'["2C"] 9DKH the Queen of hearts 10♠ {drawn("TD").replace(card_name("TD"), "")} x5Sy'
    assert cards_in(text) == {"2C", "9D", "KH", "QH", "TS", "TD"}


# The moves made: none, some of the first hand, and all of it.
@pytest.mark.parametrize(
    "moves", [pytest.param(0, marks=pytest.mark.slow), 22, pytest.param(52, marks=pytest.mark.slow)]
)
def test_nobody_is_sent_a_card_that_they_may_not_see(club, organiser, operator, moves):
    rules = named_by_the_rules(club, 4, operator)
    linked, member = build.players(club, 2)
    link_account(member, build.user())
    seats = {0: by_link(linked), 2: with_account(member.user)}
    game = tables.start(club, [linked, BOT, member, BOT], clock=60)
    others = [Client(), with_account(organiser), operator, by_link(linked), by_link(member)]

    def search():
        hands = state(game).hands
        # Just after a deal, a page that is behind is still shown the end of the hand before.
        ending = hands[-2].plays[-16:] if len(hands) > 1 and len(hands[-1].plays) < 12 else ()
        public = {*hands[-1].plays, *ending}
        for seat, browser in seats.items():
            answers, own = dict(sent_to(browser, game)), set(hands[-1].held[seat])
            assert leaks(answers.items(), public | own) == {}
            assert own <= cards_in(answers["online"])
            # An account is one person everywhere; a link's seat stays with its first browser.
            assert (
                (own <= cards_in(answers["api-view"]))
                if seat
                else "seat_taken" in answers["api-view"]
            )
        for browser in others:
            assert leaks(sent_to(browser, game), public, rules) == {}
        assert leaks([*admin_pages(operator, game), *archive(operator, club)], set()) == {}

    while table_of(game).moves < moves:
        now = state(game)
        if browser := seats.get(now.turn):
            hidden = now.hands[-1].held[1 if now.hands[-1].held[1] else 3]
            asked = {"headers": {"Accept": "application/json"}}
            for name in ("online-hint", "online-back"):
                answer = browser.post(url(name, game), **asked).text
                assert not cards_in(answer) & set(hidden)
            play_one(game)
        let_bots_move()
    search()


@pytest.mark.slow
def test_a_finished_duplicate_table_shows_nothing_to_those_still_playing(club, organiser, operator):
    rules = named_by_the_rules(club, 3, operator)
    early, late = build.players(club, 2)
    still_playing = by_link(late)
    finished, playing = tables.duplicates(club, [early, BOT, BOT], [BOT, late, BOT])
    tables.play_out(finished)
    for browser in (still_playing, Client(), with_account(organiser), operator):
        assert leaks(sent_to(browser, finished), set(), rules) == {}
    assert leaks([*admin_pages(operator, finished), *archive(operator, club)], set()) == {}
    tables.play_out(playing)
    assert len(leaks(archive(operator, club), set())["archive"]) == 51


@pytest.mark.parametrize("lookup", ["plays__startswith", "deal_set__deals__icontains"])
def test_the_admin_cannot_be_narrowed_by_a_card(operator, lookup):
    assert operator.get(admin_url(OnlineGame, "changelist"), {lookup: "KS"}).status_code == 400
    game_list = admin_url(Game, "changelist")
    assert operator.get(game_list, {f"online__{lookup}": "KS"}).status_code == 400


def test_a_duplicate_tables_hands_are_its_own_until_all_have_played(club, organiser, operator):
    early, late = build.players(club, 2)
    seated, still_playing = by_link(early), by_link(late)
    finished, playing = tables.duplicates(club, [early, BOT, BOT], [BOT, late, BOT])
    tables.play_out(finished)
    telling = re.compile(
        r'"counts": ?\{|Points, hand by hand|Hands? [\d, ]+ recorded|writing&quot;'
    )

    def told(answers):
        return {name for name, text in answers if telling.search(text)}

    program = Api.as_player(early)
    program.token = seated.token
    program.post(f"games/{finished.public_id}/seat/")
    assert told(sent_to(seated, finished)) & {"game", "api-game", "api-events"} == {
        "api-game",
        "api-events",
    }
    seated.post(url("online-move-here", finished))
    assert told(sent_to(seated, finished)) & {"game", "api-game", "api-events"} == {"game"}
    desk, grid = with_account(organiser), reverse("game-sheet", args=["hall", finished.public_id])
    for browser in (still_playing, Client(), desk, by_link(early)):
        assert told(sent_to(browser, finished)) == set()
    assert told([*admin_pages(operator, finished), *archive(operator, club)]) == set()
    assert desk.get(grid).url == finished.get_absolute_url()
    shown = Api().get(f"games/{finished.public_id}/")
    assert (shown["running_totals"], sum(shown["totals"]) > 0) == ([0, 0, 0], True)
    assert hand_costs(early) == []

    tables.play_out(playing)
    assert {"game", "api-game", "api-events"} <= told(sent_to(Client(), finished))
    assert {"Game", "archive"} <= told([*admin_pages(operator, finished), *archive(operator, club)])
    assert (desk.get(grid).status_code, len(hand_costs(early))) == (200, 2)
