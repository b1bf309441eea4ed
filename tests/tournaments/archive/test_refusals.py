"""A damaged, newer or hostile archive is refused whole, with the cause."""

import gzip
import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random

import pytest
from django.db import transaction
from django.test import Client

from games.models import Game
from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.core.errors import Refusal
from tests.support import build
from tests.tournaments.archive import files
from tournaments.archive.format import container

pytestmark = pytest.mark.django_db


def refusal(data, **options):
    before = Club.objects.count(), User.objects.count(), Game.objects.count()
    with pytest.raises(Refusal) as caught:
        files.restored(data, owner="new@example.org", **options)
    assert (Club.objects.count(), User.objects.count(), Game.objects.count()) == before
    return caught.value


def unpacked(change):
    return lambda data: change(gzip.decompress(data))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a Salad League archive"),
        (lambda data: b"game,date,player,score\n", "not a Salad League archive"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:-4], "cut short"),
        (lambda data: data[:-8] + bytes(8), "cannot be unpacked"),
        (lambda data: data + data, "follows its last line"),
        (unpacked(lambda text: text[: text.rindex(b'{"end"')]), "cut short"),
        (unpacked(lambda text: text.replace(b"Thursdays", b"Fridays")), "checksum"),
        (unpacked(lambda text: text.replace(b'"version":1', b'"version":3', 1)), "format 3.*newer"),
        (unpacked(lambda text: text.replace(b'"version":1', b'"version":"1"', 1)), "version"),
        (lambda data: files.packed([]), "no club"),
        (lambda data: files.packed([("club", {"name": " " * 2**24})]), "unpacks to more"),
    ],
)
def test_a_spoilt_file(sample, spoil, cause):
    with pytest.raises(Refusal, match=cause):
        files.restored(spoil(sample))
    assert not Club.objects.exists()


def test_a_line_that_is_too_long(sample, monkeypatch):
    monkeypatch.setattr(container, "MAX_LINE_LENGTH", 1000)
    assert refusal(sample).code == "archive_too_large"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\r\n",
        lambda text: text.rstrip(),
    ],
)
def test_one_that_was_unpacked_on_the_way_is_read(sample, save):
    assert files.restored(save(gzip.decompress(sample))).counts["game"] == 9


def put(record, path, value):
    *way, last = path
    for step in way:
        record = record[step]
    record[last] = value


def has_events(game):
    return game["disputes"]


def is_running(night):
    return night["status"] == "running"


@pytest.mark.parametrize(
    ("kind", "having", "path", "value", "cause"),
    [
        ("club", bool, ["slug"], "../up", "Line 2, club.slug"),
        ("club", bool, ["time_zone"], "Mars/Olympus", "not a time zone"),
        ("club", bool, ["mascot"], "Radish", "knows no 'mascot'"),
        ("rating_settings", bool, ["k"], 0, "K must be"),
        ("rules", bool, ["rules", "hands"], [], "rules"),
        ("account", bool, ["is_superuser"], True, "knows no"),
        ("player", bool, ["name"], "A\0B", "player.name"),
        ("player", bool, ["name"], "x" * 81, "up to 80"),
        ("player", bool, ["created_at"], "2024-01-01T00:00", "offset"),
        ("game", has_events, ["seats", 0, "player"], "nobody", "No earlier line has the id"),
        ("game", has_events, ["results", 1, "totals"], [1, 2], "one total for each seat"),
        ("game", has_events, ["results", 1, "totals", 0], 2**40, r"results\[1\].totals"),
        ("game", has_events, ["events", 0, "data", "hand"], 99, "game.events"),
        ("game", has_events, ["status"], "playing", "disagree"),
        ("game", has_events, ["number"], 1, "rule of the database"),
        ("game", lambda game: game["online"], ["online", "plays"], "2C2C", "Game "),
        ("season", bool, ["revisions", 0, "nights"], [], "do not fit"),
        ("tournament", is_running, ["rounds", 0, "tables", 0, "game"], None, "needs a game"),
        ("tournament", is_running, ["plan", "rounds", 0, "byes"], ["x"], "another tournament"),
        ("tournament", is_running, ["rounds"], [], "needs a round"),
        ("import", bool, ["filled"], {"x": ["player_id"]}, "only addresses"),
        ("audit", bool, ["data"], json.loads('{"a":' * 50 + "1" + "}" * 50), "too deeply"),
    ],
)
def test_a_record_that_does_not_hold(sample, kind, having, path, value, cause):
    lines = files.records(sample)
    put(files.first(lines, kind, having), path, value)
    with pytest.raises(Refusal, match=cause):
        files.restored(files.packed(lines))
    assert (Club.objects.count(), User.objects.count()) == (0, 0)


def test_lines_out_of_order_or_twice(sample):
    lines = files.records(sample)
    assert "out of order" in refusal(files.packed(lines[::-1])).message
    assert "out of order" in refusal(files.packed([lines[0], *lines])).message
    at = [kind for kind, _record in lines].index("player")
    assert refusal(files.packed([*lines[: at + 1], *lines[at:]])).code == "damaged_archive"


