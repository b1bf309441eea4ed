import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.support import mail_rows
from tests.support.sweeps import sweep_once


class MailServer:
    """A real SMTP server on loopback. `refusals` holds its answers to some addresses."""

    def __init__(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.received, self.refusals, self.asked, self._running = [], {}, 0, None

    def start(self):
        self._running = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self._running.ready_timeout = 30
        self._running.start()

    def stop(self):
        self._running.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.asked += 1
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = message_from_bytes(envelope.content.replace(b"\r\n", b"\n"), policy=policy.default)
        mail.recipients, mail.text = envelope.rcpt_tos, mail.get_content()
        self.received.append(mail)
        return "250 OK"

    def collect(self):
        """Runs the sweep, and gives what has arrived since the last time."""
        sweep_once()
        arrived, self.received = self.received, []
        return arrived

    def subjects(self):
        return sorted((mail["To"].partition("@")[0], mail["Subject"]) for mail in self.collect())


@pytest.fixture
def smtp(settings):
    server = MailServer()
    server.start()
    settings.MAIL_CONFIGURED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.stop()


@pytest.fixture
def night(club):
    return mail_rows.coming(club)


@pytest.fixture
def ann(club):
    return mail_rows.reachable(club, "Ann", phone="613 555 0101")
