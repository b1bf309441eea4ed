"""Counts queries, and says which ones grew."""

import re
from collections import Counter
from contextlib import contextmanager

from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import connection

from salad_league.core.caching.memo import evict_all


@contextmanager
def counted():
    """How many statements of each kind run on each table meanwhile, from empty caches."""
    statements = Counter()

    def note(execute, sql, *arguments):
        statements[sql.split()[0], *re.findall(r'(?:FROM|INTO|UPDATE) "(\w+)"', sql)[:1]] += 1
        return execute(sql, *arguments)

    cache.clear()
    evict_all()
    ContentType.objects.clear_cache()
    with connection.execute_wrapper(note):
        yield statements


def growth(small, large):
    """Nothing, or a line that names the statements to blame."""
    if large.total() <= small.total():
        return ""
    return f"{small.total()} queries became {large.total()}: {dict(large - small)}"
