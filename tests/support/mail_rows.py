"""Builds what tests of mail need."""

from datetime import timedelta

from django.test import override_settings
from django.utils import timezone

from salad_league.clubs.access import access_to
from salad_league.clubs.mail.services import calendar_links
from salad_league.clubs.mail.services.contacts import keep_contact
from salad_league.clubs.services.players import add_player
from tests.support import build
from tournaments.entries.services import entries, registration
from tournaments.notifications.services.messages import send_message


def from_now(**span):
    return timezone.now().replace(second=0, microsecond=0) + timedelta(**span)


def coming(club, **settings):
    return build.tournament(club, **{"starts_at": from_now(days=7), **settings})


def reachable(club, name, **details):
    player = add_player(club, name, by=None)
    keep_contact(player, by=None, **{"email": f"{name.lower()}@example.org", **details})
    return player


def enter(night, player, here=False):
    return entries.admit(night, player, here=here, by=None)


def guest(night, who, **details):
    return registration.register_guest(night, who, address="", **details)[0]


@override_settings(MAIL_CONFIGURED=True)
def one_of_each_mail_row(club, user):
    night = coming(club)
    enter(night, reachable(club, f"Olive{night.pk}"))
    guest(night, "Basil", phone="613 555 0142")
    send_message(night, "Parking", "Use the back lot.", by=user)
    calendar_links.issue(access_to(club, user))
