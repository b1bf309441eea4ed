import threading

import pytest
from django.db import connection, connections

from salad_league.core import threads
from salad_league.core.memo import Memo
from salad_league.core.threads import Threads
from tests.journeys.site import eventually


def alive(name):
    return sum(thread.name == name for thread in threading.enumerate())


def test_work_that_comes_in_turn_takes_one_thread():
    pool = Threads(8, "in turn")
    assert len({pool.submit(threading.get_ident).result() for _ in range(200)}) == 1


def test_a_rush_is_bounded_and_all_of_it_is_done():
    pool, go = Threads(3, "rush"), threading.Event()
    futures = [pool.submit(lambda n=n: go.wait() and n) for n in range(20)]
    assert (alive("rush"), futures[-1].cancel()) == (3, True)
    go.set()
    assert [future.result() for future in futures[:-1]] == list(range(19))


def test_a_failure_reaches_the_caller_and_the_thread_works_on():
    pool = Threads(1, "failing")
    with pytest.raises(ZeroDivisionError):
        pool.submit(divmod, 1, 0).result()
    assert pool.submit(divmod, 7, 2).result() == (3, 1)


def test_after_a_rush_a_trickle_keeps_one_connection(transactional_db, monkeypatch):
    monkeypatch.setattr(threads, "IDLE_SECONDS", 0.2)
    pool, together = Threads(4, "trickle"), threading.Barrier(4)

    def connect():
        connection.ensure_connection()
        together.wait()
        return connections["default"]

    opened = [future.result() for future in [pool.submit(connect) for _ in range(4)]]
    eventually(lambda: pool.submit(alive, "trickle").result() == 1)
    assert sum(each.connection is not None for each in opened) == 1
    pool.submit(connections.close_all).result()


def test_of_those_who_ask_a_memo_at_once_one_does_the_work():
    memo, pool, made, go = Memo(most=10, seconds=60), Threads(5, "memo"), [], threading.Event()

    def make():
        made.append(1)
        return go.wait() and "page"

    futures = [pool.submit(memo.recall, "key", make) for _ in range(5)]
    eventually(lambda: made)
    go.set()
    assert ([future.result() for future in futures], made) == (["page"] * 5, [1])


def test_a_memo_gives_what_is_too_large_to_keep():
    memo = Memo(most=10, seconds=60)
    assert [memo.recall("key", lambda c=c: c * 20) for c in "ab"] == ["a" * 20, "b" * 20]
