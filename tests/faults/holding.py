"""Stops a process at a chosen write, so that a fault lands in the middle of its transaction."""

from contextlib import closing, contextmanager

from tests.faults.servers import PATIENCE
from tests.support.site import eventually


class Hold:
    def __init__(self, stack, connection):
        self._stack, self._pid = stack, connection.info.backend_pid

    def caught(self, statement=""):
        """Waits for a process that has begun its changes and is stopped by this hold."""
        query = """
            SELECT application_name FROM pg_stat_activity
            WHERE %s = ANY(pg_blocking_pids(pid)) AND backend_xid IS NOT NULL AND query ^@ %s
        """
        found = eventually(lambda: self._stack.postgres.rows(query, self._pid, statement), PATIENCE)
        return self._stack.processes[found[0][0]]

    def queued(self, process):
        """Waits until it is stopped by any lock, whether this one or another process's."""
        query = """
            SELECT 1 FROM pg_stat_activity WHERE application_name = %s AND wait_event_type = 'Lock'
        """
        eventually(lambda: self._stack.postgres.rows(query, process.name), PATIENCE)


@contextmanager
def _holding(stack, statement):
    with closing(stack.postgres.connect()) as connection:
        connection.execute(statement)
        yield Hold(stack, connection)


def writes_to(stack, *tables):
    """They can still be read."""
    return _holding(stack, f"LOCK TABLE {', '.join(tables)} IN SHARE MODE")


def commits(stack):
    """Every write adds an audit row, whose reference to its club is checked at the commit."""
    return _holding(stack, "SELECT FROM clubs_club FOR UPDATE")
