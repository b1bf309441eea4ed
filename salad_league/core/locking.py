from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import models
from django.utils.translation import gettext as _

from salad_league.core.errors import Conflict

M = TypeVar("M", bound=models.Model)


def lock(row: M) -> M:
    """Hold this row until the transaction ends, and refresh it in place.

    Take locks in the order club, tournament, game, ladder. SQLite needs none: there a
    transaction holds the whole database.
    """
    try:
        row.refresh_from_db(from_queryset=type(row)._base_manager.select_for_update(no_key=True))
    except ObjectDoesNotExist:
        raise Conflict("deleted", _("Someone has just deleted that.")) from None
    return row
