import asyncio
import errno
import gc
import io
import logging
import signal
import socket
from contextlib import suppress
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string

from salad_league.accounts.services import issue_setup_link
from salad_league.clubs.models import Club
from salad_league.core import addresses
from salad_league.core.backups import copies
from salad_league.core.commands import DatabaseCommand
from salad_league.core.errors import Refusal
from salad_league.core.jobs import workers

logger = logging.getLogger(__name__)

APPLICATION = "salad_league.asgi.application"
EVERY_ADDRESS = ("0.0.0.0", "::")  # noqa: S104 (recognised here, never the default)
FIRST_START = "Open this one-time link to create your account and club:"
NO_OPERATOR = (
    "The clubs here work, but the site has no operator, who can open its admin and every club.\n"
    "To become that, open this one-time link. A club's owner can give their usual address:"
)


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        import_string(APPLICATION).close()  # its event streams would never end by themselves
        await super().shutdown(sockets)
        await asyncio.to_thread(_back_up)


def _back_up() -> None:
    """Copies the embedded database, unless it is empty and would only push a good copy out."""
    try:
        if connection.vendor == "sqlite" and Club.objects.exists():
            copies.back_up(copies.Reason.STOP)
    except (Refusal, DatabaseError):
        logger.exception("No backup was made on stopping")
    finally:
        connection.close()


class Command(DatabaseCommand):
    help = "Migrate the database and serve the site. Without REDIS_URL, run the worker too."
    upgrades_shared_database = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 opens the site to this network"
        )
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = _listen(host, port)
        names = _names(host)
        settings.ALLOWED_HOSTS += [*names, socket.gethostname(), f"{socket.gethostname()}.local"]
        addresses.remember_site_url(f"http://{names[0]}:{listener.getsockname()[1]}")
        self._announce(for_phones=host in EVERY_ADDRESS or host in addresses.lan_addresses())
        connection.close()
        if not settings.REDIS_URL:
            workers.start_embedded_worker()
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
        # A page of a thousand rows makes many small objects, and by default the collector would
        # stop it to go through everything that is loaded.
        gc.freeze()
        gc.set_threshold(20_000, 20)
        server = Server(config)
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, server.handle_exit)  # its terminal's window was closed
        with suppress(KeyboardInterrupt):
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


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number up to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as failure:
        if failure.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what uses it, or choose another with --port "
                f"(with make: make run PORT={port + 1})."
            ) from None
        raise CommandError(f"Cannot listen on {host}:{port}: {failure.strerror}") from None
    # Connections inherit this; without it an answer's second packet waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _names(host: str) -> list[str]:
    """Lists what a browser can call this machine, the best first."""
    if host in EVERY_ADDRESS:
        return [*addresses.lan_addresses(), "127.0.0.1"]
    return [f"[{host}]" if ":" in host else host]
