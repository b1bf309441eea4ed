import pytest
from django.contrib.admin.models import CHANGE, LogEntry

from games.scoring.services.disputes import object_to
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_hands, record_totals
from salad_league.clubs.mail.models import Contact, Letter, Mailbox
from salad_league.clubs.models import Role
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.players import add_player, update_player
from tests.support import build
from tests.support.api import Api
from tournaments.entries.services import entries
from tournaments.models import GuestContact, Message, Wish
from tournaments.players.services.claims import approve_claim, ask_for_player
from tournaments.players.services.merging import merge_players
from tournaments.rounds.services.as_played import type_in_round
from tournaments.standings.services import add_penalty


@pytest.fixture
def leaver(club, owner):
    """An organiser who plays, and whose names have got everywhere."""
    user = build.user("Zoë Quillfeather")
    user.email = "zq@quill.example"
    user.save()
    membership = club.memberships.create(user=user, role=Role.ORGANISER)
    player = add_player(club, "Zoë Maidenhair", nickname="Zizi", by=None)
    LogEntry.objects.log_actions(owner.pk, [player], CHANGE)
    update_player(player, name="Zoë Quillfeather", by=user)
    approve_claim(ask_for_player(player, user, note="I am Zizi"), by=owner)
    merge_players(player, add_player(club, "Zoey Kwillfether", by=None), by=user)
    others = build.players(club, 3)
    night = build.tournament(club, description="Ring Zoe on 613 555 0142 for a lift")
    game = type_in_round(night, [[player, *others]], by=user).tables.get().game
    record_hands(game, build.hands(), Edit(user, "ZOE QUILLFEATHER kept the sheet"))
    object_to(game, "zizi had the queens", Edit(None, at_table=True, player=others[0]))
    object_to(game, "Not my king", Edit(user, at_table=True, player=player))
    elsewhere = build.game(club, result=build.totals())
    record_totals(elsewhere, build.totals(4, 1), Edit(owner, "Zoey Kwillfether saw it; Basil too"))
    entry = night.entries.get(player=player)
    penalty = add_penalty(entry, 10, "Mrs Maidenhair was late", by=owner)
    entries.enter(build.tournament(club), player, by=user)
    Message.objects.create(
        tournament=night, subject="Thanks, Zoë", text="Write to zq@quill.example"
    )
    Contact.objects.create(player=player, email="home@quill.example", phone="613 555 0142")
    GuestContact.objects.create(entry=entry, email="guest@quill.example", digest="d" * 64)
    mailbox = Mailbox.objects.create(club=club, digest="m" * 64)
    for to, reader in (("zq@quill.example", player), ("other@example.org", others[0])):
        text = {"subject": "Results", "body": f"1. {player}\nStop: {mailbox.secret}"}
        Letter.objects.create(mailbox=mailbox, player=reader, topic=reader.pk, to=to, **text)
    Wish.objects.create(player=player, apart_from=others[0])
    issue_link(player, by=user)
    Api(owner).ok("PATCH", f"players/{player.public_id}/", {"nickname": "Zizi"}, key="once")
    LogEntry.objects.log_actions(owner.pk, [entry], CHANGE)
    for row in (penalty, membership, club.merges.get()):
        LogEntry.objects.log_actions(owner.pk, [row], CHANGE)
    player.refresh_from_db()
    return player
