"""A PostgreSQL and a Redis of one's own, which can be stopped without harm to anyone else's."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

import psycopg
import redis

from tests.support.site import eventually

PATIENCE = 120  # seconds; only a failure waits this long

_reservations = []


class NotInstalledError(Exception):
    pass


def reserved_port():
    """A free one. Linux then gives it to nobody else, even while its server is down."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        _reservations.append(holder)
    else:
        holder.close()
    return port


class Process:
    """It can be started again. `log` holds the output of all its lives."""

    def __init__(self, name, command, folder, **options):
        self.name, self.log = name, Path(folder, f"{name}.log")
        self._command, self._options, self._child = command, {"cwd": folder, **options}, None

    @property
    def is_running(self):
        return self._child is not None and self._child.poll() is None

    @property
    def pid(self):
        return self._child.pid

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def launch(self):
        if not self.is_running:
            with self.log.open("a") as output:
                self._child = subprocess.Popen(
                    self._command, stdout=output, stderr=output, **self._options
                )

    def start(self):
        def is_ready():
            assert self.is_running, f"{self.name} has stopped:\n{self.output}"
            return self.answers()

        self.launch()
        eventually(is_ready, PATIENCE)

    def answers(self):
        return True

    def send_signal(self, number):
        self._child.send_signal(number)

    def stop(self, how=signal.SIGKILL):
        if self.is_running:
            self.send_signal(how)
            self._child.wait(PATIENCE)


class Redis(Process):
    def __init__(self, folder, command=("redis-server", "--save", "")):
        if not shutil.which(command[0]):
            raise NotInstalledError("needs redis-server on PATH")
        port = reserved_port()
        super().__init__("redis", [*command, "--bind", "127.0.0.1", "--port", str(port)], folder)
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url, decode_responses=True)

    def answers(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False

    def listening_workers(self):
        return sum(client["cmd"] == "brpop" for client in self.client.client_list())


class Postgres(Process):
    """As in docker-compose.yml, it has no network: a socket in its folder is the only way in."""

    CLEANLY, CRASH = signal.SIGINT, signal.SIGQUIT

    def __init__(self, folder):
        programs, account = _postgres_programs(), {}
        # A socket's path must be short, and another account must be able to reach this one.
        self._home = home = tempfile.mkdtemp(prefix="salad-postgres-", dir="/tmp")
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(home, nobody.pw_uid, nobody.pw_gid)
        options = {"cwd": home, "env": {"LC_ALL": "C"}, **account}
        create = [programs / "initdb", "-D", "data", "-U", "salad", "-A", "trust", "-E", "UTF8"]
        made = subprocess.run([*create, "--no-sync"], capture_output=True, text=True, **options)
        assert made.returncode == 0, made.stderr
        command = [programs / "postgres", "-D", "data", "-p", "5432", "-k", home, "-h", ""]
        super().__init__("postgres", command, folder, **options)
        self.url = f"postgres://salad@{quote(home, safe='')}:5432/postgres"

    def connect(self, **options):
        return psycopg.connect(self.url, **options)

    def rows(self, query, *values):
        with self.connect() as connection:
            return connection.execute(query, values).fetchall()

    def answers(self):
        try:
            return bool(self.rows("SELECT 1"))
        except psycopg.OperationalError:
            return False

    def stop(self, how=CRASH):
        super().stop(how)

    def remove(self):
        self.stop()
        shutil.rmtree(self._home)


def _postgres_programs():
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    # Debian keeps them off the PATH.
    if found := list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return max(found, key=lambda path: float(path.parts[-3])).parent
    raise NotInstalledError("needs PostgreSQL's initdb on PATH")
