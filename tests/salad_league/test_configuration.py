"""The settings as they are read from the environment."""

import os
import re
import runpy
import socket
import subprocess
import sys
from importlib.resources import files

import pytest
from django.core.exceptions import ImproperlyConfigured

from salad_league import environment
from tests import ROOT

MANUAL = (ROOT / "docs/hosting/configuration.md").read_text(encoding="utf-8")
SOURCE = "".join(
    (ROOT / "salad_league" / name).read_text(encoding="utf-8")
    for name in ("settings.py", "environment.py")
)
VARIABLES = set(re.findall(r'\b(?:text|choice|number|url)\("([A-Z_]+)"', SOURCE))
SITE = {"SITE_URL": "https://salad.example.org"}


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def python(data):
    def run(*arguments, **variables):
        ours = {*VARIABLES, "DJANGO_SETTINGS_MODULE"}
        inherited = {name: value for name, value in os.environ.items() if name not in ours}
        return subprocess.run(
            [sys.executable, *arguments],
            env={**inherited, "SALAD_DATA_DIR": str(data), **variables},
            cwd=ROOT,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


@pytest.fixture
def read(data, monkeypatch):
    """Runs the settings anew with only these variables, and returns the named ones."""
    monkeypatch.setattr(environment, "use_pinned_time_zones", lambda: None)  # done at the start

    def run(*names, **variables):
        with monkeypatch.context() as patch:
            for name in VARIABLES:
                patch.delenv(name, raising=False)
            for name, value in {"SALAD_DATA_DIR": str(data), **variables}.items():
                patch.setenv(name, value)
            found = runpy.run_path(str(ROOT / "salad_league" / "settings.py"))
        return [found.get(name) for name in names]

    return run


def assert_refused(process, cause):
    assert process.returncode != 0
    assert cause in process.stderr
    assert "Traceback" not in process.stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://localhost/salad"),
        ("DATABASE_URL", "postgres://localhost"),
        ("DATABASE_URL", "postgres://localhost:port/salad"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://mail.example.org:99999"),
        ("FORWARDED_ALLOW_IPS", "my-proxy"),
        ("REDIS_URL", "localhost:6379"),
        ("SALAD_DATA_DIR", str(ROOT / "manage.py" / "data")),
        ("SALAD_DEBUG", "yes"),
        ("SALAD_MAIL_PER_DAY", "many"),
        ("SALAD_LOG", "loud"),
        ("SALAD_WHO_CREATES_CLUBS", "nobody"),
        ("SITE_URL", "example.org"),
        ("SITE_URL", "https://"),
        ("SITE_URL", "https://example.org/salad"),
    ],
)
def test_a_bad_value_is_refused_by_name(read, variable, value):
    with pytest.raises(ImproperlyConfigured, match=variable):
        read(**{variable: value})


def test_a_secret_key_that_cannot_be_stored_is_refused_with_its_folder(read, data):
    (data / "secret-key").mkdir(parents=True)
    with pytest.raises(ImproperlyConfigured, match=re.escape(f"Cannot keep data in {data}")):
        read()


def test_postgresql_is_reached_through_a_pool_even_by_a_socket(read):
    [databases] = read("DATABASES", DATABASE_URL="postgres://olive@%2Fsrv%2Fsockets/salad")
    found = databases["default"]
    assert (found["USER"], found["HOST"], found["NAME"]) == ("olive", "/srv/sockets", "salad")
    assert found["OPTIONS"] == {"connect_timeout": 10, "pool": environment.POOL}
    assert (found["CONN_MAX_AGE"], found["DISABLE_SERVER_SIDE_CURSORS"]) == (0, True)


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("redis://cache/0", "redis://cache/0"),
        ("rediss://cache/0", "rediss://cache/0?ssl_cert_reqs=required"),
        ("rediss://cache/0?ssl_cert_reqs=none", "rediss://cache/0?ssl_cert_reqs=none"),
    ],
)
def test_the_certificate_of_redis_is_checked_unless_the_address_says_not(read, given, used):
    assert read("CELERY_BROKER_URL", REDIS_URL=given) == [used]


@pytest.mark.parametrize(
    ("variables", "trusted"),
    [
        ({}, []),
        (SITE, ["127.0.0.1/32", "::1/128"]),
        ({"FORWARDED_ALLOW_IPS": "*"}, ["*"]),
        ({"FORWARDED_ALLOW_IPS": "192.0.2.0/24, 192.0.2.5,"}, ["192.0.2.0/24", "192.0.2.5/32"]),
    ],
)
def test_a_proxy_is_trusted_when_named_or_beside_an_https_site(read, variables, trusted):
    assert read("TRUSTED_PROXIES", **variables) == [trusted]


