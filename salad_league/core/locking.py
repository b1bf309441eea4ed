from typing import TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


def lock(row: M) -> M:
    """Hold this row until the transaction ends, and refresh it in place.

    Take locks in the order club, tournament, game, ladder. SQLite needs none: there a
    transaction holds the whole database.
    """
    row.refresh_from_db(from_queryset=type(row)._base_manager.select_for_update(no_key=True))
    return row
