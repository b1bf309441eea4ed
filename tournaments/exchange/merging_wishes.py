"""A duplicate's seating wishes. A wish names two people, so two merges can touch one row."""

from django.db.models import Q

from salad_league.clubs.models import Player
from tournaments.exchange.journal import Journal, Step, attempt
from tournaments.models import Merge, Wish


def join_wishes(keep: Player, duplicate: Player, journal: Journal) -> list[int]:
    """Gives the keys of those that were handed over, for `part_wishes`."""
    handed = []
    for wish in Wish.objects.filter(Q(player=duplicate) | Q(apart_from=duplicate)):
        if _hand_over(wish, duplicate, keep):
            handed.append(wish.pk)
        else:
            journal.remove(wish)
    return handed


def part_wishes(keys: list[int], keep: Player, duplicate: Player) -> None:
    """Only this half of each wish: the other person may have been merged or parted since."""
    for wish in Wish.objects.filter(pk__in=keys):
        _hand_over(wish, keep, duplicate)


def merge_in_the_way(merge: Merge) -> Merge | None:
    """A later one that holds a wish of this one's, or a player whom such a wish needs."""
    handed = {str(key) for key in merge.journal["wishes"]}
    needed = {row[side] for row in _removed(merge) for side in ("player_id", "apart_from_id")}
    later = merge.club.merges.filter(pk__gt=merge.pk, journal__has_key="steps")
    for other in later.order_by("-pk") if handed or needed else ():
        if other.journal["player"]["id"] in needed or handed & {r["id"] for r in _removed(other)}:
            return other
    return None


def _removed(merge: Merge) -> list[Step]:
    steps = (step for step in merge.journal["steps"] if step["model"] == Wish._meta.label)
    return [step["row"] for step in steps]


def _hand_over(wish: Wish, old: Player, new: Player) -> bool:
    """False if `new` has such a wish, or would sit apart from themselves."""
    named = [key for key in (wish.player_id, wish.apart_from_id) if key]
    first, *second = sorted(new.pk if key == old.pk else key for key in named)
    row = Wish.objects.filter(pk=wish.pk)
    return attempt(lambda: row.update(player=first, apart_from=next(iter(second), None)))