def test_nothing_can_point_into_another_club(sample):
    rival = build.club("rival")
    player, night = build.players(rival, 1)[0].public_id, build.tournament(rival).public_id

    def reseated(lines):
        events = files.first(lines, "game", has_events)["events"]
        return next(event for event in events if event["kind"] == "reseated")

    for change in (
        lambda lines: put(files.first(lines, "game"), ["seats", 0, "player"], player),
        lambda lines: put(files.first(lines, "merge"), ["keep"], player),
        lambda lines: put(files.first(lines, "player"), ["id"], player),
        lambda lines: put(files.first(lines, "player"), ["former_ids"], [{"id": player}]),
        lambda lines: put(reseated(lines), ["data", "players", 0], player),
        lambda lines: files.first(lines, "game", has_events).update(
            tournament=night, round=1, table=1
        ),
    ):
        change(lines := files.records(sample))
        message = refusal(files.packed(lines)).message
        assert player in message or night in message


def test_a_second_copy_on_one_site_is_refused_with_the_way_out(sample):
    files.restored(sample, slug="other")
    assert "--slug other --replace" in refusal(sample).message


def test_a_replacement_that_fails_changes_nothing(moved, sample, tmp_path):
    before, lines = files.exported(moved), files.records(sample)
    lines[-1][1]["actor"] = "nobody"
    refusal(files.packed(lines), replace=True)
    assert files.records(files.exported(moved)) == files.records(before)
    assert list(tmp_path.glob("replaced/*")) == []


def test_nothing_is_replaced_unless_it_can_be_kept(moved, sample, tmp_path):
    (tmp_path / "replaced").write_text("A file is in the folder's way.")
    assert refusal(sample, replace=True).code == "cannot_keep"


def test_fuzzed_bytes_are_refused_or_change_nothing(sample):
    rng, text = Random(1), gzip.decompress(sample)
    for _case in range(300):
        data = bytearray(rng.choice([sample, text]))
        at = rng.randrange(10, len(data) - 1)  # past gzip's own header, which holds nothing
        data[at : at + rng.choice([1, 1, 50, 10**6])] = bytes([data[at] ^ rng.randrange(1, 256)])
        with pytest.raises(Refusal):
            files.restored(bytes(data))


ODD = [None, True, 0, -1, 1, 3, 2**15, 2**31, 1.5, "", "x", "1/0", "9999-12-31", [], [0], [[]], {}]


def paths(value, way=()):
    steps = value if isinstance(value, dict) else range(len(value) * isinstance(value, list))
    for step in steps:
        yield (*way, step)
        if isinstance(value[step], dict | list):
            yield from paths(value[step], (*way, step))


def pages_of(club):
    things = (club, *club.games.all(), *club.tournaments.all(), *club.seasons.all())
    return [thing.get_absolute_url() for thing in things]


def fuzz(sample, seed, cases, look=lambda club: files.picture(club)):
    """Changes one value under a true checksum. Gives how many archives were taken."""
    rng, taken = Random(seed), 0
    lines = files.records(sample)
    lines = lines[: [kind for kind, _record in lines].index("audit") + 3]
    # Each key is as likely as any other, however many rows have it.
    places = {}
    for path in paths([record for _kind, record in lines]):
        key = (lines[path[0]][0], *(step for step in path if isinstance(step, str)))
        places.setdefault(key, []).append(path)
    for _case in range(cases):
        changed = json.loads(json.dumps([record for _kind, record in lines]))
        alike = rng.choice(list(places.values()))
        path, other = rng.choice(alike), reduce(getitem, rng.choice(alike), changed)
        # A value of the right kind, or another row's, gets further than any odd one.
        near = [other, *(odd for odd in ODD if type(odd) is type(other))]
        put(changed, path, deepcopy(rng.choice(rng.choice([ODD, near, near]))))
        data = files.packed(zip((kind for kind, _record in lines), changed, strict=True))
        with transaction.atomic():
            try:
                club = files.restored(data).club
            except Refusal:
                pass
            else:
                look(club)
                taken += 1
            transaction.set_rollback(True)
    return taken


def test_fuzzed_records_are_refused_or_give_a_club_that_can_be_shown(sample):
    assert 0 < fuzz(sample, seed=1, cases=40) < 40


def test_a_restored_club_shows_on_every_page(sample):
    done, client = files.restored(sample, owner="new@example.org"), Client()
    client.force_login(done.owner)
    others = [f"/clubs/hall/{page}/" for page in ("merges", "people", "players", "ratings")]
    assert {client.get(url).status_code for url in (*pages_of(done.club), *others)} == {200}


@pytest.mark.parametrize(
    ("kind", "path", "value", "cause"),
    [
        ("game", ["online", "missed"], [0], "deals do not fit"),
        ("deals", ["hands", 0, 0], "9CKC", "deals do not fit"),
        ("game", ["online", "plays"], "2C" * 105, "More cards are played than were dealt"),
    ],
    ids=["a seat short", "a hand short", "a card too many"],
)
def test_cards_that_do_not_fit_their_game(sample, kind, path, value, cause):
    lines = files.records(sample)
    lines = lines[: [name for name, _record in lines].index("season")]
    put(files.first(lines, kind, lambda record: record[path[0]]), path, value)
    assert cause in refusal(files.packed(lines)).message
