"""Shows the pages on which questions are written, answered and tallied."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from salad_league.clubs.models import Role
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.queries.entries import entries_of, later_nights
from tournaments.common.views import Visit, tournament_page
from tournaments.entries.views.registration import own_entries
from tournaments.lifecycle.services import update_nights
from tournaments.models import Answer
from tournaments.questions import forms, queries, services


@tournament_page(Role.ORGANISER)
def edit_questions(visit: Visit) -> HttpResponse:
    night, request = visit.tournament, visit.request
    posted = request.POST if request.method == "POST" else None
    written = forms.QuestionForms(posted, initial=forms.initial_questions(night))
    if written.is_valid():
        with refusals_as_messages(request):
            asked = forms.written_questions(written)
            update_nights(night, questions=asked, onwards="onwards" in request.POST, by=visit.by)
            messages.success(request, _("The questions are saved."))
            return visit.go("questions")
        night.refresh_from_db()
    has_answers = Answer.objects.filter(entry__tournament=night).exists()
    later = list(later_nights(night))
    return visit.show(
        "questions/edit.html",
        written=written,
        has_answers=has_answers,
        has_later=bool(later),
        # Ticked at first only where that overwrites no night's own questions.
        onwards="onwards" in posted
        if posted
        else all(n.questions == night.questions for n in later),
    )


@never_cache
@tournament_page(Role.ORGANISER)
def all_answers(visit: Visit) -> HttpResponse:
    night = visit.tournament
    entrants, expired = queries.entrants_of(night), queries.answers_have_expired(night)
    tallies = queries.tallies(night, entrants)
    waiting = queries.unanswered(night, entrants)
    entered = [each.entry for each in queries.still_entered(entrants)]
    return visit.show(
        "questions/answers.html",
        expired=expired,
        tallies=[] if expired else tallies,
        unanswered=waiting,
        answered=[entry for entry in entered if entry not in waiting],
    )


@never_cache
@tournament_page()
def entry_answers(visit: Visit, entry: str) -> HttpResponse:
    night, access = visit.tournament, visit.access
    reachable = entries_of(night) if access.is_organiser else own_entries(visit)
    found = get_object_or_404(reachable, public_id=entry)
    source: services.Source = (
        "player" if found.player == access.player else "desk" if access.is_organiser else "guest"
    )
    entrant = queries.entrant_of(found, as_guest=source == "guest")
    form = bind(
        forms.AnswersForm, visit.request, night=night, entrant=entrant, at_desk=source == "desk"
    )
    if form.is_valid():
        with refusals_into(form):
            services.answer(found, form.given(), source, by=visit.by)
            messages.success(visit.request, _("The answers are saved."))
            return visit.go("answers" if source == "desk" else "tournament")
    return visit.show(
        "questions/entry.html",
        entry=found,
        answers=form,
        is_asking=night.questions and not queries.answers_have_expired(night),
        waivers=entrant.waivers if access.is_organiser else [],
    )
