"""Serves the API's description of itself, open to anyone."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView


class OpenView(APIView):
    authentication_classes = ()
    permission_classes = ()
    schema = None


class Root(OpenView):
    def get(self, request: Request) -> HttpResponse:
        return redirect("api-docs")


class Schema(OpenView):
    def get(self, request: Request) -> Response:
        return Response(_schema())


class Reference(SpectacularSwaggerSplitView):
    """Swagger UI. Its script is a second request to this view, so the page has none inline."""

    authentication_classes = ()
    schema = None
    template_name = "api/reference.html"
    template_name_js = "api/reference.js"
    url_name = "api-schema"


@cache
def _schema() -> Any:
    """Builds the schema once, since that is slow and it changes only with the code."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
