"""Splits every list into pages of `{"results": [...], "next": URL or null}`."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from salad_league.core.api.serializers import Input, Output


class PageQuery(Input):
    limit = serializers.IntegerField(
        min_value=1, max_value=1000, default=100, help_text="Rows on a page."
    )
    offset = serializers.IntegerField(
        min_value=0, max_value=10**9, default=0, help_text="Rows to skip. `next` sets it."
    )


def page(
    request: HttpRequest,
    rows: QuerySet[Any] | Sequence[Any],
    output: type[Output],
    limit: int,
    offset: int,
) -> dict[str, object]:
    found = list(rows[offset : offset + limit + 1])  # one more, to know of a next page uncounted
    following = replace_query_param(_address(request), "offset", offset + limit)
    return {
        "results": output(found[:limit], many=True).data,
        "next": following if len(found) > limit else None,
    }


def _address(request: HttpRequest) -> str:
    # Behind a proxy the request looks like plain HTTP, over which no token should travel.
    if request.get_host() == urlsplit(settings.SITE_URL).netloc:
        return f"{settings.SITE_URL}{request.get_full_path()}"
    return request.build_absolute_uri()
