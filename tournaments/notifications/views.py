"""Shows the pages for contacting entrants, for contact details, and for links in letters."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from salad_league.accounts.views import dead_link, sent_once
from salad_league.clubs.access import Access, LoginNeeded
from salad_league.clubs.mail import queries as mail
from salad_league.clubs.mail.services import contacts
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_into
from tournaments.common.queries.entries import place_in_queue
from tournaments.common.views import Visit, tournament_page
from tournaments.notifications import queries
from tournaments.notifications.forms import ContactForm, MessageForm, OwnContactForm
from tournaments.notifications.services import guest_contacts
from tournaments.notifications.services.messages import send_message


@never_cache
@sent_once
@tournament_page(Role.ORGANISER)
def contact_entrants(visit: Visit) -> HttpResponse:
    form = bind(MessageForm, visit.request)
    if form.is_valid():
        with refusals_into(form):
            count = send_message(visit.tournament, by=visit.by, **form.cleaned_data).letters
            done = ngettext(
                "Your message is on its way to %(count)d address.",
                "Your message is on its way to %(count)d addresses.",
                count,
            )
            messages.success(visit.request, done % {"count": count})
            return visit.go("reach-entrants")
    entrants = queries.entrants(visit.tournament)
    return visit.show(
        "notifications/entrants.html",
        form=form,
        mail=settings.MAIL_CONFIGURED,
        to_phone=[each for each in entrants if each.why],
        by_mail=[each for each in entrants if not each.why],
        addressed=sum(bool(each.addresses) for each in entrants),
        sent=visit.tournament.messages.order_by("-pk")[:10],
    )


@never_cache
@club_page(Role.ORGANISER)
def player_contact(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    kept = mail.contact_of(found)
    night = access.club.tournaments.filter(public_id=_word(request.GET.get("from", ""))).first()
    form = bind(ContactForm, request, initial={"email": kept.email, "phone": kept.phone})
    if has_account := bool(mail.account_addresses([found])):
        form.fields.pop("email", None)
    if form.is_valid():
        with refusals_into(form):
            contacts.keep_contact(found, by=access.user, **form.cleaned_data)
            messages.success(request, _("The contact details are saved."))
            if night:
                return redirect("reach-entrants", access.club.slug, night.public_id)
            return redirect(found)
    return show(
        request,
        access,
        "notifications/contact.html",
        player=found,
        form=form,
        mail=settings.MAIL_CONFIGURED,
        has_account=has_account,
        gets_mail=mail.gets_mail(found),
        guest=queries.latest_guest_contact(found),
    )


@never_cache
@club_page()
def own_contact(request: HttpRequest, access: Access) -> HttpResponse:
    if not (access.user or access.link):
        raise LoginNeeded
    if (player := access.player) is None:
        return redirect("my-games", access.club.slug)
    kept = mail.contact_of(player)
    initial = {"phone": kept.phone, "wants_mail": mail.gets_mail(player)}
    initial["shared_with_table"] = kept.shared_with_table
    form = bind(OwnContactForm, request, initial=initial)
    if not (kept.shared_with_table or access.club.games.exclude(play_by=None).exists()):
        del form.fields["shared_with_table"]
    if form.is_valid():
        with refusals_into(form):
            changes = {name: form.cleaned_data[name] for name in form.changed_data}
            contacts.change_own_contact(player, by=access.user, **changes)
            messages.success(request, _("The contact details are saved."))
            return redirect("my-games", access.club.slug)
    return show(
        request,
        access,
        "notifications/own_contact.html",
        form=form,
        mail=settings.MAIL_CONFIGURED,
        has_address=bool(mail.address_of(player)),
    )


# Mail programs post here with no cookie, and mail scanners open links: so only a post acts.
@csrf_exempt
@never_cache
def stop(request: HttpRequest, secret: str) -> HttpResponse:
    if (mailbox := mail.find_mailbox(secret)) is None:
        return dead_link(request)
    if request.method == "POST":
        contacts.set_stopped(mailbox, "resume" not in request.POST)
    return render(request, "notifications/stop.html", {"mailbox": mailbox})


@never_cache
def confirm_address(request: HttpRequest, secret: str) -> HttpResponse:
    if (contact := queries.find_guest_contact(secret)) is None:
        return dead_link(request)
    if request.method == "POST":
        guest_contacts.confirm_address(contact)
    night = contact.entry.tournament
    context = {"contact": contact, "night": night, "queue": place_in_queue(contact.entry)}
    with timezone.override(night.club.zone):
        return render(request, "notifications/confirm.html", context)


def _word(text: str) -> str:
    return text if text.isalnum() else ""
