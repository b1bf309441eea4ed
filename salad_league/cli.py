"""Provides the `salad-league` command: Django's commands, under names with hyphens."""

import atexit
import gc
import io
import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# These run without the settings, so they need no data folder. Each names its app.
STANDALONE = {"rate": "tournaments", "replay": "games", "seat": "tournaments", "simulate": "games"}

OVERVIEW = """\
usage: salad-league COMMAND [options]

  start           Serve the site on this computer, and open it in the browser
  add-launcher    Add an icon that does that, on macOS or Linux
  serve           Serve the site
  worker          Run background work apart from the site (with REDIS_URL)
  create-club     Create a club and its owner
  login-link      Print a one-time link to log in and set a password
  demo            Add a made-up club
  import-players  Add players from a spreadsheet or a list
  import-results  Add past games from a spreadsheet
  undo-import     Take out what an import added
  export          Write a club's whole archive to a file
  restore         Bring a club's archive into this site
  backup          Back up the database, or list its copies
  restore-backup  Go back to one of those copies
  rate            Rate the players of a results file
  replay          Check and score game records
  seat            Print a schedule with the fewest repeats
  simulate        Let bots play each other

`salad-league COMMAND --help` explains one. `salad-league help` lists Django's commands too.
"""


def prepare_process() -> None:
    """Sets up the console and the garbage collector, before anything large is imported."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a letter of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    # By default the collector goes through every loaded module many times: while they load, while
    # a long page is drawn, and on the way out.
    gc.set_threshold(20_000, 20)
    atexit.register(gc.freeze)


def main() -> None:
    prepare_process()
    try:
        _dispatch()
    except BrokenPipeError:  # as in `salad-league replay FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _dispatch() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "salad_league.settings")
    name, *options = sys.argv[1:] or ["--help"]
    arguments = ["salad-league", name.replace("-", "_"), *options]
    if name in ("-h", "--help"):
        sys.stdout.write(OVERVIEW)
    elif name == "--version":
        sys.stdout.write(f"{version('salad-league')}\n")
    elif name in STANDALONE:
        load_command_class(STANDALONE[name], name).run_from_argv(arguments)
    else:
        _run_with_settings(arguments)


def _run_with_settings(arguments: list[str]) -> None:
    from django.conf import settings

    try:
        # Django would swallow a mistake in the settings and report an unknown command.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as mistake:
        sys.exit(str(mistake))
    execute_from_command_line(arguments)
