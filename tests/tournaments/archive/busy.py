"""A small made-up club with one of everything, built through the services."""

from dataclasses import replace
from datetime import date

from django.test import override_settings
from django.utils import timezone

from games.engine.play import legal_cards
from games.house_rules.services import create_house_rules
from games.online.queries.state import state_of, table_of
from games.online.services import play, start
from games.rating_systems.elo import Elo
from games.rating_systems.salad import Salad
from games.ratings import services as ratings
from games.scoring.queries import history
from games.scoring.services import games, scores, seats
from games.scoring.services.days import set_day
from games.scoring.services.disputes import object_to
from games.scoring.services.log import Edit
from salad_league.accounts import services as users
from salad_league.clubs.mail.models import Mailbox
from salad_league.clubs.mail.services import contacts
from salad_league.clubs.models import Role
from salad_league.clubs.services import members
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.players import add_player
from tests.games.engine.samples import house_rules
from tests.support import build, money
from tests.support import mail_rows as mail
from tests.support.home_leagues import home_round
from tests.support.leagues import league_season
from tests.support.questions import ask
from tests.support.sweeps import sweep_once
from tests.support.week import busy_week
from tests.tournaments.seasons.build import closed_season, season
from tournaments.awards.services import add_award
from tournaments.entries.services.registration import allow_self_check_in
from tournaments.home_leagues.services import set_dates
from tournaments.lifecycle.services import finish_tournament
from tournaments.models import CardCut, Import
from tournaments.players.services.claims import approve_claim, ask_for_player
from tournaments.players.services.merging import merge_players
from tournaments.room import services as room
from tournaments.rounds.services.advance import request_plan
from tournaments.rounds.services.as_played import type_in_round
from tournaments.rounds.services.rounds import close_round
from tournaments.seasons.services.nights import join_season
from tournaments.seasons.services.seasons import close_season, create_season
from tournaments.standings.services import add_penalty

SHORT = replace(build.CLASSIC, key="short", name="Short", hands=build.CLASSIC.hands[:2])


def play_out(game, cards=None):
    for _card in range(cards or 10_000):
        if (state := state_of(table_of(game))).finished:
            return
        play.play_card(game, state.turn, legal_cards(state, state.turn)[0])


def busy_club(slug="hall"):
    club = build.club(slug, description="Thursdays, upstairs")
    owner = club.memberships.get().user
    zoe = build.user("Zoë Quillfeather")
    users.mark_verified(zoe)
    club.memberships.create(user=zoe, role=Role.ORGANISER)
    add_award(closed_season(club), "Best sport", club.players.first(), by=owner)
    regulars = list(club.players.order_by("pk"))
    approve_claim(ask_for_player(regulars[0], zoe, note="It is me"), by=owner)
    ask_for_player(regulars[1], build.user())
    _games(club, regulars, zoe)
    _night(club, owner)
    busy_week(club, regulars[:2], regulars[2:4])
    _home_league(club, regulars)
    league_season(club, build.players(club, 8))
    _other_game(club, regulars)
    room.keep_apart(regulars[2], regulars[1], by=owner)
    room.fix_table(regulars[3], 2, by=owner)
    create_house_rules(club, house_rules(), by=owner)
    ratings.choose_system(club, Elo(24), by=owner)
    mail.one_of_each_mail_row(club, owner)
    contacts.set_stopped(Mailbox.objects.filter(club=club).first(), True)
    issue_link(regulars[1], by=owner)
    members.invite(club, Role.DOOR, by=owner)
    users.create_token(owner, "Script")
    ratings.catch_up(club)
    return club


def _home_league(club, regulars):
    round_ = home_round(club, regulars[:4])
    set_dates(round_, starts_at=mail.from_now(days=-3), by=None)
    set_day(round_.tables.get().game, club.today(), Edit(None))
    contacts.change_own_contact(regulars[0], shared_with_table=True, by=None)


def _other_game(club, regulars):
    mahjong = build.other_game(club, "Mahjong", total=0)
    ratings.choose_system(club, Salad(2, gap=False), mahjong, by=None)
    league = create_season(club, "Tiles", mahjong, method="average", qualifying_games=1, by=None)
    night = join_season(build.tournament(club, rules=mahjong), league, by=None)
    round_ = type_in_round(night, [regulars[:4]], by=None)
    scores.record_totals(round_.tables.get().game, [40, -10, -30, 0], Edit(None))
    close_round(round_, by=None)
    finish_tournament(night, by=None)
    close_season(league, by=None)


def _games(club, regulars, zoe):
    twin = add_player(club, "李 Łukasz", nickname="=1+1", by=zoe)
    game = build.game(club, [twin, *regulars[1:]])
    at_table = Edit(None, at_table=True, player=twin, device="a-phone", key="a-request")
    scores.record_hands(game, {1: build.hands()[1]}, at_table)
    scores.record_hands(game, build.hands(), Edit(zoe))
    scores.record_totals(game, build.totals(4, 1), Edit(zoe, "Added up again"))
    seats.replace_players(game, {twin: regulars[1], regulars[1]: twin}, Edit(zoe, "Sat wrongly"))
    object_to(game, "Not my king", Edit(None, at_table=True, player=twin))
    merge_players(regulars[0], twin, by=zoe)
    past = history.PastGame("k" * 64, "1999/1", date(1999, 5, 4), regulars[:3], [90, 0, -5])
    games.add_past_games(club, [past], by=zoe)
    club.refresh_from_db()
    job = club.imports.create(
        kind=Import.Kind.RESULTS,
        status=Import.Status.DONE,
        games=1,
        first_number=club.ladder.last_number,
        created_by=zoe,
        stored_at=timezone.now(),
    )
    job.aliases.create(player=regulars[1], name="B. Endive")
    play_out(start.start_online_game(club, SHORT, regulars, by=zoe))


@override_settings(MAIL_CONFIGURED=False)
def _night(club, owner):
    """Under way: a round closed with a bye, one being played, and a plan for the rest."""
    night = build.tournament(club, 9, planned_rounds=4, table_sizes=[4])
    room.set_table(night, 1, name="Window", by=owner)
    money.charge(night, unpaid=1)
    ask(night)
    money.collect_dues(season(club, name="Spring", nights=1)[0], [night.entries.first().player])
    allow_self_check_in(night, True, by=owner)
    build.closed(night)
    build.published(night)
    add_penalty(night.entries.first(), 10, "Late", by=owner)
    CardCut.objects.create(entry=night.entries.first(), round_number=5, card="KS")
    request_plan(night, by=owner)
    sweep_once()
