"""Everything is archived or left out on purpose, and no secret is archived."""

import gzip
import re

import pytest
from django.apps import apps

from games.models import DealSet, Game, OnlineGame
from games.online.services import start
from games.scoring.services import scores
from games.scoring.services.log import Edit
from salad_league.accounts.models import User
from salad_league.clubs.services.links import issue_link
from salad_league.core.errors import Conflict
from tests.support import build
from tests.tournaments.archive import files, left_out
from tests.tournaments.archive.busy import SHORT, play_out
from tournaments.archive.format import contents
from tournaments.hidden_clubs.services import delete_club
from tournaments.rounds.services import rounds
from tournaments.rounds.services.online import play_online


def archived():
    fields = {}
    for shape, _path in contents.SHAPES:
        names = {column.field.name for column in shape.columns}
        names |= {"id", shape.under, shape.inherits.removesuffix("_id")}
        fields.setdefault(shape.model, set()).update(names)
    return fields


def test_every_model_is_archived_or_left_out_with_a_reason():
    others = {model._meta.label for model in apps.get_models() if model not in archived()}
    assert others == set(left_out.MODELS), "Add it to contents.py or to left_out.py"


def test_every_field_is_archived_or_left_out_with_a_reason():
    others = {
        f"{model._meta.label}.{field.name}"
        for model, names in archived().items()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.name not in names
    }
    assert others == set(left_out.FIELDS), "Add it to contents.py or to left_out.py"


def test_the_manual_names_every_key(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/development/archive-format.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| `(?:\w+\.)*(\w+)` \| (.*)$", manual, re.MULTILINE))
    missing = [
        f"{shape.name}.{key}"
        for shape, _path in contents.SHAPES
        for key in shape.names
        if f"`{key}`" not in rows.get(shape.name, "")
    ]
    assert missing == []


def test_it_holds_no_credential(busy):
    text = gzip.decompress(files.exported(busy)).decode()
    secrets = set()
    for model in apps.get_models():
        names = {
            "password",
            "digest",
            "secret",
            "code",
            "door_code",
            "device",
            "request_key",
            "key",
        }
        for name in names & {field.name for field in model._meta.fields}:
            # Digests of an address and of public rules, and a question's public key, open nothing.
            if f"{model.__name__}.{name}" not in ("Mailbox.digest", "Ruleset.digest", "Answer.key"):
                secrets.update(filter(None, model._base_manager.values_list(name, flat=True)))
    assert len(secrets) > 15
    assert [secret for secret in secrets if secret in text] == []


def test_it_holds_nothing_of_another_club(club):
    rival = build.club("rival")
    theirs = build.game(rival, result=build.totals())
    operator = build.user("Operator", is_superuser=True)
    scores.record_totals(build.game(club), build.totals(), Edit(operator))
    text = gzip.decompress(files.exported(club)).decode()
    assert "Operator" in text
    private = [operator.email, rival.memberships.get().user.email, "rival", theirs.public_id]
    assert [each for each in private if each in text] == []


def test_an_unfinished_online_game_is_left_out(club):
    game = start.start_online_game(club, SHORT, build.players(club, 4), by=None)
    play_out(game, cards=5)
    kinds = {kind for kind, _record in files.records(files.exported(club))}
    assert "player" in kinds
    assert not {"game", "deals"} & kinds


def test_a_club_is_not_replaced_while_it_plays_online(club, data_dir):
    game = start.start_online_game(club, SHORT, build.players(club, 4), by=None)
    data = files.exported(club)
    with pytest.raises(Conflict, match=f"{game.public_id}.*Finish them or declare them void"):
        files.restored(data, replace=True)
    assert OnlineGame.objects.get().game == game
    assert not (data_dir / "replaced").exists()
    scores.void_game(game, Edit(None, "Moving house"))
    assert not files.restored(data, replace=True, discard_newer=True).club.games.exists()


def online_round(club, present, **options):
    night = build.tournament(club, present, rules=SHORT)
    for player in club.players.all():
        issue_link(player, by=None)
    round_ = play_online(build.draft(night), by=None, **options)
    return [table.game for table in round_.tables.all()]


def test_shared_deals_stay_behind_until_every_table_has_played_them(club):
    done, playing = online_round(club, 8, duplicate=True)
    play_out(done)
    play_out(playing, cards=60)
    early = files.exported(club)
    hands = [cards for hand in DealSet.objects.get().deals for cards in hand]
    hidden = [*hands, *OnlineGame.objects.values_list("plays", flat=True)]
    assert not any(cards in gzip.decompress(early).decode() for cards in hidden)
    play_out(playing)
    before, late = files.picture(club), files.exported(club)

    club = files.restored(late, replace=True).club
    assert files.picture(club) == before
    assert DealSet.objects.get().tables.count() == 2

    club = files.restored(early, replace=True, discard_newer=True).club
    assert not DealSet.objects.exists()
    kept, blank = (club.games.get(public_id=game.public_id) for game in (done, playing))
    assert (kept.mode, kept.status) == (Game.Mode.RECORDED, Game.Status.CONFIRMED)
    assert [event.kind for event in kept.events.all()] == ["online", "result"]
    assert kept.results.get().totals == [
        row[0] for row in before["games"][done.public_id]["scores"]
    ]
    assert (blank.mode, blank.events.count(), blank.seats.count()) == (Game.Mode.RECORDED, 0, 4)
    scores.record_totals(blank, build.totals(rules=SHORT), Edit(None))
    assert not rounds.close_round(club.tournaments.get().rounds.get(), by=None).duplicate


@pytest.mark.parametrize("rated", [True, False])
def test_bots_leave_a_table_that_goes_back_to_paper(club, rated):
    online_round(club, 3, bots="random")
    club.tournaments.update(rated=rated)
    data = files.exported(club)
    delete_club(club)
    club = files.restored(data).club
    assert [seat.bot for seat in club.games.get().seats.all()] == ["", "", ""]
    assert club.games.get().rated == rated


def test_making_way_for_an_archive_leaves_no_row_of_the_club(moved):
    delete_club(moved)
    models = [m for app in ("clubs", "games", "tournaments") for m in apps.all_models[app].values()]
    assert [model.__name__ for model in models if model._base_manager.exists()] == ["Ruleset"]
    assert not User.objects.exists()


@pytest.mark.both_databases
@pytest.mark.parametrize("fraction", ["", ".500000", ".000050", ".012345"])
def test_times_and_flags_are_written_alike_by_both_databases(club, fraction):
    written = {
        "created_at": f"2024-03-14T23:10:00{fraction}+00:00",
        "start_time": f"19:30:00{fraction}",
        "played_on": "2024-03-14",
        "play_by": None,
    }
    build.game(club)
    club.games.update(**written, rated=False)
    game = files.first(files.records(files.exported(club)), "game")
    assert {key: game[key] for key in written} == written
    assert (game["rated"] is False, game["seats"][0]["ranked"] is True) == (True, True)
