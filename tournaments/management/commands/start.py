import multiprocessing
import signal
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from filelock import FileLock, Timeout

from salad_league.accounts.services import issue_setup_link
from salad_league.core import addresses
from salad_league.core.backups import process_locks
from salad_league.core.commands import plain_errors
from salad_league.core.serving import child, control, ports
from tournaments.computer import queries, services

POLL_SECONDS = 0.1
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four


class Command(BaseCommand):
    """Runs `serve` as a child, and again whenever the This computer page asks for that."""

    help = "Serve the site on this computer, and open it in the browser."
    requires_system_checks = []
    pipe: "Connection | None" = None
    is_stopping = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000, or the next free one")
        parser.add_argument("--no-browser", action="store_true", help="only print the address")

    def handle(self, *args: Any, port: int, no_browser: bool, **options: Any) -> None:
        ports.check(port)
        self.opens_browser = not no_browser
        lock = FileLock(settings.DATA_DIR / "start.lock", timeout=POLL_SECONDS)
        with plain_errors():
            while not process_locks.is_in_use("serving"):
                with suppress(Timeout), lock:  # else an earlier double click is still starting it
                    return self._supervise(port)
            self.stdout.write(f"Salad League is already running, at {addresses.local_url()}")
            return self._open(webbrowser.open, is_first=True)

    def _supervise(self, port: int) -> None:
        self.stdout.write("Starting Salad League, which can take a minute. Leave this window open.")
        self.stdout.flush()
        for number in (getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._stop)
        restart = self._serve(port, [], is_first=True)
        while restart and not self.is_stopping:
            notes = services.finish_restart(restart)
            self.stdout.writelines(f"{text}\n" for _level, text in notes)
            self.stdout.flush()
            restart = self._serve(addresses.local_port(), notes, is_first=False)

    def _serve(
        self, port: int, notes: list[tuple[int, str]], *, is_first: bool
    ) -> control.Restart | None:
        """Runs the server until it ends, and returns what it asked for as it did."""
        self.pipe, far_end = multiprocessing.Pipe()
        host = ports.EVERYWHERE if queries.lets_phones_in() else ports.LOOPBACK
        arguments = (
            host,
            ports.first_free(port),
            control.Starter(far_end, self.opens_browser, notes),
        )
        server = multiprocessing.get_context("spawn").Process(target=child.serve, args=arguments)
        with self.pipe as pipe, far_end:  # if this process fails, closing them ends the server
            server.start()
            if self.is_stopping:
                self._stop()
            while server.is_alive() and not process_locks.is_in_use("serving"):
                time.sleep(POLL_SECONDS)
            if server.is_alive() and not self.is_stopping:
                self._open(control.open_in_browser, is_first=is_first)
            while server.is_alive():
                server.join(1)  # on Windows, no signal interrupts this
            if server.exitcode and not self.is_stopping:
                raise CommandError("Salad League could not go on. The cause is above.")
            return pipe.recv() if pipe.poll() else None

    def _open(self, show: Callable[[str], object], *, is_first: bool) -> None:
        """Opens the set-up while the site has no operator, and otherwise the site, once."""
        link = issue_setup_link()
        connection.close()
        if self.opens_browser and (link or is_first):
            show(addresses.local_url(link or "/"))

    def _stop(self, *_signal: object) -> None:
        self.is_stopping = True
        if self.pipe:
            with suppress(OSError):  # between two servers
                self.pipe.send("stop")
