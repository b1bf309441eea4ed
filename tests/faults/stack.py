"""The hosted site as plain processes, with the commands and numbers that docker-compose.yml gives.

It needs no pytest and no Django, so that a benchmark can use it:

    with Stack(folder) as stack:
        api = stack.club("hall")
        api("POST", "players/", {"name": "Ann"}, web=1)
"""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests import ROOT
from tests.faults.client import Api
from tests.faults.servers import PATIENCE, Postgres, Process, Redis, reserved_port
from tests.support.site import OPENER, eventually

# Whatever these say outside, they must not lead the stack to another installation.
NOT_INHERITED = ("SALAD_", "PG", "EMAIL_", "DJANGO_", "CELERY_", "SECRET_KEY")


def compose_services():
    return yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def compose_commands():
    """The command of each container that is built from the Dockerfile."""
    default = json.loads(re.search(r"^CMD (.+)", (ROOT / "Dockerfile").read_text(), re.M)[1])
    return [
        service.get("command", default)
        for service in compose_services().values()
        if "build" in service
        for _replica in range(service.get("deploy", {}).get("replicas", 1))
    ]


class Web(Process):
    def __init__(self, name, command, folder, **options):
        port = reserved_port()
        self.url = f"http://127.0.0.1:{port}"
        # The last --host counts: outside a container, it must not listen on every address.
        on_loopback = [*command, "--host", "127.0.0.1", "--port", str(port)]
        super().__init__(name, on_loopback, folder, **options)

    def answers(self):
        try:
            with OPENER.open(f"{self.url}/healthz", timeout=10):
                return True
        except OSError:
            return False


class Stack:
    def __init__(self, folder, **variables):
        self.folder, self._variables = Path(folder), variables
        self.webs, self.workers, self._token = [], [], None

    def __enter__(self):
        with ExitStack() as started:
            self.redis = Redis(self.folder, compose_services()["redis"]["command"])
            started.callback(self.redis.stop)
            self.postgres = Postgres(self.folder)
            started.callback(self.postgres.remove)
            self.env = self._environment()
            for command in compose_commands():
                started.callback(self._add(command).stop)
            self.start()
            self._started = started.pop_all()
        return self

    def __exit__(self, *_):
        self._started.close()

    @property
    def processes(self):
        return {process.name: process for process in (*self.webs, *self.workers)}

    def start(self):
        """Starts whatever is not running, in Compose's order, and waits until all are at work."""
        for needed in (self.postgres, self.redis, self.webs[0]):
            needed.start()
        for process in self.processes.values():
            process.launch()
        for process in self.processes.values():
            process.start()
        eventually(lambda: self.redis.listening_workers() == len(self.workers), PATIENCE)

    def run(self, *arguments):
        """What a `salad-league` command prints."""
        command = _installed(["salad-league", *arguments])
        done = subprocess.run(command, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def club(self, slug):
        """Creates a club, and gives its API as the owner."""
        urls = [web.url for web in self.webs]
        if self._token:
            Api(urls, "", self._token)("POST", "clubs/", {"slug": slug, "name": slug})
        else:
            owner = ("--owner", "owner@example.org", "--token")
            self._token = self.run("create-club", slug, "--name", slug, *owner).splitlines()[-1]
        return Api(urls, f"clubs/{slug}/", self._token)

    def _environment(self):
        kept = {k: value for k, value in os.environ.items() if not k.startswith(NOT_INHERITED)}
        return kept | {
            "PYTHONUNBUFFERED": "1",
            "SALAD_DATA_DIR": str(self.folder / "data"),
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "SITE_URL": "",
            **self._variables,
        }

    def _add(self, command):
        kind, group = (Web, self.webs) if "serve" in command else (Process, self.workers)
        name = f"{'web' if kind is Web else 'worker'}-{len(group)}"
        env = self.env | {"PGAPPNAME": name}  # so PostgreSQL can say whose a connection is
        group.append(kind(name, _installed(command), self.folder, env=env))
        return group[-1]


def _installed(command):
    return [Path(sys.executable).with_name(command[0]), *command[1:]]
