"""The real Caddy, with the shipped Caddyfile, before the real site. All of it is on loopback."""

import json
import os
import re
import ssl
from contextlib import closing
from http.client import HTTPSConnection

from tests import ROOT
from tests.faults.servers import PATIENCE, Process, reserved_port
from tests.support.site import eventually

# Caddy signs its own certificate, asks nobody for one, and leaves this machine's trust alone.
ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
"""
VISITOR = "127.0.0.2"


class Caddy(Process):
    def __init__(self, caddy, site_port, folder):
        self.port = reserved_port()
        self.root = folder / "caddy/pki/authorities/local/root.crt"
        shipped = (ROOT / "deploy/Caddyfile").read_text()
        text = shipped.replace("salad.example.org", f"localhost:{self.port}")
        text = text.replace("{\n", ON_LOOPBACK, 1).replace(":8000 ", f":{site_port} ")
        (folder / "Caddyfile").write_text(text.replace("try_duration 20s", "try_duration 0.1s"))
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        super().__init__("caddy", [caddy, "run"], folder, env={"PATH": os.defpath, **homes})

    def answers(self):
        return "certificate obtained successfully" in self.output

    def ask(self, method, path, body=None, **headers):
        trust = ssl.create_default_context(cafile=self.root)
        line = HTTPSConnection(
            "localhost", self.port, context=trust, timeout=PATIENCE, source_address=(VISITOR, 0)
        )
        line.request(method, path, body, {"Connection": "close", **headers})
        return line.getresponse()


def test_live_pages_uploads_and_the_visitors_address_pass_through(program, site, tmp_path):
    caddy = Caddy(program("caddy"), site.port, tmp_path)
    site.env |= {"SITE_URL": f"https://localhost:{caddy.port}", "SALAD_LOG": "requests"}
    site.serve()
    token = {"Authorization": f"Bearer {site.clubs['hall'][1]}"}

    def post(path, body, kind="application/json"):
        body = json.dumps(body) if isinstance(body, dict) else body
        with caddy.ask(
            "POST", f"/api/v1/clubs/hall/{path}", body, **token, **{"Content-Type": kind}
        ) as answer:
            assert answer.status == 201, answer.read()
            return json.load(answer)

    try:
        caddy.start()
        night = post("tournaments/", {"name": "Night", "rules": "classic", "rounds": 1})["id"]
        forged = {"X-Forwarded-For": "203.0.113.9"}
        with caddy.ask("GET", f"/clubs/hall/tournaments/{night}/", **forged) as page:
            assert "max-age" in page.headers["Strict-Transport-Security"]
            stream = re.search('data-stream="([^"]+)"', page.read().decode())[1]
        assert f"{VISITOR} GET tournament (hall) 200" in site.output

        with closing(caddy.ask("GET", stream)) as events:
            assert events.readline() + events.readline() == b"data: changed\n\n"
            player = post("players/", {"name": "Olive"})["id"]
            post(f"tournaments/{night}/entries/", {"player": player})
            assert events.readline() == b"data: changed\n"

        roster = b"Name\nBasil" + b"\n" * 3_000_000  # more than a form may hold
        assert post("import-file/?kind=players", roster, "text/csv")["id"]

        site.kill()
        with caddy.ask("GET", "/t/a-secret-code/") as answer:
            assert answer.status == 502
        eventually(lambda: "connection refused" in caddy.output)
        assert "a-secret-code" not in caddy.output
    finally:
        caddy.stop()
