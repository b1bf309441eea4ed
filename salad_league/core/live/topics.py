"""Defines what can be listened to, and the tokens that let a page listen."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from salad_league.core.errors import Forbidden

PREFIX = "/live/"
TOKEN_SECONDS = 3600  # a stream can be opened for this long, and stays open as long again
BATCH = 500  # keys in one query


class Topic(NamedTuple):
    kind: str  # one of settings.LIVE_TOPICS
    key: str  # a public id


def stream_path(topic: Topic) -> str:
    """Signs a topic's address. Streams pass no middleware, so the caller must check access."""
    if topic.kind not in settings.LIVE_TOPICS:
        raise ImproperlyConfigured(f"LIVE_TOPICS has no {topic.kind!r}.")
    return PREFIX + _signer().sign(f"{topic.kind}:{topic.key}")


def topic_of(token: str) -> Topic:
    try:
        kind, _, key = _signer().unsign(token, max_age=TOKEN_SECONDS).partition(":")
    except signing.SignatureExpired:
        raise Forbidden("expired", "This stream's address has expired. Reload its page.") from None
    except signing.BadSignature:
        raise Forbidden("forbidden", "No page gave out this stream's address.") from None
    if kind not in settings.LIVE_TOPICS:
        raise Forbidden("forbidden", "There is no such stream any more.")
    return Topic(kind, key)


def read_versions(topics: Iterable[Topic]) -> dict[Topic, object]:
    """Reads each topic's version. One that its kind's reader leaves out is gone, and has None."""
    keys_of = defaultdict(list)
    for kind, key in topics:
        keys_of[kind].append(key)
    versions: dict[Topic, object] = {}
    for kind, keys in keys_of.items():
        read = import_string(settings.LIVE_TOPICS[kind])
        for start in range(0, len(keys), BATCH):
            found = read(batch := keys[start : start + BATCH])
            versions |= {Topic(kind, key): found.get(key) for key in batch}
    return versions


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="salad_league.live")
