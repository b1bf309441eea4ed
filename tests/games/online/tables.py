"""Online games for tests: starting them, sitting at them and playing them out."""

from dataclasses import replace
from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.engine.play import legal_cards
from games.house_rules.services import store_rules
from games.models import OnlineGame
from games.online.queries.state import state_of, table_of
from games.online.services.play import move_due, play_card
from games.online.services.start import Bot, put_online, start_online_game
from games.scoring.services.log import Edit
from salad_league.clubs.services.links import issue_link
from tests.support import build

# Hearts, then queens.
TWO_HANDS = replace(build.CLASSIC, key="house", name="Two hands", hands=build.CLASSIC.hands[1:3])
BOT = Bot("medium")


def start(club, sitters, rules=TWO_HANDS, **options):
    return start_online_game(club, rules, sitters, by=None, **options)


def duplicates(club, *tables):
    ruleset = store_rules(TWO_HANDS)
    games = [
        club.games.create(ruleset=ruleset, played_on=club.today(), rated=False) for _ in tables
    ]
    for game, sitters in zip(games, tables, strict=True):
        for position, who in enumerate(sitters):
            holder = {"bot": who.level, "ranked": False} if who == BOT else {"player": who}
            game.seats.create(position=position, **holder)
    put_online(games, Edit(None), same_deals=True)
    return games


def by_link(player):
    """A browser that has opened a new private link."""
    browser = Client()
    browser.token = issue_link(player, by=None).token
    browser.get(reverse("player-link", args=[browser.token]))
    return browser


def signed_in(user):
    browser = Client()
    browser.force_login(user)
    return browser


def url(name, game, *more):
    return reverse(name, args=[game.public_id, *more])


def seat_at(browser, game):
    return browser.get(game.online_path).context["seat"]


def state(game):
    return state_of(table_of(game))


def let_bots_move():
    while move_due():
        pass


def play_one(game):
    now = state(game)
    play_card(game, now.turn, legal_cards(now, now.turn)[0])


def play_out(game):
    let_bots_move()
    while not state(game).finished:
        play_one(game)
        let_bots_move()
    game.refresh_from_db()
    return game


def run_out_the_clock(game):
    timed = OnlineGame.objects.filter(game=game, due_at__isnull=False)
    assert timed.update(due_at=timezone.now() - timedelta(seconds=1))
    move_due(1)
