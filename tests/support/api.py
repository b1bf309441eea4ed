"""A client that holds every answer to the published schema, so each test checks that too."""

import json
import re
from functools import cache

from django.test import Client
from jsonschema import Draft202012Validator

from salad_league.accounts.services import create_token
from salad_league.clubs.services.links import issue_link


@cache
def schema():
    return Client().get("/api/schema/").json()


class Api:
    """Paths are relative to a club unless they start with a slash."""

    def __init__(self, user=None, slug="hall"):
        self.user = user
        self.base = f"/api/v1/clubs/{slug}/"
        self.token = create_token(user, "Tests")[1] if user else None

    @classmethod
    def as_player(cls, player):
        """With the token of a private link."""
        api = cls(slug=player.club.slug)
        api.token = issue_link(player, by=None).token
        return api

    def send(self, method, path, body=None, *, key=None, raw=None, headers=None, **options):
        headers = dict(headers or {})
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if key is not None:
            headers["Idempotency-Key"] = key
        response = Client(enforce_csrf_checks=True).generic(
            method,
            path if path.startswith(("/", "http")) else self.base + path,
            json.dumps(body) if body is not None else raw or "",
            headers=headers,
            **{"content_type": "application/json", **options},
        )
        _check_against_schema(method, response)
        return response

    def ok(self, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert 200 <= response.status_code < 300, response.content
        return response.json() if response.content else None

    def refused(self, status, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status, response.content
        error = response.json()["error"]
        assert error["code"]
        assert error["message"]
        return error

    def get(self, path):
        return self.ok("GET", path)

    def post(self, path, body=None, **options):
        return self.ok("POST", path, body, **options)

    def rows(self, path):
        page = self.get(path)
        return page["results"] + (self.rows(page["next"]) if page["next"] else [])


def path_of(tournament):
    return f"tournaments/{tournament.public_id}/"


def _check_against_schema(method, response):
    route = "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", response.resolver_match.route)
    if not (operation := schema()["paths"].get(route, {}).get(method.lower())):
        return
    assert str(response.status_code) in operation["responses"], response.content
    described = operation["responses"][str(response.status_code)]
    assert ("content" in described) == bool(response.content)
    if response.content:
        shape = described["content"][response["Content-Type"]]["schema"]
        whole = {**shape, "components": schema()["components"]}
        Draft202012Validator(whole).validate(response.json())
