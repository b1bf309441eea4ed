"""Finds where this site can be reached, for printed links and for phones in the hall."""

from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vethernet")


def site_url() -> str:
    """Returns SITE_URL, or else where `serve` last listened."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    try:
        return str((settings.DATA_DIR / "address").read_text().strip())
    except FileNotFoundError:
        return "http://127.0.0.1:8000"


def remember_site_url(url: str) -> None:
    """Saves the address in a file, so that other commands print links that work."""
    (settings.DATA_DIR / "address").write_text(url)


def absolute_url(path: str) -> str:
    return site_url() + path


def reachable_by_phones() -> bool:
    return urlsplit(site_url()).hostname not in ("127.0.0.1", "localhost", "::1")


def lan_addresses() -> list[str]:
    """Lists this machine's addresses, the one that phones are likeliest to reach first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]
