"""Stores a made-up club with its past and a full tournament, and prints the ways in as JSON.

It runs as a process of its own, in the site's environment: `… PLAYERS PAST_GAMES MEMBERS`.
"""

import json
import sys
from random import Random

import django

SLUG = "nationals"
ROUNDS = 10
SYLLABLES = ("an", "bel", "cor", "da", "el", "fer", "gé", "hal", "is", "lou", "mar", "ro", "tin")


def made_up_name(rng: Random) -> str:
    return " ".join("".join(rng.choices(SYLLABLES, k=size)).title() for size in (2, 3))


def store(entrants: int, past_games: int, members: int) -> dict[str, object]:
    from django.conf import settings
    from django.db import transaction
    from django.test import Client

    from benchmarks.ratings_database import add_past
    from games.engine.presets import make_rules
    from salad_league.accounts.models import User
    from salad_league.accounts.services import create_token
    from salad_league.clubs.models import Player, Role
    from salad_league.clubs.services import clubs, players
    from tournaments.entries.services import entries
    from tournaments.lifecycle import services as tournaments

    def sign_in(user: User) -> str:
        (browser := Client()).force_login(user)
        session = browser.cookies[settings.SESSION_COOKIE_NAME]
        return f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={'c' * 32}"

    rng, owner = Random(0), User.objects.create_user("owner@example.org", name="Owner")
    club = clubs.create_club("Nationals", slug=SLUG, owner=owner)
    roster = [Player(club=club, name=made_up_name(rng)) for _ in range(2 * entrants)]
    Player.objects.bulk_create(roster)
    add_past(club, roster, past_games)
    cookies = []
    with transaction.atomic():
        event = tournaments.create_tournament(
            club, "Championship", make_rules("classic"), planned_rounds=ROUNDS, by=None
        )
        for player in roster[:entrants]:
            entries.admit(event, player, here=True, by=None)
        for player in roster[:members]:
            user = User.objects.create_user(f"{player.public_id}@example.org", name=player.name)
            club.memberships.create(user=user, role=Role.MEMBER)
            players.link_account(player, user)
            cookies.append(sign_in(user))
    return {
        "token": create_token(owner, "Benchmark")[1],
        "tournament": event.public_id,
        "path": event.get_absolute_url(),
        "organiser": sign_in(owner),
        "members": cookies,
    }


if __name__ == "__main__":
    django.setup()
    json.dump(store(*map(int, sys.argv[1:])), sys.stdout)
