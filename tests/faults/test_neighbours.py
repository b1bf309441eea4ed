"""What stands between the site and its servers on a real host: TLS, and a pooler."""

import os
import pwd
import subprocess
from pathlib import Path

import psycopg
import pytest

from tests.faults.servers import Postgres, Process, Redis, reserved_port
from tests.support.site import Site

CONNECT = """
from celery import current_app
current_app.connection_for_write().ensure_connection(max_retries=0)
print("connected")
"""
CLAIM = """
from threading import Thread
from django.db import connection
from salad_league.core.db.advisory_locks import claim
def attempt():
    with claim("import") as mine:
        print(mine)
def other():
    worker = Thread(target=attempt)
    worker.start(), worker.join()
with claim("import"):
    other(), other()
other()
"""


def test_the_certificate_of_a_redis_behind_tls_is_checked(program, tmp_path):
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", reserved_port()
    make = [
        program("openssl"),
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=salad",
    ]
    make += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(make, check=True, capture_output=True)
    tls = ["--tls-port", str(port), "--tls-auth-clients", "no"]
    tls += ["--tls-key-file", str(key), "--tls-cert-file", str(certificate)]
    server = Redis(tmp_path, (program("redis-server"), "--save", "", *tls))
    server.start()

    def connect(url):
        return Site(tmp_path, REDIS_URL=url).run("shell", "-v0", "-c", CONNECT)

    try:
        assert "CERTIFICATE_VERIFY_FAILED" in connect(f"rediss://127.0.0.1:{port}/0").stderr
        trusting = f":{port}/0?ssl_ca_certs={certificate}"
        assert "mismatch" in connect(f"rediss://localhost{trusting}").stderr
        assert connect(f"rediss://127.0.0.1{trusting}").stdout == "connected\n"
    finally:
        server.stop()


class Pooler(Process):
    """PgBouncer in transaction mode, before a PostgreSQL of the test's own."""

    def __init__(self, pgbouncer, postgres, folder):
        home, port = postgres._home, reserved_port()
        Path(home, "pool.ini").write_text(
            f"[databases]\npostgres = host={home} port=5432 user=salad\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\n"
        )
        account = {"user": pwd.getpwnam("nobody").pw_uid} if os.geteuid() == 0 else {}
        super().__init__("pooler", [pgbouncer, "pool.ini"], folder, cwd=home, **account)
        self.url = f"postgres://salad@127.0.0.1:{port}/postgres"

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


@pytest.mark.postgres
def test_locks_hold_behind_pgbouncer_in_transaction_mode(program, tmp_path):
    postgres = Postgres(tmp_path)
    try:
        pooler = Pooler(program("pgbouncer"), postgres, tmp_path)
        postgres.start(), pooler.start()
        try:
            with Site(tmp_path, DATABASE_URL=pooler.url) as site:
                starting = [site.launch("login-link", "nobody@example.org") for _ in range(2)]
                assert [process.wait(120) for process in starting] == [1, 1]
                assert site.output.count("No account") == 2
                claimed = site.run("shell", "-v0", "-c", CLAIM)
                assert claimed.stdout.split() == ["False", "False", "True"], claimed.stderr
                assert postgres.rows("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'") == []
                assert "SALAD_BACKUP_DATABASE_URL" in site.run("backup").stderr
                site.env["SALAD_BACKUP_DATABASE_URL"] = postgres.url
                assert Path(site.run("backup").stdout.strip()).read_bytes().startswith(b"PGDMP")
        finally:
            pooler.stop()
    finally:
        postgres.remove()
