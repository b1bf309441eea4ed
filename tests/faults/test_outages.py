"""Redis, PostgreSQL and the mail server fail and come back. The site's processes keep running."""

import re
import signal
from itertools import islice

import pytest

from salad_league.clubs.mail.services.delivery import FIRST_WAIT
from tests.faults import holding, scenes
from tests.faults.scenes import TOTALS, until, write_hand
from tests.faults.servers import PATIENCE
from tests.support import build
from tests.support.site import OPENER


@pytest.fixture(autouse=True)
def nothing_else_dies(stack):
    yield
    assert [name for name, process in stack.processes.items() if not process.is_running] == []


def totals(api, event, web=0):
    return sorted(row["total"] for row in api.all(f"{event}standings/", web=web) if row["total"])


def test_redis_goes_down_and_comes_back_empty(stack, api, recovery):
    event = scenes.night(api, 8)
    stack.redis.stop()
    with recovery("Redis down: a round is seated"):
        api("POST", f"{event}rounds/")
        scenes.await_draft(api, event)
    first, second = scenes.publish(api, event)
    for number in range(1, 6):
        assert write_hand(api, first, number, web=number % 2).status == 200
    with recovery("Redis down: a game's last hand is answered"):
        assert write_hand(api, first, 6, key=first).status == 200
    assert totals(api, event) == totals(api, event, web=1) == sorted(build.totals())
    assert scenes.games_rated(api) == [1] * 4

    with recovery("Redis back: both workers listen again"):
        stack.redis.start()
        until(lambda: stack.redis.listening_workers() == 2)
    assert write_hand(api, first, 6, key=first, web=1).replayed
    scenes.check_scored_once(api, first)
    api("POST", f"{second}results/", TOTALS)
    assert stack.redis.client.info("commandstats")["cmdstat_lpush"]["calls"]  # tasks flow again
    assert totals(api, event) == totals(api, event, web=1) == sorted(build.totals() * 2)
    assert scenes.games_rated(api) == [1] * 8


def test_redis_hangs(stack, api, recovery):
    _event, [game] = scenes.in_play(api, 4)
    stack.redis.send_signal(signal.SIGSTOP)
    try:
        with recovery("Redis hanging: a result is answered"):
            api("POST", f"{game}results/", TOTALS)
        assert scenes.games_rated(api) == [1] * 4
    finally:
        stack.redis.send_signal(signal.SIGCONT)
    until(lambda: stack.redis.listening_workers() == 2)
    assert len(api.all(f"{game}results/")) == 1


def test_postgres_crashes_during_a_score_a_seating_and_an_import(stack, api, meanwhile, recovery):
    _event, [game] = scenes.in_play(api, 4)
    seated, imported = stack.club("seated"), stack.club("imported")
    event, job = scenes.night(seated, 8), scenes.previewed_import(imported, 50)
    assert [write_hand(api, game, number).status for number in range(1, 6)] == [200] * 5
    with holding.writes_to(stack, "tournaments_place", "games_result") as hold:
        seated("POST", f"{event}rounds/")
        hold.caught('INSERT INTO "tournaments_place"')
        imported("POST", f"{job}confirm/")
        hold.caught('COPY "games_result"')
        interrupted = meanwhile(write_hand, api, game, 6, key=game)
        hold.queued(stack.webs[0])
        stack.postgres.stop(stack.postgres.CRASH)
    probes = [meanwhile(web.answers) for web in stack.webs]  # each waits long for a connection
    assert write_hand(api, game, 6, key=game, web=1).status == 503
    assert interrupted.result().status == 503
    assert [probe.result() for probe in probes] == [False, False]

    with recovery("PostgreSQL crashed: it starts again"):
        stack.postgres.start()
    with recovery("PostgreSQL crashed: then the score, the seating and the import are done"):
        assert write_hand(api, game, 6, key=game).status == 200
        scenes.await_draft(seated, event)
        scenes.await_import(imported, job)
    scenes.check_scored_once(api, game)
    scenes.check_seated_once(seated, event, 8)
    scenes.check_imported_once(imported, 50)
    assert scenes.games_rated(api) == [1] * 4


def test_postgres_restarts_under_an_open_page(stack, api, recovery):
    event, [game] = scenes.in_play(api, 4)
    with OPENER.open(f"{stack.webs[0].url}/{api.prefix}{event}standings/") as page:
        address = re.search(r'"(/live/[^"]+)', page.read().decode())[1]
    with OPENER.open(stack.webs[0].url + address, timeout=PATIENCE) as stream:
        changes = (line for line in islice(stream, 30) if b"changed" in line)  # the rest are beats
        next(changes)  # the first reading
        stack.postgres.stop(stack.postgres.CLEANLY)
        stack.postgres.start()
        with recovery("PostgreSQL restarted: an open page hears of a new score"):
            api("POST", f"{game}results/", TOTALS, web=1)
            assert next(changes, None)
    # Enough requests to meet each of the connections that the restart broke.
    assert [totals(api, event, n % 2) for n in range(20)] == [sorted(build.totals())] * 20
    assert scenes.games_rated(api) == [1] * 4


def test_the_mail_server_refuses(stack, api, mail_server, recovery):
    def letters():
        query = 'SELECT "to", status, attempts FROM clubs_letter WHERE subject LIKE %s'
        # A letter that is being tried is put off for longer than a retry is.
        settled = " AND (status != 'waiting' OR due_at < now() + %s * attempts) ORDER BY 1"
        return [row[1:] for row in stack.postgres.rows(query + settled, "%Parking%", FIRST_WAIT)]

    def skip(wait):
        stack.postgres.rows("UPDATE clubs_letter SET due_at = due_at - %s RETURNING 1", wait)

    event, addresses = scenes.night(api, 3), [f"{name}@example.org" for name in "abc"]
    for entry, address in zip(api.all(f"{event}entries/"), addresses, strict=True):
        api("PATCH", f"players/{entry['player']}/contact/", {"email": address})
    api("POST", f"{event}messages/", {"subject": "Parking", "text": "Use the back lot."})
    until(lambda: letters() == [("waiting", 1)] * 3)  # nothing is listening

    mail_server.refusals = {addresses[1]: "451 Try later", addresses[2]: "550 No such user"}
    mail_server.start()
    try:
        skip(FIRST_WAIT)
        until(lambda: letters() == [("sent", 2), ("waiting", 2), ("failed", 2)])
        mail_server.refusals = {}
        with recovery("mail accepted again: a letter goes out, once its retry is due"):
            skip(2 * FIRST_WAIT)
            until(lambda: letters() == [("sent", 2), ("sent", 3), ("failed", 2)])
    finally:
        mail_server.stop()
    assert [mail.recipients for mail in mail_server.received] == [addresses[:1], addresses[1:2]]
