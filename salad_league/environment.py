"""Turns environment variables into settings, and names the variable when one is wrong."""

import os
import secrets
import warnings
import zoneinfo
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from filelock import FileLock
from platformdirs import user_data_path

# Each process's connections to PostgreSQL. Times are in seconds.
POOL = {
    "min_size": 1,
    "max_size": 16,
    "max_idle": 2,  # few stay idle, since each that a restart broke delays a request
    "timeout": 5,  # then the request gets a 503
    "reconnect_timeout": 5,  # so that the pauses between tries stay short in a long outage
}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def choice(name: str, *choices: str) -> str:
    """Returns the variable's value, which must be one of the choices. The first is the default."""
    value = text(name, choices[0])
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join(choices)}.")
    return value


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and 0 < len(value) < 10 and int(value)):
        raise ImproperlyConfigured(f"{name} must be a whole number, 1 or more.")
    return int(value)


def url(name: str, *schemes: str) -> str:
    if not (value := text(name)):
        return ""
    try:
        parts = urlsplit(value)
        parts.port  # noqa: B018 (parsing the port is the check)
    except ValueError as mistake:
        raise ImproperlyConfigured(f"{name} is not a valid URL: {mistake}.") from None
    if parts.scheme not in schemes or "://" not in value:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}")
    return value


def site_url() -> str:
    value = url("SITE_URL", "https", "http").rstrip("/")
    if value and (urlsplit(value).path or not urlsplit(value).hostname):
        raise ImproperlyConfigured("SITE_URL must be a host with no path: https://example.org")
    return value


def redis_url() -> str:
    """Returns Redis's address. Over TLS it asks for the certificate check that Celery skips."""
    value = url("REDIS_URL", "redis", "rediss")
    if not value.startswith("rediss:"):
        return value
    address, _mark, query = value.partition("?")
    return f"{address}?{urlencode({'ssl_cert_reqs': 'required', **dict(parse_qsl(query))})}"


def use_pinned_time_zones() -> None:
    """Reads zones from the `tzdata` package, since the system's own may be years old."""
    zoneinfo.reset_tzpath(to=())
    zoneinfo.ZoneInfo.clear_cache()


def proxies(is_https: bool) -> list[str]:
    """Lists whose X-Forwarded headers count. Only an HTTPS site is sure to have a proxy."""
    value = text("FORWARDED_ALLOW_IPS", "127.0.0.1,::1" if is_https else "")
    if value == "*":
        return [value]
    try:
        return [str(ip_network(part.strip())) for part in value.split(",") if part.strip()]
    except ValueError as mistake:
        message = f"FORWARDED_ALLOW_IPS must list addresses or networks: {mistake}."
        raise ImproperlyConfigured(message) from None


def data_dir() -> Path:
    folder = Path(text("SALAD_DATA_DIR") or user_data_path("salad-league", appauthor=False))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as mistake:
        raise _unusable(folder, mistake) from None
    return folder


def backup_dir() -> Path | None:
    name = text("SALAD_BACKUP_DIR")
    return Path(name).expanduser().absolute() if name else None


def secret_key(folder: Path, replacement: str = "") -> str:
    """Returns the secret key, which is made once and stored so that logins outlive a restart."""
    if given := text("SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            path.touch(mode=0o600)
            if replacement or not path.read_bytes().strip():
                path.write_text(replacement or secrets.token_urlsafe(50), encoding="utf-8")
            return path.read_text(encoding="utf-8").strip()
    except OSError as mistake:
        raise _unusable(folder, mistake) from None


def database(folder: Path) -> dict[str, Any]:
    if address := url("DATABASE_URL", "postgres", "postgresql"):
        with warnings.catch_warnings(action="ignore"):
            config = Env.db_url_config(address)
        if not config.get("NAME"):
            raise ImproperlyConfigured("DATABASE_URL names no database: postgres://host/name")
        config["HOST"] = unquote(config.get("HOST") or "")  # a socket's folder is percent-encoded
        config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
        config["OPTIONS"]["pool"] = dict(POOL)
        config["CONN_MAX_AGE"] = 0  # the pool keeps them, and Django refuses both at once
        # Such a cursor outlives its transaction, which a pooler such as PgBouncer does not allow.
        return {"CONN_HEALTH_CHECKS": True, "DISABLE_SERVER_SIDE_CURSORS": True, **config}
    return {
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "salad-league.sqlite3",
        "OPTIONS": {
            # Writers queue instead of failing, and what was acknowledged survives a power cut.
            # On a Mac only `fullfsync` gets a write past the drive's own cache.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def mail() -> dict[str, Any]:
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    if not (address := url("EMAIL_URL", *ports)):
        return {}
    if not site_url():
        raise ImproperlyConfigured("EMAIL_URL needs SITE_URL too, for the links in letters.")
    parts = urlsplit(address)
    return {**Env.email_url_config(address), "EMAIL_PORT": parts.port or ports[parts.scheme]}


def openid_providers() -> list[dict[str, Any]]:
    """Lists the one OpenID Connect provider, or none."""
    if not (address := url("OIDC_URL", "https", "http").rstrip("/")):
        return []
    host = urlsplit(address).hostname or ""
    if address.startswith("http:") and host not in ("localhost", "127.0.0.1"):
        raise ImproperlyConfigured("OIDC_URL must start with https://")
    if not (text("OIDC_CLIENT_ID") and text("OIDC_CLIENT_SECRET")):
        raise ImproperlyConfigured("OIDC_URL needs OIDC_CLIENT_ID and OIDC_CLIENT_SECRET too.")
    provider = {
        "provider_id": host,  # so that another provider's ids never open this one's accounts
        "name": text("OIDC_NAME", host),
        "client_id": text("OIDC_CLIENT_ID"),
        "secret": text("OIDC_CLIENT_SECRET"),
        "settings": {"server_url": address, "oauth_pkce_enabled": True},
    }
    return [provider]


def _unusable(folder: Path, mistake: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {folder}: {mistake.strerror}. Set SALAD_DATA_DIR to another folder."
    )
