"""Remakes the guide's pictures from the demo club, on a throwaway site. Needs Chromium.

Each picture is the top of a page that is named by its route, so a redesign changes nothing here.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

import django
from playwright.sync_api import sync_playwright

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "guide" / "pictures"
COMMAND = [sys.executable, "-c", "from salad_league.cli import main; main()"]
# The name that the pictures show. The browser maps it to the throwaway site on loopback.
HOST = "salad.test"
SITE_URL = f"http://{HOST}"
START_SECONDS = 90


class Picture(NamedTuple):
    path: str
    width: int = 1120
    height: int = 720
    media: Literal["screen", "print"] = "screen"


def choose_pictures() -> dict[str, Picture]:
    from django.urls import reverse

    from games.models import Game
    from tournaments.models import Tournament

    nights = Tournament.objects.select_related("season").order_by("starts_at")
    played = nights.filter(rounds__isnull=False).distinct()
    *_, last_week, tonight = played
    next_week = nights.filter(starts_at__gt=tonight.starts_at)[0]
    unfinished = Game.objects.filter(results=None).latest("version")

    def page(route: str, row: Any, *more: object) -> str:
        return reverse(route, args=["demo", row.public_id, *more])

    return {
        "registration": Picture(page("tournament", next_week)),
        "door": Picture(page("desk", next_week), height=800),
        "desk": Picture(page("desk", tonight)),
        "projector": Picture(page("projector", tonight), height=630),
        "phone": Picture(reverse("table", args=[unfinished.code]), width=360, height=820),
        "paper": Picture(page("paper-sheet", unfinished), 760, 780, "print"),
        "standings": Picture(page("standings", last_week)),
        "season": Picture(page("season", tonight.season)),
    }


def sign_in() -> dict[str, str]:
    """Makes an owner of the demo club, and returns the cookie of their session."""
    from django.conf import settings
    from django.test import Client

    from salad_league.accounts.models import User
    from salad_league.clubs.models import Club, Role

    owner = User.objects.create(email="organiser@example.org", name="Organiser")
    Club.objects.get().memberships.create(user=owner, role=Role.OWNER)
    client = Client()
    client.force_login(owner)
    name = settings.SESSION_COOKIE_NAME
    return {"name": name, "value": client.cookies[name].value, "url": SITE_URL}


@contextmanager
def serving() -> Iterator[int]:
    """Runs the site on a free loopback port, and yields the port once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*COMMAND, "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:  # noqa: S603
        try:
            deadline = time.monotonic() + START_SECONDS
            while not is_listening(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit("The site did not start.")
                time.sleep(0.2)
            yield port
        finally:
            server.kill()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def take(pictures: dict[str, Picture], cookie: dict[str, str], chromium: str, port: int) -> None:
    options = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{port}", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=options)
        page = browser.new_page(locale="en-CA", color_scheme="light")
        page.context.add_cookies([cookie])
        for name, picture in pictures.items():
            page.set_viewport_size({"width": picture.width, "height": picture.height})
            page.emulate_media(media=picture.media)
            answer = page.goto(SITE_URL + picture.path)
            if not (answer and answer.ok) or answer.request.redirected_from:
                sys.exit(f"{picture.path} did not open.")
            page.wait_for_timeout(1000)  # for the pages that a script draws
            page.screenshot(path=PICTURES / f"{name}.png")


def main() -> None:
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        sys.exit("This needs Chromium on PATH.")
    with tempfile.TemporaryDirectory() as folder:
        # A real site's database, broker and mail server are left alone.
        for variable in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            os.environ.pop(variable, None)
        os.environ.update(
            SALAD_DATA_DIR=folder, SITE_URL=SITE_URL, DJANGO_SETTINGS_MODULE="salad_league.settings"
        )
        subprocess.run([*COMMAND, "demo"], check=True, stdout=subprocess.DEVNULL)  # noqa: S603
        django.setup()
        pictures, cookie = choose_pictures(), sign_in()
        with serving() as port:
            take(pictures, cookie, chromium, port)


if __name__ == "__main__":
    main()
