"""Says what is wrong with an archive, and where."""

from typing import Any

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _

Record = dict[str, Any]


class Fault(Exception):
    """Reports a fault in one record. Its path grows as it is raised through the outer records."""

    def __init__(self, message: str, path: str = "") -> None:
        super().__init__(message)
        self.message, self.path = message, path

    def within(self, name: str) -> "Fault":
        self.path = f"{name}.{self.path}" if self.path else name
        return self


def damaged(cause: str) -> Invalid:
    return Invalid("damaged_archive", _("The archive is damaged. %(cause)s") % {"cause": cause})


def on_line(number: int, fault: Fault) -> Invalid:
    place = _("Line %(number)d") % {"number": number}
    return damaged(f"{', '.join(filter(None, (place, fault.path)))}: {fault.message}")


def quoted(value: object) -> str:
    """Quotes a value, keeping it short and safe for a terminal."""
    return ascii(value if isinstance(value, int | float) else str(value)[:40])[:60]
