"""Every route that answers a GET with a page. They are read from the URL table."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.browser.accessibility.scenery import Scenery
from tests.crosscutting.access import routes
from tests.crosscutting.access.test_every_route import walk

FILES_AND_DATA = """account-data archive-download calendar-club calendar-members calendar-night
calendar-own download-club-results download-players download-ratings download-results
download-seating download-standings online-frames online-record revision-csv revision-xlsx
season-csv season-xlsx table-sync download-statement table-manifest pad-manifest
download-entrants download-teams download-season-teams"""
REDIRECTS = """account_confirm_reauthentication_code account_request_reauthentication_code api-root
online-seat"""
# These need steps before them, which the other accessibility tests take.
IN_A_FLOW = """account_confirm_login_code account_set_password api-docs dispute-settle door-add
online-hand-on register computer computer-backups computer-download computer-way-in"""
SIGNED_OUT = """account_confirm_email account_login account_signup account_reset_password
account_reset_password_from_key guest-entry invitation login-link player-link setup
setup-from-backup"""


def pages():
    readable = {name for name, methods in routes.PAGES.items() if "get" in methods}
    others = f"{FILES_AND_DATA} {REDIRECTS} {IN_A_FLOW}".split()
    wanted = (readable | routes.UNWALKED).difference(others, routes.OPTIONAL_LOGINS)
    return {name: needed for name, needed in walk() if name in wanted}


@pytest.mark.slow
def test_every_page(browse, inspector, settings):
    settings.MAIL_CONFIGURED = True
    scenery = Scenery()
    owner, stranger, not_shown = browse(scenery.owner), browse(), []
    for name, needed in pages().items():
        page = stranger if name in SIGNED_OUT.split() else owner
        answer = page.goto(scenery.address(name, needed))
        if answer.status == 200 and resolve(urlsplit(page.url).path).url_name == name:
            inspector.check(page, name)
        else:
            not_shown.append(f"{name} gave {answer.status} at {page.url}")
    assert not_shown == []
    for name, needed in walk():
        if name in FILES_AND_DATA.split() and "secret" not in needed:
            answer = owner.request.get(scenery.address(name, needed))
            assert answer.ok, name
            assert "html" not in answer.headers["content-type"], name
    assert len(inspector.seen) > 100
