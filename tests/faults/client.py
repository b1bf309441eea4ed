"""The REST API over real HTTP, by way of any of the web processes."""

import json
from dataclasses import dataclass
from urllib.error import HTTPError
from urllib.request import Request

from tests.faults.servers import PATIENCE
from tests.support.site import OPENER


@dataclass(frozen=True)
class Answer:
    status: int
    body: dict | str
    replayed: bool


class Api:
    def __init__(self, urls, prefix, token):
        self.urls, self.prefix, self.token = urls, prefix, token

    def __call__(self, method, path, body=None, **options):
        """The body of an answer that must be a success."""
        answer = self.send(method, path, body, **options)
        assert answer.status < 300, (method, path, answer)
        return answer.body

    def send(self, method, path, body=None, *, web=0, key=None):
        """Raises OSError if no answer comes."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        if key:
            headers["Idempotency-Key"] = key
        data = None if method == "GET" else json.dumps(body or {}).encode()
        url = f"{self.urls[web]}/api/v1/{self.prefix}{path}"
        try:
            answer = OPENER.open(Request(url, data, headers, method=method), timeout=PATIENCE)
        except HTTPError as refusal:
            answer = refusal
        with answer:
            text, is_json = answer.read().decode(), "json" in answer.headers.get_content_type()
        replayed = "Idempotent-Replayed" in answer.headers
        return Answer(answer.status, json.loads(text) if is_json else text, replayed)

    def all(self, path, **options):
        page = self("GET", f"{path}{'&' if '?' in path else '?'}limit=1000", **options)
        assert page["next"] is None
        return page["results"]
