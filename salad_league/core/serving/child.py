"""Runs the server in the child of `salad-league start`. It loads before Django is set up."""

import multiprocessing
import sys
from contextlib import suppress

import django
from django.core.management import CommandError, call_command

from salad_league.cli import prepare_process
from salad_league.core.serving.control import Starter


def serve(host: str, port: int, starter: Starter) -> None:
    prepare_process()
    with suppress(KeyboardInterrupt):
        django.setup()
        try:
            call_command("serve", host=host, port=port, starter=starter)
        except CommandError as failure:
            sys.exit(str(failure))
        finally:
            # A child waits for its own children before it closes their pool, and so for ever.
            for helper in multiprocessing.active_children():
                helper.kill()
