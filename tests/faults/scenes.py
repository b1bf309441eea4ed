"""Steps of a club's life, and checks on it, through the API. Every name here is made up."""

from datetime import date, timedelta

from tests.faults.servers import PATIENCE
from tests.support import build
from tests.support.site import eventually

AUDIT = "clubs_auditentry"
TOTALS = {"totals": build.totals()}


def until(probe):
    return eventually(probe, PATIENCE, pause=0.2)  # each asking is a request, or a new connection


def night(api, present, **settings):
    made = api("POST", "tournaments/", {"name": "Night", "rules": "classic", **settings})
    event = f"tournaments/{made['id']}/"
    for number in range(present):
        api("POST", f"{event}entries/", {"name": f"Player {number}", "check_in": True})
    return event


def await_draft(api, event):
    until(lambda: api("GET", f"{event}rounds/1/")["status"] == "draft")


def publish(api, event):
    return [f"games/{t['game']}/" for t in api("POST", f"{event}rounds/1/publish/")["tables"]]


def in_play(api, present):
    """A tournament whose first round is published, and its games."""
    event = night(api, present)
    api("POST", f"{event}rounds/")
    await_draft(api, event)
    return event, publish(api, event)


def check_seated_once(api, event, present):
    tables = [api("GET", game)["players"] for game in publish(api, event)]
    entered = [entry["player"] for entry in api.all(f"{event}entries/")]
    assert sorted(player for table in tables for player in table) == sorted(entered)
    assert (len(entered), len(api.all(f"{event}rounds/"))) == (present, 1)


def write_hand(api, game, number, **options):
    body = {"counts": build.counts()[number]}
    return api.send("PUT", f"{game}hands/{number}/", body, **options)


def check_scored_once(api, game, **options):
    kinds = [event["kind"] for event in api.all(f"{game}events/", **options)]
    assert sorted(kinds) == ["hand"] * 6 + ["result"]
    assert [row["totals"] for row in api.all(f"{game}results/", **options)] == [build.totals()]


def games_rated(api, **options):
    """How many games each rating rests on, once the ratings are up to date."""
    until(lambda: not api("GET", "ratings/status/", **options)["ratings_catching_up"])
    return [row["games"] for row in api.all("ratings/", **options)]


def previewed_import(api, games):
    """Of a file in which the same four play every game."""
    lines = ["game,date,player,score"] + [
        f"{game},{date(2020, 1, 1) + timedelta(game)},{name},{total}"
        for game in range(games)
        for name, total in zip(
            ("Ann", "Basil", "Clover", "Dill"), build.totals(seed=game % 5), strict=True
        )
    ]
    made = api("POST", "imports/", {"kind": "results", "text": "\n".join(lines)})
    await_import(api, job := f"imports/{made['id']}/", "preview")
    return job


def await_import(api, job, status="done"):
    until(lambda: api("GET", job)["status"] == status)


def check_imported_once(api, games):
    assert (len(api.all("games/")), len(api.all("players/"))) == (games, 4)
    assert len(api.all("audit/?action=results.imported")) == 1
    assert games_rated(api) == [games] * 4
