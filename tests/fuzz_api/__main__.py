"""Builds the site, serves it, runs schemathesis and reports how far its requests got."""

# ruff: noqa: T201

import argparse
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.support.site import Site

HERE = Path(__file__).parent.resolve()
# The site is made for the run: no real database, broker or mail server may be reached.
UNSET = ("DATABASE_URL", "REDIS_URL", "EMAIL_", "SITE_URL", "SALAD_")


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `st run`.")
    parser.add_argument("--schemathesis", default="schemathesis", help="the program to run")
    parser.add_argument("--seed", type=int, default=1)
    options, passed_on = parser.parse_known_args()
    if not (program := shutil.which(options.schemathesis)):
        parser.error(f"There is no program {options.schemathesis}. Run `make fuzz-api`.")
    for name in [name for name in os.environ if name.startswith(UNSET)]:
        del os.environ[name]
    began = time.monotonic()
    with TemporaryDirectory() as folder, Site(folder) as site:
        build(site, Path(folder), options.seed)
        site.serve()
        command = [Path(program).absolute(), "--config-file", HERE / "schemathesis.toml", "run"]
        command += [f"{site.url}/api/schema/", f"--seed={options.seed}", *passed_on]
        variables = {"SCHEMATHESIS_HOOKS": str(HERE / "hooks.py"), "no_proxy": "127.0.0.1"}
        run = subprocess.run(command, cwd=folder, env=os.environ | variables, check=False)
        report(Path(folder, "answers.log"), time.monotonic() - began)
        crashes = crashes_in(site.output)
    print(f"Tracebacks in the server's log: {len(crashes)}", *crashes[:10], sep="\n")
    sys.exit(run.returncode or int(bool(crashes)))


def crashes_in(log):
    """A worker's failure is in no answer. But putting the database back does delete its rows."""
    records = re.split(r"\n(?=\d{4}-\d\d-\d\d )", log)
    return [each for each in records if "Traceback" in each and "has just deleted that" not in each]


def build(site, folder, seed):
    os.environ["SALAD_DATA_DIR"] = site.env["SALAD_DATA_DIR"]
    os.environ["DJANGO_SETTINGS_MODULE"] = "salad_league.settings"
    django.setup()
    from django.db import connection

    from tests.fuzz_api.world import build_world

    world = build_world() | {"seed": seed, "database": str(connection.settings_dict["NAME"])}
    with closing(sqlite3.connect(folder / "start.sqlite3")) as start:
        connection.connection.backup(start)
    connection.close()
    (folder / "world.json").write_text(json.dumps(world))
    (folder / "answers.log").touch()


def report(log, seconds):
    statuses = defaultdict(list)
    for line in log.read_text().splitlines():
        status, operation = line.split(" ", 1)
        statuses[operation].append(int(status))
    every = [status for seen in statuses.values() for status in seen]
    unreached = {name: seen for name, seen in statuses.items() if min(seen) >= 300}
    print(f"{len(every)} requests to {len(statuses)} operations in {seconds:.0f} s")
    print(", ".join(f"{status}: {every.count(status)}" for status in sorted(set(every))))
    print(f"{len(statuses) - len(unreached)} operations succeeded at least once. The others:")
    for name, seen in sorted(unreached.items()):
        print(f"  {name} {sorted(set(seen))}")


main()
