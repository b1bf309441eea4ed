"""The page of a round that was taken back, which phones may still have open."""

from django.http import Http404, HttpResponse

from tournaments.views.base import Visit


def taken_back(visit: Visit, number: int) -> HttpResponse:
    """For a round that the visitor cannot see. It shows the round again once that is published."""
    acts = visit.access.club.audit_entries.filter(subject=visit.tournament.public_id)
    if not acts.filter(action="round.taken_back", data__round=number).exists():
        raise Http404
    return visit.show("tournaments/taken_back.html")
