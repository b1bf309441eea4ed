import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import transaction

from salad_league.core.caching.memo import Memo
from tests.support.site import eventually


def test_of_those_who_ask_a_memo_at_once_one_does_the_work():
    memo, pool, made, go = (
        Memo(max_size=10, seconds=60),
        ThreadPoolExecutor(5),
        [],
        threading.Event(),
    )

    def make():
        made.append(1)
        return go.wait() and "page"

    futures = [pool.submit(memo.recall, "key", make) for _ in range(5)]
    eventually(lambda: made)
    go.set()
    assert ([future.result() for future in futures], made) == (["page"] * 5, [1])


def test_a_memo_gives_what_is_too_large_to_keep():
    memo = Memo(max_size=10, seconds=60)
    assert [memo.recall("key", lambda c=c: c * 20) for c in "ab"] == ["a" * 20, "b" * 20]


def test_nothing_is_kept_from_a_transaction_that_may_be_rolled_back(transactional_db):
    memo = Memo(max_size=100, seconds=60)
    with transaction.atomic():
        assert memo.recall("key", lambda: "unsure") == "unsure"
    assert [memo.recall("key", lambda c=c: c) for c in ("first", "second")] == ["first"] * 2
