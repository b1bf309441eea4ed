"""Escapes text in a CSV file with an apostrophe, so that no spreadsheet runs it as a formula."""

import re

# Text that starts with apostrophes gets one more, so that reading takes off only ours.
_RUNS = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    return f"'{text}" if _RUNS.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _RUNS.match(cell) else cell
