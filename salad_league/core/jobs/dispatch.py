"""Queues Celery tasks. Pending work lives in rows, so a task only says to look at them."""

import logging
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def enqueue(task: str, *arguments: int) -> None:
    """Queues the named task once this transaction has committed and its rows can be seen."""
    transaction.on_commit(partial(_send, task, arguments))


def _send(task: str, arguments: tuple[int, ...]) -> None:
    try:
        current_app.send_task(task, arguments, retry=False, ignore_result=True)
    except Exception as failure:  # the write has succeeded, whatever the broker does
        logger.warning("Could not queue %s, so the sweep will do it: %s", task, failure)
