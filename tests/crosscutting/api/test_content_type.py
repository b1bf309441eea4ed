"""Django's test client would skip this check, so these call the site as a server does."""

import json

import pytest
from django.test import RequestFactory

from salad_league.asgi import site


def ask(content_type):
    environ = RequestFactory().get("/api/v1/clubs/?limit=1").environ
    statuses = []
    answer = site(environ | {"CONTENT_TYPE": content_type}, lambda line, _: statuses.append(line))
    return statuses, json.loads(b"".join(answer))


@pytest.mark.parametrize(
    "parameters", ["a*=nonsense''%41", "a*=x; a*0=y", "charset=hex", "charset=idna"]
)
def test_a_header_that_cannot_be_read_is_refused(parameters):
    statuses, body = ask(f"application/json; {parameters}")
    assert (statuses, body["error"]["code"]) == (["400 Bad Request"], "bad_content_type")


@pytest.mark.django_db(transaction=True)  # a real request may close its connection
def test_any_other_is_let_through():
    for header in ["", ";", "application/json; charset=UTF-8", "text/plain; charset=unheard-of"]:
        assert ask(header) == (["200 OK"], {"results": [], "next": None})
