"""Defines lists' filters. A field's `source` is its lookup, so handlers pass them to `filter`."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from salad_league.core.api.fields import Date, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.text import name_key

Row = TypeVar("Row")


class Search(Text):
    """Reads part of a name to search for.

    Its handler calls `matching`: the databases disagree on case, and keep accents apart.
    """

    def __init__(self) -> None:
        help_text = "Part of the name. Case and accents do not matter."
        super().__init__(required=False, allow_blank=True, help_text=help_text)


class Since(Date):
    def __init__(self, day: str) -> None:
        super().__init__(source=f"{day}__gte", required=False, help_text="On this day or later.")


class Until(Date):
    def __init__(self, day: str) -> None:
        super().__init__(source=f"{day}__lte", required=False, help_text="On this day or earlier.")


class SearchFilters(PageQuery):
    search = Search()


class PeriodFilters(PageQuery):
    """For a list with the fields `since` and `until`."""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        since, until = (attrs.get(str(self.fields[name].source)) for name in ("since", "until"))
        if since and until and until < since:
            raise ValidationError({"until": [_("This day is before the one given as since.")]})
        return attrs


def matching(rows: Iterable[Row], search: str, name: str = "") -> list[Row]:
    """Returns the rows that hold `search` in their own text, or in their attribute `name`."""
    sought = name_key(search)
    return [row for row in rows if sought in name_key(str(getattr(row, name) if name else row))]
