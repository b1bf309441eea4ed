"""Backs up PostgreSQL with `pg_dump`, and restores it with `pg_restore` and `psql`."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from salad_league.core.backups import files
from salad_league.core.errors import Conflict

SUFFIX = ".dump"
SIGNATURE = b"PGDMP"
NOT_SET_UP = "backups_not_set_up"
_ROWS_OF = re.compile(rb"COPY \S+\.(\w+) \(.*\) FROM stdin;\s*")


def has_database() -> bool:
    return "django_migrations" in connection.introspection.table_names()


def dump(target: Path) -> None:
    with files.written_whole(target) as partial:
        _run_on_server("pg_dump", "--format=custom", "--lock-wait-timeout=20s", f"--file={partial}")


def unpack(backup: Path, scratch: Path) -> files.Unpacked:
    script = _as_script(backup, scratch / "unpacked.sql")
    rows: dict[bytes, list[bytes]] = {}
    with script.open("rb") as lines:
        for line in lines:
            table = _ROWS_OF.fullmatch(line)
            if table and table[1] in (b"django_migrations", b"clubs_club"):
                rows[table[1]] = list(takewhile(lambda row: row.strip() != rb"\.", lines))
    if len(rows) < 2:
        raise OSError(_("it lacks Salad League's tables"))
    steps = (row.decode().split("\t") for row in rows[b"django_migrations"])
    migrations = {(app, name) for _id, app, name, _applied in steps}
    return files.Unpacked(script, migrations, has_club=bool(rows[b"clubs_club"]))


def install(unpacked: Path, amend: Callable[[], object]) -> Path | None:
    """Loads a backup and amends it. Returns where the replaced database is kept."""
    kept = files.new_path(files.Reason.RESTORE, SUFFIX) if has_database() else None
    if kept:
        dump(kept)
    _load(unpacked)
    try:
        amend()
    except BaseException:
        if kept:  # unamended, the backup would bring back people who have left
            _load(_as_script(kept, unpacked))
        raise
    return kept


def _as_script(backup: Path, script: Path) -> Path:
    """Turns a dump into SQL, which reads and so checks all of it."""
    portable = ("--no-owner", "--no-privileges", "--no-comments", "--clean", "--if-exists")
    _run("pg_restore", *portable, f"--file={script}", str(backup.absolute()))
    return script


def _load(script: Path) -> None:
    """Replaces every table in one transaction, those that are newer than the backup too."""
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    drop = [f"--command=SET lock_timeout = '20s'; DROP TABLE {tables} CASCADE"] if tables else []
    whole = ("--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1")
    _run_on_server("psql", *whole, *drop, f"--file={script}")


def _run_on_server(program: str, *arguments: str) -> None:
    """Passes the password in the environment, since other users can read a command line."""
    server = _server()
    variables = {"PGPASSWORD": password} if (password := server.pop("password", "")) else {}
    _run(program, *arguments, "--no-password", f"--dbname={make_conninfo(**server)}", **variables)


def _server() -> dict[str, Any]:
    if settings.BACKUP_DATABASE_URL:
        return conninfo_to_dict(settings.BACKUP_DATABASE_URL)
    with connection.cursor() as cursor:
        [[process]] = cursor.execute("SELECT pg_backend_pid()")
    # A pooler makes up the number that it greets with. It would hand the session's settings,
    # which these programs change, on to the site's own queries.
    if process != connection.connection.info.backend_pid:
        message = _("Backups cannot pass through a pooler. Set SALAD_BACKUP_DATABASE_URL.")
        raise Conflict(NOT_SET_UP, message)
    parameters = connection.get_connection_params().items()
    return {name: value for name, value in parameters if isinstance(value, str | int)}


def _run(program: str, *arguments: str, **variables: str) -> None:
    if not (path := shutil.which(program)):
        message = _("Backups of PostgreSQL need %(program)s. Install its client programs.")
        raise Conflict(NOT_SET_UP, message % {"program": program})
    done = subprocess.run(  # noqa: S603 (no shell, and no visitor's text)
        [path, *arguments], env=os.environ | variables, capture_output=True, check=False
    )
    if done.returncode:
        raise OSError(" ".join(done.stderr.decode(errors="replace").split()).rstrip("."))
