"""Opens the socket that the site listens on, and finds a port that is free."""

import errno
import os
import socket

from django.core.management import CommandError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"  # noqa: S104 (only when the operator asks)
EVERY_ADDRESS = (EVERYWHERE, "::")
LAST = 65535


def check(port: int) -> None:
    if not 0 <= port <= LAST:
        raise CommandError(f"A port is a number up to {LAST}, not {port}.")


def listen(host: str, port: int) -> socket.socket:
    check(port)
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


def first_free(port: int) -> int:
    """Returns this port or the next that is free, so that it tends to be the same each week."""
    return next((each for each in range(port, LAST + 1) if _is_free(each)), 0)


def _is_free(port: int) -> bool:
    """Tries both addresses, since Windows and macOS let two programs hold one each."""
    try:
        for host in (LOOPBACK, EVERYWHERE):
            with socket.socket() as probe:  # it never listens, so no firewall asks about it
                if os.name == "posix":  # or the last run's closed connections would count
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((host, port))
    except OSError:
        return False
    return True
