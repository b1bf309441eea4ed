"""Limits how many letters go out in a day (UTC), so that nobody can mail strangers at will."""

from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import F
from django.utils import timezone

from salad_league.clubs.mail.models import Letter, MailCount
from salad_league.clubs.mail.queries import NEW_CLUB_A_DAY, address_digest

UNPROVED_ADDRESS_A_DAY = 5


class Allowance(NamedTuple):
    name: str
    letters: int
    refusal: str  # for the operator, as the letter's error
    is_shared: bool = False  # so using it up holds other people's mail too


def used_up(letter: Letter) -> Allowance | None:
    """Returns the allowance that has no room for this letter today, if any."""
    allowances = _allowances(letter)
    counts = MailCount.objects.filter(
        day=timezone.now().date(), allowance__in=[each.name for each in allowances]
    )
    sent = dict(counts.values_list("allowance", "letters"))
    return next((each for each in allowances if sent.get(each.name, 0) >= each.letters), None)


def count(letter: Letter) -> None:
    today, names = timezone.now().date(), [each.name for each in _allowances(letter)]
    fresh = [MailCount(day=today, allowance=name) for name in names]
    MailCount.objects.bulk_create(fresh, ignore_conflicts=True)
    MailCount.objects.filter(day=today, allowance__in=names).update(letters=F("letters") + 1)


def _allowances(letter: Letter) -> list[Allowance]:
    cap = settings.MAIL_PER_DAY
    site = Allowance("site", cap, "Held: the site has reached SALAD_MAIL_PER_DAY.", True)
    if letter.mailbox:
        if letter.mailbox.club.is_trusted:
            return [site]
        refusal = "Held: this club sends few letters a day until an operator trusts it."
        own = Allowance(f"club:{letter.mailbox.club_id}", NEW_CLUB_A_DAY, refusal)
    elif EmailAddress.objects.filter(email=letter.to.lower(), verified=True).exists():
        return [site]
    else:
        refusal = "Held: this address is not confirmed, and has had its letters for today."
        own = Allowance(f"address:{address_digest(letter.to)}", UNPROVED_ADDRESS_A_DAY, refusal)
    # Anyone can start clubs and accounts, and must not use up what the other clubs need.
    refusal = "Held: new clubs and new accounts have used their half of SALAD_MAIL_PER_DAY."
    return [own, site, Allowance("newcomers", (cap + 1) // 2, refusal, True)]
