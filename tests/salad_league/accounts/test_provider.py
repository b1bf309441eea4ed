"""Signing in through an OpenID Connect provider, which here is a small server on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import jwt
import pytest
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import reverse

from salad_league import environment
from salad_league.accounts import services
from salad_league.accounts.models import User
from tests.salad_league.accounts.test_second_factor import give_password, is_in, olive  # noqa: F401
from tests.support import build

LOGIN = "/accounts/oidc/127.0.0.1/login/"


class Answers(BaseHTTPRequestHandler):
    def do_GET(self):
        url, person = self.server.url, self.server.person
        claims = person | {"iss": url, "aud": "salad", "exp": time.time() + 60}
        ends = {
            f"{name}_endpoint": f"{url}/{name}" for name in ("authorization", "token", "userinfo")
        }
        body = {
            "/token": {"access_token": "a-token", "id_token": jwt.encode(claims, "k" * 32)},
            "/userinfo": person,
        }.get(self.path, ends | {"issuer": url, "jwks_uri": f"{url}/keys"})
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def log_message(self, *line):
        pass


@pytest.fixture
def provider(db, settings, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Answers) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        variables = {
            "URL": server.url,
            "CLIENT_ID": "salad",
            "CLIENT_SECRET": "s",
            "NAME": "Legion",
        }
        for name, value in variables.items():
            monkeypatch.setenv(f"OIDC_{name}", value)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        providers = {"APPS": environment.openid_providers()}
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": providers}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def arrive(browser, provider, email, process="login"):
    """Goes to the provider and comes back as the one person whom it knows."""
    provider.person = {"sub": "17", "email": email, "email_verified": True, "name": "Olive Oak"}
    asked = parse_qs(urlsplit(browser.post(f"{LOGIN}?process={process}")["Location"]).query)
    assert "code_challenge" in asked
    back = {"code": "a-code", "state": asked["state"][0]}
    return browser.get(asked["redirect_uri"][0], back, follow=True)


def sign_up(browser, email):
    return browser.post(reverse("socialaccount_signup"), {"name": "Olive Oak", "email": email})


def test_a_site_with_no_provider_offers_none(db, client):
    assert "/oidc/" not in client.get(reverse("account_login")).text
    assert client.get(LOGIN).status_code == 404


def test_a_newcomer_signs_up_and_comes_back(provider, client):
    assert "Sign in with Legion" in client.get(reverse("account_login")).text
    assert "form-action" not in client.get(LOGIN)["Content-Security-Policy"]
    assert 'value="Olive Oak"' in arrive(client, provider, "olive@example.org").text
    sign_up(client, "olive@example.org")
    arrive(later := Client(), provider, "changed@example.org")
    assert (is_in(client), is_in(later), User.objects.get().name) == (True, True, "Olive Oak")


@pytest.mark.parametrize("is_verified", [True, False])
def test_an_address_alone_takes_over_no_account(provider, client, is_verified):
    owner = build.user()
    if is_verified:
        services.mark_verified(owner)
    arrive(client, provider, owner.email.upper())
    assert "already exists" in sign_up(client, owner.email.upper()).text
    assert (is_in(client), SocialAccount.objects.count()) == (False, 0)


def test_the_owner_of_an_address_shuts_out_whoever_brought_it_first(provider, client):
    arrive(client, provider, "olive@example.org")
    sign_up(client, "olive@example.org")
    services.reset_password(User.objects.get(), "the owner's password")
    arrive(later := Client(), provider, "olive@example.org")
    assert (is_in(client), is_in(later)) == (False, False)


def test_a_connected_provider_does_not_get_round_the_second_factor(provider, olive, client):  # noqa: F811
    give_password(own := Client(), olive)
    own.post(reverse("mfa_authenticate"), {"code": olive.codes[0]})
    own.post(reverse("account_reauthenticate"), {"password": build.PASSWORD})
    arrive(own, provider, "other@example.org", process="connect")
    arrive(client, provider, "other@example.org")
    assert not is_in(client)
    client.post(reverse("mfa_authenticate"), {"code": olive.codes[1]})
    assert olive.email in client.get(reverse("account")).text


def test_a_provider_that_is_down_gets_a_page(provider, client):
    provider.shutdown()
    provider.server_close()
    assert client.post(LOGIN).status_code == 502


@pytest.mark.parametrize(
    ("address", "named"), [("http://id.example.org", "https"), ("https://id.example.org", "CLIENT")]
)
def test_a_wrong_setting_is_named(monkeypatch, address, named):
    monkeypatch.setenv("OIDC_URL", address)
    with pytest.raises(ImproperlyConfigured, match=named):
        environment.openid_providers()
