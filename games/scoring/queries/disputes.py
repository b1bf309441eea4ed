"""Presents a game's open disputes as cases, one for each decision."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _

from games.common.queries import standing_result
from games.engine.house import name_of
from games.models import Dispute, Game
from games.scoring.queries.sheets import RecordedHand, open_disputes

Sheet = Mapping[int, RecordedHand]


@dataclass(frozen=True)
class Comparison:
    """Holds one line of figures in both versions: for each seat, what stands and what was sent."""

    name: str
    figures: list[tuple[int | None, int]]


@dataclass(frozen=True)
class Case:
    """Holds one dispute, or the late hands that are settled together."""

    disputes: list[Dispute]
    comparisons: list[Comparison]

    @property
    def first(self) -> Dispute:
        return self.disputes[0]

    @property
    def hands(self) -> list[int]:
        return sorted(dispute.hand for dispute in self.disputes if dispute.hand)


def cases_of(game: Game, sheet: Sheet, *, hands: bool = True) -> list[Case]:
    """Lists the open cases, the oldest first. Without `hands`, no hand's figures are shown."""
    return [
        Case(group, [c for d in group if hands or not d.hand for c in _compare(d, sheet)])
        for group in grouped(open_disputes(game))
    ]


def grouped(disputes: Iterable[Dispute]) -> list[list[Dispute]]:
    """Groups late hands together. Two late versions of one hand are a choice, so each is alone."""
    listed = list(disputes)
    late = [d for d in listed if d.kind == Dispute.Kind.LATE and d.hand]
    versions = Counter(dispute.hand for dispute in late)
    together = sorted((d for d in late if versions[d.hand] == 1), key=lambda d: d.hand or 0)
    groups = [[dispute] for dispute in listed if dispute not in together]
    return sorted([*groups, together] if together else groups, key=lambda group: group[0].pk)


def _compare(dispute: Dispute, sheet: Sheet) -> list[Comparison]:
    """Compares points, and the counts that differ, since two versions can give equal points."""
    if not dispute.points:
        return []
    if not dispute.hand:
        standing = result.totals if (result := standing_result(dispute.game)) else []
        return [Comparison(_("Totals"), list(zip_longest(standing, dispute.points)))]
    recorded, rules = sheet.get(dispute.hand), dispute.game.rules
    name = _("Hand %(hand)d: points") % {"hand": dispute.hand}
    found = [
        Comparison(name, list(zip_longest(recorded.points if recorded else [], dispute.points)))
    ]
    ours = recorded.as_written.get("counts") if recorded else None
    if rules and ours and (theirs := (dispute.writing or {}).get("counts")):
        categories = rules.hand(dispute.hand).categories
        found += [
            Comparison(name_of(category), list(zip_longest(ours[key], theirs[key])))
            for category in categories
            if len(categories) > 1 and ours.get(key := category.key) != theirs.get(key)
        ]
    return found
