"""Two players who are one person become one player, and can be parted again.

The duplicate's row is deleted, so that no list has to know of merges and nothing more can be
written against it. The journal brings it back under the same keys.
"""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Dispute, Game, GameEvent, Seat
from games.models.game import as_played
from games.services.ratings import mark_stale_from
from salad_league.accounts.models import User
from salad_league.clubs.mail_models import Contact
from salad_league.clubs.models import Club, FormerId, Player
from salad_league.clubs.services import audit
from salad_league.core.locking import lock
from tournaments.exchange.holding import hold_players, renew_tournaments, restart_searches
from tournaments.exchange.journal import FORMAT, Journal, put_back, revive, snapshot
from tournaments.exchange.merge_checks import merge_obstacle, undo_obstacle
from tournaments.exchange.merging_entries import join_entries, part_entries
from tournaments.exchange.merging_wishes import join_wishes, part_wishes
from tournaments.exchange.relations import OnMerge, relations_to
from tournaments.models import Merge, Place
from tournaments.services.entries import fill_places


@transaction.atomic
def merge_players(keep: Player, duplicate: Player, *, by: User | None) -> Merge:
    """`keep` keeps their name and gains all that the duplicate had."""
    club = keep.club
    hold_players(club, keep, duplicate)
    if refusal := merge_obstacle(keep, duplicate):
        raise refusal
    journal = Journal()
    games = list(duplicate.seats.values_list("game", flat=True))
    Seat.objects.filter(player=duplicate).update(player=keep)
    folded = join_entries(keep, duplicate, journal)
    wishes = join_wishes(keep, duplicate, journal)
    _join_contacts(keep, duplicate, journal)
    for relation in relations_to(Player):
        if relation.policy.merge == OnMerge.MOVE:
            journal.move(relation.model, relation.field, duplicate.pk, keep.pk)
    _rate_again(club, Game.objects.filter(pk__in=games))
    Player.objects.filter(pk=duplicate.pk).delete()
    keep.former_ids.create(public_id=duplicate.public_id)
    if duplicate.user_id:
        keep.user_id = duplicate.user_id
        keep.save(update_fields=["user"])
    renew_tournaments(keep)
    for tournament in club.tournaments.filter(entries__in=[note["into"] for note in folded]):
        restart_searches(tournament)
        if not tournament.is_over:
            fill_places(tournament)
    record = {"player": snapshot(duplicate), "games": games, "folded": folded, "wishes": wishes}
    merge = club.merges.create(
        keep=keep,
        duplicate_id=duplicate.public_id,
        duplicate_name=str(duplicate),
        duplicate_bare_name=duplicate.name,
        journal=record | {"format": FORMAT, "steps": journal.steps},
        merged_by=by,
    )
    audit.record(club, by, "player.merged", keep, duplicate=duplicate.public_id)
    return merge


@transaction.atomic
def undo_merge(merge: Merge, *, by: User | None) -> Player:
    """Gives the duplicate back. Games begun since stay, unless played on the duplicate's entry."""
    club = lock(merge.club)
    keep = lock(merge).keep
    hold_players(club, keep)
    if refusal := undo_obstacle(merge):
        raise refusal
    duplicate: Player = revive(Player, merge.journal["player"])
    if duplicate.user_id and duplicate.user_id == keep.user_id:
        keep.user = None
        keep.save(update_fields=["user"])
    else:
        duplicate.user = None  # they had none, or the account has since been deleted
    FormerId.objects.filter(public_id=duplicate.public_id).delete()
    put_back(duplicate)
    part_wishes(merge.journal["wishes"], keep, duplicate)
    Journal(merge.journal["steps"]).take_back()
    part_entries(merge.journal["folded"])
    _return_games(merge, duplicate)
    renew_tournaments(keep, duplicate)
    merge.undone_at, merge.journal = timezone.now(), {}
    merge.save(update_fields=["undone_at", "journal"])
    audit.record(club, by, "player.unmerged", keep, duplicate=duplicate.public_id)
    return duplicate


def _return_games(merge: Merge, duplicate: Player) -> None:
    # A tournament's seats must agree with its draw, which may have been corrected or added to.
    drawn = Place.objects.filter(entry__player=duplicate).values("table__game")
    games = merge.club.games.filter(Q(pk__in=merge.journal["games"]) | Q(pk__in=drawn))
    Seat.objects.filter(game__in=games, player=merge.keep).update(player=duplicate)
    for model in (GameEvent, Dispute):
        since = model.objects.filter(game__in=games, created_at__gte=merge.created_at)
        since.filter(player=merge.keep).update(player=duplicate)
    _rate_again(merge.club, games)


def _rate_again(club: Club, games: QuerySet[Game]) -> None:
    if first := games.exclude(number=None).order_by(*as_played()).first():
        mark_stale_from(club, first.position)


def _join_contacts(keep: Player, duplicate: Player, journal: Journal) -> None:
    kept, other = (Contact.objects.filter(player=player).first() for player in (keep, duplicate))
    if kept and other:
        journal.change(kept, email=kept.email or other.email)
        journal.change(kept, phone=kept.phone or other.phone)
        journal.change(kept, wants_mail=kept.wants_mail and other.wants_mail)
