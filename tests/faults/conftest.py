import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import pytest

from tests.faults.servers import NotInstalledError, reserved_port
from tests.faults.stack import Stack
from tests.support.mail_fixtures import MailServer

SITE_URL = "http://localhost:8000"  # as in docker-compose.yml; mail needs it for its links

_clubs = count(1)


@pytest.fixture(scope="session")
def mail_server():
    """It refuses connections until a test starts it."""
    server = MailServer()
    server.port = reserved_port()
    return server


@pytest.fixture(scope="package")
def shared_stack(tmp_path_factory, mail_server):
    mail = f"smtp://127.0.0.1:{mail_server.port}"
    try:
        with Stack(tmp_path_factory.mktemp("stack"), EMAIL_URL=mail, SITE_URL=SITE_URL) as stack:
            yield stack
    except NotInstalledError as missing:
        pytest.skip(str(missing))


@pytest.fixture
def stack(shared_stack):
    """Whole again, whatever the last test did. A failure shows what each process printed."""
    shared_stack.start()
    before = {process: len(process.output) for process in shared_stack.processes.values()}
    yield shared_stack
    for process, length in before.items():
        print(f"--- {process.name}\n{process.output[length:][-5000:]}")  # noqa: T201


@pytest.fixture
def api(stack):
    return stack.club(f"club-{next(_clubs)}")


@pytest.fixture
def meanwhile():
    """Runs a call in the background, and gives its future."""
    with ThreadPoolExecutor(32) as pool:
        yield pool.submit


@pytest.fixture
def recovery(request):
    """Times a block for the summary. No test passes or fails by it."""

    @contextmanager
    def timed(what):
        began = time.monotonic()
        yield
        request.node.user_properties.append(("recovery", (what, time.monotonic() - began)))

    return timed


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.getreports("passed"):
        for name, value in report.user_properties:
            if name == "recovery":
                terminalreporter.line(f"{value[1]:5.1f} s  {value[0]}")
