"""Finds where this site can be reached, for printed links and for phones in the hall."""

import re
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

from salad_league.core import data_folder

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
# Linux and macOS give adapters short names, and Windows gives descriptions. Its own hotspot is a
# "Wi-Fi Direct Virtual Adapter", which phones do reach.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg)"
    r"|hyper-v|virtualbox|vmware|vpn|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)


def site_url() -> str:
    """Returns SITE_URL, or else where `serve` last listened."""
    return str(settings.SITE_URL) or data_folder.recall("address") or "http://127.0.0.1:8000"


def absolute_url(path: str) -> str:
    return site_url() + path


def local_url(link: str = "/") -> str:
    """Rewrites a link for this computer's own browser, whose login then outlasts any network."""
    return data_folder.recall("local-address") + urlsplit(link).path


def local_port() -> int:
    return urlsplit(local_url()).port or 80


def remember_urls(*, site: str, local: str) -> None:
    """Saves the addresses in files, so that other commands print and open links that work."""
    data_folder.remember("local-address", local)
    data_folder.remember("address", site)


def reachable_by_phones() -> bool:
    return urlsplit(site_url()).hostname not in LOOPBACK_NAMES


def prefer(address: str) -> None:
    data_folder.remember("preferred-address", address)


def lan_addresses() -> list[str]:
    """Lists this machine's addresses: the preferred one, then those that phones may best reach."""
    found = [
        (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    preferred = data_folder.recall("preferred-address")
    usable = (str(address) for _, address in found if not address.is_loopback)
    return sorted(usable, key=lambda address: address != preferred)
