"""Guests, their accounts and their letters, when two things are done at once."""

from functools import partial

import pytest

from salad_league.clubs.mail.models import Letter
from salad_league.clubs.models import Player
from tests.crosscutting.races.test_races import at_once
from tests.support import build
from tests.support.mail_rows import coming, enter, guest, reachable
from tournaments.lifecycle.services import update_tournament
from tournaments.models import Entry, GuestContact, Tournament
from tournaments.notifications.services.guest_contacts import confirm_address
from tournaments.players.services import claims

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_form_sent_four_times_at_once_registers_one_guest(club):
    coming(club)
    sendings = [partial(guest, Tournament.objects.get(), "Basil", secret="one") for _ in range(4)]
    assert at_once(sendings) == [None] * 4
    assert (Entry.objects.count(), club.players.count()) == (1, 1)


def test_a_guest_entry_kept_and_untied_at_once_is_tied_and_untied_once(club):
    entry, user = guest(coming(club), "Basil"), build.user()
    keep = [
        partial(claims.keep_guest_entry, Entry.objects.get(), user, [entry.digest])
        for _ in range(4)
    ]
    assert at_once(keep) == [None] * 4
    untie = [partial(claims.untie_account, Player.objects.get(), by=None) for _ in range(4)]
    assert at_once(untie) == [None] * 4
    actions = club.audit_entries.filter(action__endswith="linked").order_by("pk")
    assert [row.action for row in actions] == ["player.linked", "player.unlinked"]


def test_three_letters_to_one_address_are_confirmed_at_once(club, settings):
    settings.MAIL_CONFIGURED = True
    for name in ("Basil", "Hazel", "Kale"):
        guest(coming(club), name, email="family@example.org")
    assert (
        at_once([partial(confirm_address, row) for row in GuestContact.objects.all()]) == [None] * 3
    )
    assert club.audit_entries.filter(action="entry.address_confirmed").count() == 1


def test_changes_made_at_once_leave_one_notice(club, settings):
    settings.MAIL_CONFIGURED = True
    enter(coming(club, venue="Hall"), reachable(club, "Ann"))
    moves = [partial(update_tournament, Tournament.objects.get(), by=None, venue=v) for v in "ABCD"]
    assert at_once(moves) == [None] * 4
    assert (
        f"from Hall to {Tournament.objects.get().venue}" in Letter.objects.get(kind="changed").body
    )
