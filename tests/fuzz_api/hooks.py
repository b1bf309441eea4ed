"""Loaded by schemathesis, in its own environment: puts real ids into what it has made up."""

import json
import sqlite3
from collections import deque
from contextlib import closing
from pathlib import Path
from random import Random

import schemathesis

WORLD = json.loads(Path("world.json").read_text())
REAL = 0.9  # how often a made-up value gives way to a real one
OWNER = 0.8  # how often the owner calls
MOVE_ON = 0.25  # how often a scene that suits is left all the same


class Run:
    operation, changed, rng, scenes = None, False, Random(), deque()


def put_back():
    """Or one DELETE would leave every later request a 404."""
    with (
        closing(sqlite3.connect("start.sqlite3")) as start,
        closing(sqlite3.connect(WORLD["database"], timeout=60)) as live,
    ):
        start.backup(live)
    Run.changed = False


def begin(operation):
    Run.operation, Run.rng = operation.label, Random(f"{WORLD['seed']} {operation.label}")
    named = {parameter.name for parameter in operation.path_parameters} - WORLD["common"].keys()
    fitting = [scene for scene in WORLD["scenes"] if named <= scene.keys()]
    Run.scenes = deque(Run.rng.sample(fitting, len(fitting)) or [{}])
    if Run.changed:
        put_back()


def with_real(value, name, scene):
    """Only a value of the right type is replaced, so that wrong types still reach the server."""
    offered = [real for real in scene.get(name, ()) if type(real) is type(value)]
    if offered and Run.rng.random() < REAL:
        return Run.rng.choice(offered)
    if isinstance(value, dict):
        return {key: with_real(inner, key, scene) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_real(inner, name, scene) for inner in value]
    return value


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.operation.label != Run.operation:
        begin(case.operation)
    rng = Run.rng
    scene = WORLD["common"] | Run.scenes[0]
    if case.path_parameters and rng.random() < REAL:
        real = {name: rng.choice(scene[name]) for name in case.path_parameters if name in scene}
        case.path_parameters = {**case.path_parameters, **real}
    if case.query:
        case.query = with_real(dict(case.query), "", scene)
    if isinstance(case.body, dict):
        case.body = with_real(case.body, "", scene)
    headers = dict(case.headers or {})
    if token := WORLD["owner"] if rng.random() < OWNER else rng.choice(WORLD["others"]):
        headers["Authorization"] = f"Bearer {token}"
    if rng.random() < REAL:  # made-up keys repeat, and a used key is refused before all else
        headers.pop("Idempotency-Key", None)
    case.headers = headers


@schemathesis.hook
def after_call(context, case, response):
    with Path("answers.log").open("a") as log:
        log.write(f"{response.status_code} {case.operation.label}\n")
    # Most operations work in few states, so a scene that does not suit gives way to the next.
    if response.status_code in (404, 409) or Run.rng.random() < MOVE_ON:
        Run.scenes.rotate()
    if case.method.upper() != "GET" and response.status_code < 300:
        Run.changed = True
        if case.method.upper() == "DELETE" or case.operation.label.endswith("/me/delete/"):
            put_back()
