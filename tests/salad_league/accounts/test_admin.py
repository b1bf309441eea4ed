import re

from salad_league.accounts.models import OneTimeLink
from salad_league.accounts.queries import find_login_link, find_token
from salad_league.accounts.services import create_token
from tests.support import build


def test_a_user_is_renamed_and_switched_off(office):
    user = build.user()
    office.change(user, name="Olive   Romaine", is_active=False)
    user.refresh_from_db()
    assert (user.name, user.is_active, user.is_superuser) == ("Olive Romaine", False, False)


def test_operators_cannot_lock_themselves_out(office, operator):
    office.change(operator, name="Renamed", is_active=False, is_superuser=False)
    operator.refresh_from_db()
    assert (operator.name, operator.is_active, operator.is_superuser) == ("Renamed", True, True)


def test_a_login_link_is_issued_to_an_active_user_only(office):
    active, inactive = build.user(), build.user(is_active=False)
    page = office.act("issue_login_links", active, inactive)
    (secret,) = re.findall(r"/accounts/link/(\w+)/", page.text)
    assert find_login_link(secret).user == active
    assert OneTimeLink.objects.count() == 1
    assert "switched off" in page.text
    assert "no-store" in page["Cache-Control"]


def test_a_revoked_token_stops_working(office):
    token, secret = create_token(build.user(), "Scoreboard")
    office.act("revoke", token)
    assert find_token(secret) is None
