"""A write takes no more queries for a larger field, until it fills a bulk statement's batch."""

import pytest
from django.test import Client
from django.urls import reverse

from salad_league.clubs.mail.services.contacts import keep_contact
from salad_league.clubs.services.links import issue_links
from tests.crosscutting.query_counts.counting import counted, growth
from tests.crosscutting.query_counts.scaled_nights import Nights
from tests.support import build
from tests.support import mail_rows as mail
from tests.support.sweeps import sweep_once
from tournaments.lifecycle import services as tournaments
from tournaments.notifications.services.messages import send_message
from tournaments.players.services.merging import merge_players
from tournaments.rounds.services import cuts, drafts, rounds
from tournaments.rounds.services.advance import request_plan
from tournaments.rounds.services.as_played import type_in_round
from tournaments.rounds.services.online import play_online
from tournaments.seasons.services import final, seasons

WRITES = {}


def write(prepare):
    """Each prepares a club, and gives the write to count."""
    WRITES[prepare.__name__] = prepare
    return prepare


def played(nights, **settings):
    return nights.play(nights.new(planned_rounds=2 + nights.scale, **settings), nights.scale)


def seating(format):
    def prepare(nights):
        night = played(nights)
        return lambda: build.draft(night, format=format)

    return prepare


WRITES |= {f"seat_{format}": seating(format) for format in drafts.DRAWN_FORMATS}


@write
def seat_a_cut(nights):
    night, size = nights.play(nights.new(planned_rounds=1)), 8 * nights.scale
    return lambda: (cuts.request_cut(night, size=size, advance=2, by=nights.by), sweep_once())


@write
def plan_ahead(nights):
    night = played(nights)
    return lambda: (request_plan(night, by=nights.by), sweep_once())


@write
def seat_again(nights):
    draft = build.draft(played(nights))
    return lambda: drafts.reseat_round(draft, by=nights.by)


@write
def publish(nights):
    draft = build.draft(played(nights))
    return lambda: rounds.publish_round(draft, by=nights.by)


@write
def put_a_round_online(nights):
    issue_links(nights.club, nights.regulars, by=None)
    round_ = nights.seat(nights.new())
    tournaments.update_tournament(round_.tournament, table_sizes=[5, 4], by=None)
    return lambda: play_online(round_, bots="medium", by=nights.by)


@write
def promote_from_the_waiting_list(nights):
    night = mail.coming(nights.club, capacity=4)
    for player in nights.regulars:
        mail.enter(night, player)

    def make_room():
        tournaments.update_tournament(night, capacity=100, by=nights.by)
        assert nights.regulars[-1].letters.filter(kind="promoted").exists()

    return make_room


@write
def take_back(nights):
    round_ = nights.seat(nights.new())
    return lambda: rounds.take_back_round(round_, by=nights.by)


@write
def close(nights):
    round_ = nights.score(nights.seat(played(nights)))
    return lambda: rounds.close_round(round_, by=nights.by)


@write
def finish_and_mail_the_results(nights):
    night = played(nights)

    def finish():
        tournaments.finish_tournament(night, by=nights.by)
        assert nights.regulars[0].letters.filter(kind="results").exists()

    return finish


@write
def check_in_a_typed_round(nights):
    """Of those registered, those who are not, and new names."""
    night = nights.new()
    for player in nights.regulars[::2]:
        mail.enter(night, player)
    tables = [[*table[:3], f"Newcomer {n}"] for n, table in enumerate(nights.tables)]
    return lambda: type_in_round(night, tables, nights.byes, by=nights.by)


@write
def write_to_the_entrants(nights):
    night = nights.seat(nights.new()).tournament
    return lambda: send_message(night, "Parking", "Use the back lot.", by=nights.by)


@write
def print_cards(nights):
    desk, ids = Client(), [player.public_id for player in nights.regulars]
    desk.force_login(nights.by)

    def post():
        page = desk.post(reverse("paper-cards", args=[nights.club.slug]), {"player": ids})
        assert len(page.context["issued"]) == len(ids)

    return post


@write
def close_a_season(nights):
    season, _nights = nights.season(nights.scale)
    return lambda: seasons.close_season(season, by=nights.by)


@write
def seed_a_final(nights):
    season, _nights = nights.season(nights.scale)
    size, starts_at = 4 * nights.scale, mail.from_now(days=7)
    return lambda: final.create_final(season, size, starts_at, by=nights.by)


@write
def merge(nights):
    nights.season(nights.scale)
    [keep] = build.players(nights.club, 1)
    return lambda: merge_players(keep, nights.regulars[0], by=nights.by)


@pytest.mark.parametrize("name", WRITES)
@pytest.mark.slow
@pytest.mark.both_databases
def test_a_write_takes_no_more_queries_for_more_rows(db, settings, name):
    settings.MAIL_CONFIGURED = True

    def queries_at(scale):
        club = build.club(f"club-{scale}")
        regulars = build.players(club, 9 * scale)
        for player in regulars:
            keep_contact(player, by=None, email=f"{player.public_id}@example.org")
        act = WRITES[name](Nights(club, regulars, scale, club.memberships.get().user))
        sweep_once()
        with counted() as queries:
            act()
        return queries

    assert growth(queries_at(1), queries_at(3)) == ""
