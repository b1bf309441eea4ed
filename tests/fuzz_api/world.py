"""The demo club, with something in every state, and the ids that fit together in a request.

A scene maps the name of a parameter or a field to real values for it.
"""

from dataclasses import replace

from django.core.management import call_command

from games.house_rules.services import create_house_rules
from games.ratings import services as ratings
from games.ratings.queries import ladder_of
from games.scoring.services import disputes, phone
from games.scoring.services import games as pads
from games.scoring.services.log import Edit
from salad_league.accounts.services import create_token
from salad_league.clubs.mail.models import Mailbox
from salad_league.clubs.models import Role
from salad_league.clubs.services import clubs, members
from salad_league.clubs.services.links import issue_link
from salad_league.core.ids import digest
from tests.fuzz_api.worker_scenes import import_scenes, online_scenes
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments.common.queries.rounds import tables_of
from tournaments.entries.services import entries, registration
from tournaments.entries.services.registration import allow_self_check_in
from tournaments.lifecycle import services as tournaments
from tournaments.models import Entry, GuestContact, Tournament
from tournaments.players.services.claims import ask_for_player, grant_player
from tournaments.players.services.merging import merge_players
from tournaments.room.services import fix_table
from tournaments.rounds.services import clock
from tournaments.rounds.services.advance import request_plan
from tournaments.seasons.services import nights, seasons
from tournaments.seasons.services.final import create_final
from tournaments.standings.services import add_penalty

PLAYER_FIELDS = ("player", "keep", "duplicate", "seated", "other", "apart_from", "instead_of")


def build_world():
    call_command("migrate", verbosity=0)
    owner = build.user()
    club = clubs.update_club(build.demo_club(owner), confirmation="tablemate", by=None)
    member = build.member(club, Role.MEMBER)
    tonight = club.tournaments.get(status=Tournament.Status.RUNNING)
    seated = [seat.player for seat in tonight.rounds.last().tables.first().game.seats.all()]
    grant_player(seated[0], owner, by=None)
    grant_player(seated[1], member, by=None)
    common = _common(club, owner, member)
    scenes = [*_nights(club, tonight, seated[0]), *_games(club), *_seasons(club)]
    scenes += [*online_scenes(club, seated[0]), *import_scenes(club)]
    sweep_once()
    others = [
        create_token(member, "Member")[1],
        create_token(build.user(), "Outsider")[1],
        create_token(owner, "Read-only", read_only=True)[1],
        issue_link(seated[2], by=None).token,
        None,
    ]
    token = create_token(owner, "Owner")[1]
    return {"owner": token, "others": others, "common": common, "scenes": scenes}


def _ids(rows):
    return [row.public_id for row in rows]


def _players(players):
    ids = _ids(players)
    return dict.fromkeys(PLAYER_FIELDS, ids) | {
        "players": [ids[:2], *ids, 4],
        "seats": [[{"player": player} for player in ids[:4]]],
        "tables": [[ids[:4]]],
        "byes": [[]],
    }


def _common(club, owner, member):
    spare, asker = build.players(club, 4), build.member(club, Role.MEMBER)
    house = create_house_rules(club, replace(build.CLASSIC, name="House"), by=None)
    invitation, url = members.invite(club, Role.MEMBER, by=owner)
    secret = url.split("/")[-2]  # one for every kind of link, as they share the field's name
    Mailbox.objects.create(club=club, secret=secret)
    entry = Entry.objects.earliest("pk")
    GuestContact.objects.create(entry=entry, email="guest@example.org", digest=digest(secret))
    system = ladder_of(club).formula
    return _players([*club.players.order_by("pk")[:6], spare[0]]) | {
        "slug": [club.slug],
        "email": [member.email, owner.email],
        "actor": [owner.public_id],
        "token": [create_token(owner, "Spare")[0].public_id],
        "member": _ids(club.memberships.filter(user=asker)),
        "invitation": [invitation.public_id],
        "secret": [secret],
        "claim": _ids([ask_for_player(spare[1], asker), ask_for_player(spare[1], owner)]),
        "merge": [merge_players(*spare[2:], by=None).public_id],
        "wish": [fix_table(spare[0], 1, by=None).public_id],
        "house": [house.public_id],
        "digest": [house.ruleset.digest],
        "data": [house.ruleset.data],
        "rules": ["classic", house.public_id],
        "preview": [ratings.request_preview(club, system, fit=False, by=None).public_id],
        "void": [True],
        "time_zone": ["America/Halifax"],
        "names": [["North", "East", "South", "West"]],
        "seat": [0, 3],
        "hand": [1, 1, 1, 6],
        "number": [1],
        "totals": [build.totals(seed=seed) for seed in range(2)],
        "counts": [build.counts()[1]],
        "points": [list(build.played().hands[0].points)],
    }


