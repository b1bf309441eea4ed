from salad_league.accounts.models import User
from salad_league.clubs.models import AuditEntry, Club
from salad_league.core.ids import PublicModel


def record(
    club: Club, by: User | None, action: str, subject: PublicModel | None = None, **data: object
) -> None:
    """Call inside the transaction that makes the change, with ids and never names."""
    AuditEntry.objects.create(
        club=club,
        actor=by,
        action=action,
        subject=subject.public_id if subject else club.slug,
        data=data,
    )
