"""Stores one made-up club through the services, copies it, and prints the ways in as JSON.

It runs as a process of its own, in the site's environment: `… CLUBS ACTIVE`. Copies are made in
SQL, because playing 300 clubs' seasons through the services would take hours.
"""

import json
import sys
from datetime import timedelta
from random import Random
from typing import Any

import django

from benchmarks.championship.club import made_up_name

SEASONS, NIGHTS, ROUNDS, FIELD, ROSTER = 20, 3, 2, 40, 60
STRIDE = 1_000_000  # between the keys of one copy and the next
SHARED = {"Ruleset", "DealSet", "MailCount", "Setback"}
# What is unique, or names something that is. A copy ends each in a letter that no id has.
NAMES = {"public_id", "tournament_key", "group_public_id", "code", "digest", "secret", "subject"}


def first_club() -> None:
    from django.utils import timezone

    from games.ratings.services import catch_up
    from games.scoring.services.log import Edit
    from games.scoring.services.scores import record_hands
    from salad_league.clubs.services import clubs, players
    from tests.support import build, leagues, money
    from tournaments.lifecycle.services import finish_tournament
    from tournaments.regulars.services import lists
    from tournaments.rounds.services.as_played import type_in_round
    from tournaments.rounds.services.rounds import close_round
    from tournaments.seasons.services import scheduling, seasons

    rng = Random(0)
    club = clubs.create_club("Club", slug="club-0000", owner=build.user(), confirmation="nobody")
    roster = [players.add_player(club, made_up_name(rng), by=None) for _ in range(ROSTER)]
    leagues.group(club, "Seniors", roster[::2])

    def seat(night: Any) -> Any:
        present = rng.sample(roster[:FIELD], FIELD)
        return type_in_round(night, [present[at : at + 4] for at in range(0, FIELD, 4)], by=None)

    for number in range(SEASONS):
        season = seasons.create_season(club, f"Season {number + 1}", build.CLASSIC, by=None)
        first = timezone.now() - timedelta(weeks=(SEASONS - number) * NIGHTS - 1)
        rhythm = scheduling.Rhythm(first)
        nights = scheduling.add_nights(season, rhythm, NIGHTS, planned_rounds=ROUNDS, by=None)
        lists.add(season, roster[:FIELD], as_spares=False, by=None)
        for night in nights:
            close_round(build.scored(seat(night)), by=None)
            last = seat(money.charge(night))
            if (number, night) != (SEASONS - 1, nights[-1]):
                finish_tournament(close_round(build.scored(last), by=None).tournament, by=None)
        if number < SEASONS - 1:
            seasons.close_season(season, by=None)
    for table in last.tables.all():  # tonight's tables have got to different hands
        written = dict(list(build.hands().items())[: table.number % 6])
        record_hands(table.game, written, Edit(None, at_table=True))
    catch_up(club)


def copy_club(number: int) -> None:
    from django.db import connection

    suffix, quote = f"u{number:03}", connection.ops.quote_name

    def value(field: Any) -> str:
        column = quote(field.column)
        if field.primary_key or field.related_model in club_models():
            return f"{column} + {number * STRIDE}"
        if field.name in NAMES or field.name == "slug":
            stem = f"substr({column}, 1, length({column}) - 4)"
            return f"CASE WHEN length({column}) < 5 THEN {column} ELSE {stem} || '{suffix}' END"
        return column

    with connection.cursor() as cursor:
        for model in club_models():
            fields, table = model._meta.concrete_fields, model._meta.db_table
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(quote(field.column) for field in fields)}) "  # noqa: S608
                f"SELECT {', '.join(map(value, fields))} FROM {table} "
                f"WHERE {model._meta.pk.column} < {STRIDE}"
            )


def club_models() -> list[Any]:
    from django.apps import apps

    found = (apps.get_app_config(app).get_models() for app in ("clubs", "games", "tournaments"))
    return [model for models in found for model in models if model.__name__ not in SHARED]


def grow_to(clubs: int) -> None:
    from django.core.management.color import no_style
    from django.db import connection, transaction

    from salad_league.clubs.models import Club

    if not Club.objects.exists():
        with transaction.atomic():
            first_club()
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET session_replication_role = replica")  # checks no foreign key
        for number in range(Club.objects.count(), clubs):
            with transaction.atomic():
                copy_club(number)
        for statement in connection.ops.sequence_reset_sql(no_style(), club_models()):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # as it would long since have done by itself


def ways_in(active: int) -> dict[str, Any]:
    from django.test import Client

    from games.models.game import new_code
    from games.scoring.queries.sheets import sheet_of
    from salad_league.accounts.models import User
    from salad_league.accounts.services import create_token
    from tournaments.common.queries.rounds import games_of
    from tournaments.models import Tournament

    owner, browser = User.objects.get(), Client()
    browser.force_login(owner)
    tonight = Tournament.objects.filter(status="running").order_by("pk")[:active]
    for game in (game for night in tonight for game in games_of(night)):
        game.code = new_code()  # a copy's is not one that can be typed
        game.save(update_fields=["code"])
    return {
        "token": create_token(owner, "Benchmark")[1],
        "organiser": f"sessionid={browser.cookies['sessionid'].value}; csrftoken={'c' * 32}",
        "nights": [
            {
                "slug": night.club.slug,
                "path": night.get_absolute_url(),
                "scored": games_of(night).filter(round_number=1)[0].public_id,
                "tables": {
                    g.code: len(sheet_of(g)) for g in games_of(night).filter(status="playing")
                },
            }
            for night in tonight
        ],
    }


if __name__ == "__main__":
    django.setup()
    grow_to(int(sys.argv[1]))
    json.dump(ways_in(int(sys.argv[2])), sys.stdout)