def test_a_database_that_does_not_answer_is_reported(python):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://127.0.0.1:{deaf.getsockname()[1]}/salad"
        assert_refused(python("manage.py", "demo", DATABASE_URL=url), "database")


def test_debug_is_off_unless_asked_for(read):
    assert read("DEBUG") == [False]
    assert read("DEBUG", SALAD_DEBUG="1") == [True]


def test_the_secret_key_is_generated_once_for_each_data_folder(read, tmp_path):
    (key,) = read("SECRET_KEY")
    assert len(key) >= 50
    assert read("SECRET_KEY") == [key]
    assert read("SECRET_KEY", SALAD_DATA_DIR=str(tmp_path / "other")) != [key]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes")
def test_the_secret_key_is_private(read, data):
    read("SECRET_KEY")
    assert data.stat().st_mode & 0o777 == 0o700
    assert (data / "secret-key").stat().st_mode & 0o777 == 0o600


def test_a_given_secret_key_is_used_and_not_stored(read, data):
    assert read("SECRET_KEY", SECRET_KEY="given") == ["given"]
    assert not (data / "secret-key").exists()


def test_an_https_address_is_trusted_and_secures_the_cookies(read):
    names = ("ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS", "SESSION_COOKIE_SECURE", "CSRF_COOKIE_SECURE")
    hosts, origins, *secure = read(*names, SITE_URL="https://salad.example.org/")
    assert "salad.example.org" in hosts
    assert origins == ["https://salad.example.org"]
    assert secure == [True, True]


def test_the_production_settings_pass_the_deployment_check(python):
    check = ("manage.py", "check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in python(*check, SITE_URL="https://salad.example.org").stdout


def test_a_proxy_that_is_not_trusted_is_explained_and_not_redirected(client, settings, caplog):
    settings.SECURE_SSL_REDIRECT = True
    answer = client.get("/", headers={"X-Forwarded-Proto": "https"}, REMOTE_ADDR="192.0.2.5")
    assert answer.status_code == 400
    assert "If 192.0.2.5 is your proxy, add it to FORWARDED_ALLOW_IPS" in caplog.text


def test_addresses_are_verified_only_with_mail(read):
    names = ("ACCOUNT_EMAIL_VERIFICATION", "EMAIL_HOST", "EMAIL_USE_TLS")
    assert read(*names) == ["none", None, None]
    mailing = read(*names, EMAIL_URL="smtp+tls://club:secret@mail.example.org:587", **SITE)
    assert mailing == ["mandatory", "mail.example.org", True]


def test_mail_without_the_sites_address_is_refused(python):
    assert_refused(python("manage.py", "check", EMAIL_URL="smtp://mail.example.org"), "SITE_URL")


@pytest.mark.parametrize(
    ("url", "port"),
    [("smtp://m", 25), ("smtp+tls://m", 587), ("smtp+ssl://m", 465), ("smtp+tls://m:26", 26)],
)
def test_mail_goes_to_its_schemes_own_port(read, url, port):
    assert read("EMAIL_PORT", EMAIL_URL=url, **SITE) == [port]


def test_the_pinned_time_zones_win_over_the_systems(python, tmp_path):
    outdated = tmp_path / "zones" / "America" / "Vancouver"
    outdated.parent.mkdir(parents=True)
    outdated.write_bytes(files("tzdata.zoneinfo").joinpath("America/Edmonton").read_bytes())
    script = """
from salad_league import settings
from datetime import datetime
from zoneinfo import ZoneInfo
print(datetime(2024, 7, 1, tzinfo=ZoneInfo("America/Vancouver")).strftime("%z"))
"""
    assert python("-c", script, PYTHONTZPATH=str(tmp_path / "zones")).stdout == "-0700\n"


def test_sqlite_flushes_past_a_macs_drive_cache(python):
    script = "print(connection.cursor().execute('PRAGMA fullfsync').fetchone())"
    script = f"from django.db import connection; {script}"
    assert python("manage.py", "shell", "-v0", "-c", script).stdout == "(1,)\n"


def test_the_manual_names_every_variable():
    assert "DATABASE_URL" in VARIABLES
    assert {name for name in VARIABLES if f"`{name}`" not in MANUAL} == set()
