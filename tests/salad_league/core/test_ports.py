import errno
import socket
from unittest.mock import Mock

import pytest
from django.core.management import CommandError

from salad_league.core.serving import ports


@pytest.fixture
def listener():
    with ports.listen(ports.LOOPBACK, 0) as opened:
        yield opened


def test_a_connection_sends_each_packet_at_once(listener):
    with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_port_in_use_is_refused_with_another_to_try(listener):
    host, port = listener.getsockname()
    with pytest.raises(CommandError, match=f"Port {port} is in use.* PORT={port + 1}"):
        ports.listen(host, port)


@pytest.mark.parametrize("port", [-1, 65536])
def test_a_number_that_is_no_port_is_refused(port):
    with pytest.raises(CommandError, match=f"up to 65535, not {port}"):
        ports.listen(ports.LOOPBACK, port)


def test_a_port_that_the_system_keeps_is_refused_with_the_cause(monkeypatch):
    denied = OSError(errno.EACCES, "Permission denied")
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=denied))
    with pytest.raises(CommandError, match=r"Cannot listen on 127\.0\.0\.1:80: Permission denied"):
        ports.listen(ports.LOOPBACK, 80)


def test_the_usual_port_is_taken_when_it_is_free_and_any_when_none_is(listener, monkeypatch):
    port = listener.getsockname()[1]
    monkeypatch.setattr(ports, "LAST", port)
    assert ports.first_free(port) == 0
    listener.close()
    assert ports.first_free(port) == port