def _night(night, **more):
    entered = night.entries.select_related("player")[:4]
    scene = {"tournament": [night.public_id], "like": [night.public_id]}
    if entered:
        scene |= _players([entry.player for entry in entered]) | {"entry": _ids(entered)}
    if round_ := night.rounds.last():
        scene["round"] = [round_.number]
    return scene | more


def _nights(club, tonight, own):
    waiting, drafted, started, scored, between, to_cut = (
        build.tournament(club, present, planned_rounds=rounds, top_cut=4)
        for present, rounds in [(8, 2), (8, 2), (5, 2), (4, 1), (4, 1), (8, 1)]
    )
    request_plan(waiting, by=None)
    entries.admit(waiting, own, here=False, by=None)
    guest, secret = registration.register_guest(waiting, "Guest", address="")
    code = allow_self_check_in(waiting, True, by=None).door_code
    build.draft(drafted)
    clock.start_clock(build.published(started), by=None)
    paused = clock.start_clock(tonight.rounds.last(), by=None)
    clock.pause_clock(paused, by=None)
    build.scored(build.published(scored))
    build.closed(between)
    build.closed(to_cut)
    cancelled = nights.cancel_night(build.tournament(club), by=None)
    penalty = add_penalty(tonight.entries.first(), 10, "Late", by=None)
    finished = club.tournaments.filter(status=Tournament.Status.FINISHED).order_by("pk").last()
    games = _ids(each.game for each in tables_of(tonight.rounds.last()))
    return [
        _night(waiting, cancel_secret=[secret], code=[code], entry=[guest.public_id]),
        _night(tonight, penalty=[penalty.public_id], game=games),
        *map(_night, (drafted, started, scored, between, to_cut, cancelled, finished)),
    ]


def _games(club):
    fresh, sent, disputed = (build.game(club) for _ in range(3))
    at_table = Edit(by=None, at_table=True)
    phone.send_totals(sent, build.totals(), at_table)
    phone.send_totals(disputed, build.totals(), at_table)
    disputes.object_to(disputed, "Wrong", at_table)
    pad = pads.start_pad(build.CLASSIC, ["North", "East", "South", "West"], address="")
    for game in (disputed, pad):  # two phones disagree
        for seed in range(2):
            phone.send_hand(game, 1, build.hands(seed=seed)[1], replace(at_table, seen={1: None}))
    scenes = [{"code": [pad.code], "dispute": _ids(pad.disputes.all())}]
    for game in (fresh, sent, disputed, build.game(club, result=build.totals())):
        game.refresh_from_db()
        scene = {"game": [game.public_id], "code": [game.code], "version": [game.version]}
        if raised := _ids(game.disputes.all()):
            scene["dispute"] = raised
        scenes.append(scene | _players([seat.player for seat in game.seats.all()]))
    return scenes


def _seasons(club):
    closed, running = club.seasons.order_by("pk")
    with_final, over = (seasons.create_season(club, n, build.CLASSIC, by=None) for n in "AB")
    for season in (with_final, over):
        night = build.tournament(club, 8, planned_rounds=1)
        build.closed(nights.join_season(night, season, by=None))
        tournaments.finish_tournament(night, by=None)
    final = create_final(with_final, 4, night.starts_at, by=None)
    empty = seasons.create_season(club, "C", build.CLASSIC, by=None)
    return [
        _night(final, season=[with_final.public_id]),
        _night(build.tournament(club), season=_ids([running, empty])),
        {"season": _ids([closed, over])},
    ]
