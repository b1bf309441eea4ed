import asyncio
import gc
import io
import logging
import signal
import socket
import time
from contextlib import suppress
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandParser
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string

from salad_league.accounts.services import issue_setup_link
from salad_league.clubs.models import Club
from salad_league.core import addresses
from salad_league.core.backups import copies, files, process_locks
from salad_league.core.commands import DatabaseCommand
from salad_league.core.errors import Refusal
from salad_league.core.jobs import workers
from salad_league.core.serving import control, ports, windows_console

logger = logging.getLogger(__name__)

APPLICATION = "salad_league.asgi.application"
TICKS_BETWEEN_NETWORK_CHECKS = 50  # uvicorn ticks ten times a second
FIRST_START = "Open this one-time link to create your account and club:"
NO_OPERATOR = (
    "The clubs here work, but the site has no operator, who can open its admin and every club.\n"
    "To become that, open this one-time link. A club's owner can give their usual address:"
)


class Server(uvicorn.Server):
    def __init__(self, listener: socket.socket, running: control.Running) -> None:
        config = uvicorn.Config(
            import_string(APPLICATION),
            interface="asgi3",
            lifespan="off",
            log_config=None,
            access_log=False,  # addresses can hold secrets
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self.listener, self.running = listener, running

    def stop(self) -> None:
        self.running.restart, self.running.ends_at = None, time.monotonic()

    async def on_tick(self, counter: int) -> bool:
        running = self.running
        if counter % TICKS_BETWEEN_NETWORK_CHECKS == 0:
            with suppress(OSError):
                await asyncio.to_thread(running.follow_the_network)
        if running.starter and running.starter.wants_to_stop():
            self.stop()
        elif self.listener.fileno() == -1:  # asyncio on Windows closes it if one `accept` fails
            running.restart = running.restart or control.Restart()
            return True
        is_due = running.ends_at is not None and running.ends_at <= time.monotonic()
        return await super().on_tick(counter) or is_due

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        import_string(APPLICATION).close()  # its event streams would never end by themselves
        await super().shutdown(sockets)
        if self.running.starter and self.running.restart:
            self.running.starter.pipe.send(self.running.restart)
        else:
            await asyncio.to_thread(_back_up)


def _back_up() -> None:
    """Copies the embedded database, unless it is empty and would only push a good copy out."""
    try:
        if connection.vendor == "sqlite" and Club.objects.exists():
            with connection.cursor() as cursor:  # so that its one file is whole once the site stops
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            copies.back_up(files.Reason.STOP)
    except (Refusal, DatabaseError):
        logger.exception("No backup was made on stopping")
    finally:
        connection.close()


class Command(DatabaseCommand):
    help = "Migrate the database and serve the site. Without REDIS_URL, run the worker too."
    upgrades_shared_database = True
    stealth_options = ("starter",)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default=ports.LOOPBACK, help="0.0.0.0 opens the site to this network"
        )
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = ports.listen(host, port)
        running = control.Running(host, listener.getsockname()[1], options.get("starter"))
        running.follow_the_network()
        control.current = running
        self._announce(for_phones=running.is_open_to_phones)
        connection.close()
        if not settings.REDIS_URL:
            workers.start_embedded_worker()
        server = Server(listener, running)
        gc.freeze()  # so that no request waits while the collector goes through the modules
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, server.handle_exit)  # its terminal's window was closed
        windows_console.prepare(server.stop)
        with suppress(KeyboardInterrupt), process_locks.in_use("serving"):
            server.run([listener])
        self.stdout.write("Stopped.")

    def _announce(self, *, for_phones: bool) -> None:
        self.stdout.write(f"\nSalad League is at {addresses.site_url()}/")
        if for_phones and addresses.reachable_by_phones():
            code = io.StringIO()
            segno.make_qr(f"{addresses.site_url()}/").terminal(code, compact=True, border=2)
            try:
                self.stdout.write(f"Phones can scan this code:\n\n{code.getvalue()}")
            except UnicodeEncodeError:
                self.stdout.write("This terminal cannot draw a QR code; the desk page shows one.")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}. Stop it with Ctrl+C.")
        if link := issue_setup_link():
            purpose = NO_OPERATOR if Club.objects.exists() else FIRST_START
            self.stdout.write(f"\n{purpose}\n\n    {link}\n\n")
        self.stdout.flush()
