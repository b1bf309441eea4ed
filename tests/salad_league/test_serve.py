import os
import re
import shlex
from io import StringIO
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from salad_league.core import addresses
from salad_league.core.serving import control, ports
from salad_league.management.commands import add_launcher, serve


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
    return adapters


def test_the_wifi_address_comes_first(laptop):
    assert addresses.lan_addresses() == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]


def test_on_windows_the_wifi_comes_before_virtual_adapters(laptop):
    laptop[:] = [
        adapter("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
        adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        adapter("TAP-Windows Adapter V9", "10.8.0.2"),
        adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20"),
    ]
    assert addresses.lan_addresses()[0] == "192.168.1.20"


def test_links_follow_the_laptop_to_another_network(laptop, settings, tmp_path):
    settings.DATA_DIR, settings.ALLOWED_HOSTS = tmp_path, []
    running = control.Running("0.0.0.0", 8000)
    running.follow_the_network()
    laptop[-1] = adapter("wlan0", "10.0.0.7")
    running.follow_the_network()
    assert addresses.site_url() == "http://10.0.0.7:8000"
    assert "10.0.0.7" in settings.ALLOWED_HOSTS
    addresses.prefer("172.17.0.1")
    running.follow_the_network()
    assert addresses.site_url() == "http://172.17.0.1:8000"
    assert addresses.local_url() == "http://127.0.0.1:8000/"


@pytest.mark.skipif(os.name != "posix", reason="Windows has the zip's launcher")
@pytest.mark.parametrize("system", ["darwin", "linux"])
def test_a_launcher_starts_the_same_data_folder(system, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path / "Olive's 100% club"
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(add_launcher, "sys", SimpleNamespace(platform=system, executable="/a b/py"))
    call_command("add_launcher", stdout=StringIO())
    [launcher] = tmp_path.glob("[Aa]pplications/*")
    line = re.search("^(?:exec |Exec=)(.*)", launcher.read_text(), re.M)[1]
    words = shlex.split(line.replace("%%", "%") if system == "linux" else line)
    assert words[:3] == ["env", f"SALAD_DATA_DIR={settings.DATA_DIR}", "/a b/py"]
    assert (words[-2:], os.access(launcher, os.X_OK)) == (["salad_league", "start"], True)


@pytest.mark.skipif(os.name != "posix", reason="Windows has the zip's launcher")
def test_a_launcher_that_cannot_be_written_is_reported(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HOME", str(tmp_path / "file"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "file"))
    with pytest.raises(CommandError, match=r"Cannot write .*: Not a directory"):
        call_command("add_launcher")


@pytest.mark.django_db(transaction=True)
def test_opened_to_a_network_it_prints_the_address_and_a_qr_code(
    laptop, monkeypatch, settings, tmp_path, client
):
    settings.DATA_DIR, settings.ALLOWED_HOSTS = tmp_path, []
    monkeypatch.setattr(ports, "listen", lambda host, port: Mock(getsockname=lambda: (host, port)))
    monkeypatch.setattr(control, "current", None)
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
