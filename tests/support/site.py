"""The installed command, run as a user runs it, on a free loopback port."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from urllib.parse import urljoin, urlsplit

OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(probe, seconds=90, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return found


class Site:
    def __init__(self, folder, **variables):
        self.log = Path(folder, "output.log")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = []
        self.clubs = {}  # each one's login link and token, by its slug
        unset = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")
        self.env = {name: value for name, value in os.environ.items() if name not in unset}
        self.env |= {"SALAD_DATA_DIR": str(Path(folder, "data")), "PYTHONUTF8": "1", **variables}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def command(self, *arguments):
        return [sys.executable, "-c", "from salad_league.cli import main; main()", *arguments]

    def run(self, *arguments):
        return subprocess.run(
            self.command(*arguments), env=self.env, capture_output=True, text=True, timeout=120
        )

    def launch(self, *arguments):
        with self.log.open("a") as output:
            process = subprocess.Popen(
                self.command(*arguments), env=self.env, stdout=output, stderr=output
            )
        self.processes.append(process)
        return process

    def serve(self, *options):
        process = self.launch("serve", "--port", str(self.port), *options)

        def ready():
            assert process.poll() is None, self.output
            try:
                with OPENER.open(f"{self.url}/healthz", timeout=10):
                    return True
            except OSError:
                return False

        eventually(ready, 90)
        return process

    def kill(self):
        while self.processes:
            process = self.processes.pop()
            process.kill()
            process.wait()

    @property
    def database(self):
        return Path(self.env["SALAD_DATA_DIR"], "salad-league.sqlite3")

    def install_database(self, original):
        self.database.parent.mkdir(mode=0o700)
        shutil.copy(original, self.database)

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def setup_link(self):
        return re.findall(r"http\S+/setup/\S+", self.output)[-1]

    def create_club(self, slug):
        made = self.run("create-club", slug, "--name", slug, "--owner", "o@example.org", "--token")
        assert made.returncode == 0, made.stderr
        self.clubs[slug] = made.stdout.splitlines()[1], made.stdout.splitlines()[-1]

    def add_club(self, slug):
        """Has the owner of "hall" create a club through the running server, and gives its API."""
        self.club_api("hall")("POST", "/api/v1/clubs/", {"slug": slug, "name": slug})
        self.clubs[slug] = self.clubs["hall"]
        return self.club_api(slug)

    def club_api(self, slug):
        """Gives a function that calls a club's API as the owner. A new slug creates the club."""
        if slug not in self.clubs:
            self.create_club(slug)
        login_link, token = self.clubs[slug]

        def call(method, path, body=None, token=token):
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            data = None if method == "GET" else json.dumps(body or {}).encode()
            url = urljoin(f"{self.url}/api/v1/clubs/{slug}/", path)
            with OPENER.open(urllib.request.Request(url, data, headers, method=method)) as answer:
                return None if answer.status == 204 else json.load(answer)

        call.login_link = (self.env.get("SITE_URL") or self.url) + urlsplit(login_link).path
        call.club_url = f"{self.url}/clubs/{slug}/"
        return call
