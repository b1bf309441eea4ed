import pytest
from django.db import connection

from salad_league.core.db.advisory_locks import claim
from tests.crosscutting.races.test_races import at_once
from tests.support.site import eventually

pytestmark = pytest.mark.django_db(transaction=True)


def another_worker_gets(name):
    def attempt():
        with claim(name) as mine:
            got.append(mine)

    got = []
    at_once([attempt])
    return got[0]


def test_a_claim_keeps_others_out_until_its_work_ends_or_fails():
    with claim("one") as mine:
        assert mine
        assert [another_worker_gets(name) for name in ("one", "one", "two")] == [False, False, True]
    with pytest.raises(KeyError), claim("one") as mine:
        raise KeyError
    assert (mine, another_worker_gets("one")) == (True, True)


@pytest.mark.postgres
def test_a_claim_ends_with_its_holders_connection():
    with claim("one"):
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_database d "
                "ON database = d.oid WHERE locktype = 'advisory' AND datname = current_database()"
            )
        assert eventually(lambda: another_worker_gets("one"), 20)
