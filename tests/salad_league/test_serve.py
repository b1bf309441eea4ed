from io import StringIO
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.core.management import call_command

from salad_league.core import addresses
from salad_league.management.commands import serve


def adapter(name, *ips):
    return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])


@pytest.fixture
def laptop(monkeypatch):
    """Made-up network adapters. Nothing is sent to their addresses."""
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.20"),
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)


def test_the_wifi_address_comes_first(laptop):
    assert addresses.lan_addresses() == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]


@pytest.mark.django_db(transaction=True)
def test_opened_to_a_network_it_prints_the_address_and_a_qr_code(
    laptop, monkeypatch, settings, tmp_path, client
):
    settings.DATA_DIR, settings.ALLOWED_HOSTS = tmp_path, []
    monkeypatch.setattr(serve, "_listen", lambda host, port: Mock(getsockname=lambda: (host, port)))
    monkeypatch.setattr(serve.Server, "run", Mock())
    monkeypatch.setattr(serve, "workers", Mock())
    output = StringIO()
    call_command("serve", "--host=0.0.0.0", "--port=8123", stdout=output)
    assert "http://192.168.1.20:8123/setup/" in output.getvalue()
    assert "█" in output.getvalue()
    assert client.get("/", headers={"Host": "192.168.1.20:8123"}).status_code == 200
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert client.get("/healthz", headers={"Host": "elsewhere.example"}).status_code == 200


def test_with_a_club_and_no_operator_it_says_what_the_link_is_for(club):
    output = StringIO()
    serve.Command(stdout=output)._announce(for_phones=False)
    assert "no operator" in output.getvalue()
    assert "/setup/" in output.getvalue()
