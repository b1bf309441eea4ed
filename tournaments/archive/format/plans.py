"""Converts planned rounds, which name entries by serial id when stored and by public id here."""

from collections.abc import Mapping
from typing import Any

from tournaments.models import AdvancePlan, Round

# The column of each model that holds such rounds. It has the same name in the archive.
PLANNED = {Round: "outlook", AdvancePlan: "rounds"}
PATTERN = [{"tables": [[str]], "byes": [str]}]


def to_archive(rounds: list[Any], ids: Mapping[int, str]) -> list[Any]:
    """Names the entries by public id. One that has since been deleted leaves its chair empty."""

    def named(group: list[int]) -> list[str]:
        return [ids[key] for key in group if key in ids]

    return [{"tables": list(map(named, tables)), "byes": named(byes)} for tables, byes in rounds]


def from_archive(rounds: list[Any], keys: Mapping[str, int]) -> list[Any]:
    def keyed(group: list[str]) -> list[int]:
        return [keys[name] for name in group]

    return [[list(map(keyed, each["tables"])), keyed(each["byes"])] for each in rounds]


def entries_in(planned: dict[str, Any]) -> list[str]:
    return [name for group in (*planned["tables"], planned["byes"]) for name in group]
