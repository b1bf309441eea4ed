"""A leaver's name goes from every text, and nobody else's is harmed."""

from dataclasses import replace

from django.apps import apps
from django.db import models
from django.urls import reverse

from games.house_rules.services import create_house_rules
from games.models import Game, Seat
from games.online.services.guests import join_game, start_guest_game
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.records import tables_holding
from tests.tournaments.archive.busy import busy_club
from tournaments.entries.services import entries
from tournaments.models import Penalty
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.standings.services import add_penalty

# Texts that the product writes itself, or that hold another person's own name or address.
NOT_TYPED = {"action", "card", "code", "device", "digest", "door_code", "duplicate_id", "email"}
NOT_TYPED |= {"import_key", "key", "kind", "phone", "plays", "public_id", "request_key", "secret"}
NOT_TYPED |= {"slug", "time_zone", "to", "topic", "tournament_key", "error", "allowance", "job"}
OTHERS = {"AuditEntry.subject", "Player.name", "Setback.subject", "Alias.name", "Alias.key"}
OTHERS |= {"Merge.duplicate_name", "Merge.duplicate_bare_name"}


def test_a_name_goes_from_every_text_that_can_be_typed(db):
    club = busy_club()
    olive = add_player(club, "Olive Romaine", by=None)
    house = create_house_rules(club, replace(build.CLASSIC, name="Olive Romaine's"), by=None)
    game = build.game(club, [olive, *build.players(club, 3)], rules=house.ruleset.rules)
    for model in apps.get_models():
        is_ours = model._meta.app_label in ("clubs", "games", "tournaments")
        for field in model._meta.fields if is_ours else ():
            is_text = type(field) in (models.CharField, models.TextField) and not field.choices
            is_typed = (
                field.name not in NOT_TYPED and f"{model.__name__}.{field.name}" not in OTHERS
            )
            if is_text and is_typed and (field.max_length or 20) >= 20:
                model.objects.update(**{field.name: "For Olive ROMAINE"})
    assert tables_holding("romaine") >= {"Game", "Ruleset", "Season", "Tournament"}

    anonymise_player(olive, by=None)

    assert tables_holding("romaine") == set()
    assert Game.objects.get(pk=game.pk).rules.name == "[name removed]'s"


def test_an_imported_games_label_loses_a_first_name_too(club):
    olive = add_player(club, "Olive Romaine", by=None)
    build.game(club, [olive, *build.players(club, 3)], build.totals())
    club.games.update(mode=Game.Mode.IMPORTED, label="At Olive's house")
    anonymise_player(olive, by=None)
    assert club.games.get().label == "At [name removed]'s house"


def test_other_peoples_names_are_left_whole(club):
    night = build.tournament(club)
    holt, ives = (
        entries.enter(night, add_player(club, name, by=None), by=None)
        for name in ("Mary Holt", "Mary Ives")
    )
    add_player(club, "Anne Mary Holt", by=None)
    reasons = {
        (holt, "Mary showed a card to Mary Ives"): "[name removed] showed a card to Mary Ives",
        (ives, "Mary was late, said Mrs Holt"): "Mary was late, said Mrs [name removed]",
        (ives, "Ives, Mary Holt and Anne Mary Holt"): "Ives, [name removed] and Anne Mary Holt",
    }
    for entry, reason in reasons:
        add_penalty(entry, 5, reason, by=None)
    anonymise_player(holt.player, by=None)
    left = Penalty.objects.order_by("pk").values_list("reason", flat=True)
    assert list(left) == list(reasons.values())


def test_a_short_name_leaves_titles_alone(club):
    night, may = build.tournament(club), add_player(club, "May", by=None)
    club.tournaments.update(name="May Social")
    entries.enter(night, may, by=None)
    anonymise_player(may, by=None)
    assert club.tournaments.get().name == "May Social"


def test_games_among_friends_are_in_the_download_and_lose_a_deleted_accounts_name(db, client):
    user = build.user("Olive Romaine")
    start_guest_game(build.CLASSIC, invite=True, user=user, address="")
    join_game(game := Game.objects.get(), "Basil", user=build.user())
    client.force_login(user)
    [played] = client.get(reverse("account-data")).json()["online_games"]
    assert (played["game"], played["name"]) == (game.public_id, "Olive Romaine")

    client.post(reverse("account-delete"), {"password": build.PASSWORD, "sure": "on"})
    assert tables_holding("romaine", user.public_id) == set()
    assert [seat.name for seat in Seat.objects.order_by("position")[:2]] == [
        "Former player",
        "Basil",
    ]
