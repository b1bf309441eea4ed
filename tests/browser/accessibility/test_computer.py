"""The pages that only a laptop's operator sees."""

from unittest.mock import Mock

from django.urls import reverse

from salad_league.core import addresses
from salad_league.core.serving import control
from tests.browser.test_night import follow, press
from tests.support import build


def test_this_computer(browse, inspector, settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.ALLOWED_HOSTS = tmp_path, [*settings.ALLOWED_HOSTS]
    settings.BACKUP_DIR = tmp_path / "unplugged"
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.168.1.20", "10.8.0.2"])
    running = control.Running("0.0.0.0", 8000, control.Starter(Mock(), opens_browser=False))
    running.follow_the_network()
    monkeypatch.setattr(control, "current", running)
    page = browse(build.user(is_superuser=True))
    page.goto(reverse("computer-way-in"))
    inspector.check(page, "computer-way-in")
    follow(page, "This computer")
    press(page, "Back up now")
    page.get_by_text("is missing").wait_for()
    inspector.check(page, "computer")
    follow(page, "Download or go back")
    page.get_by_text("asked for").wait_for()
    inspector.check(page, "computer-backups")
