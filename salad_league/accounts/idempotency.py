"""Makes a write safe to send twice, by keeping its answer."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.accounts.models import KeptAnswer
from salad_league.core.errors import Conflict

RETENTION = timedelta(days=30)


@dataclass(frozen=True)
class Answer:
    status: int
    body: dict[str, Any] | None
    secrets: Collection[str] = ()  # fields of the body that must not be stored
    replayed: bool = False


@transaction.atomic
def answer_once(credential: str, key: str, fingerprint: str, write: Callable[[], Answer]) -> Answer:
    """Runs a write once for its key. The key commits with it, so a refusal leaves the key free."""
    # Claimed first: a duplicate waits on the unique index until this transaction has ended.
    kept, is_new = KeptAnswer.objects.get_or_create(
        credential=credential, key=key, defaults={"fingerprint": fingerprint}
    )
    if kept.fingerprint != fingerprint:
        raise Conflict("key_reused", _("This Idempotency-Key was used for another request."))
    if not is_new and kept.status:
        return Answer(kept.status, kept.body, replayed=True)
    answer = write()
    kept.status = answer.status
    kept.body = answer.body and answer.body | dict.fromkeys(answer.secrets)
    kept.save(update_fields=["status", "body"])
    return answer


def purge_old_answers() -> None:
    KeptAnswer.objects.filter(created_at__lt=timezone.now() - RETENTION).delete()
