import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.support import build, money
from tests.support.browsing import press
from tests.tournaments.seasons import build as league
from tournaments.entries.services.entries import admit
from tournaments.lifecycle.services import money_settings
from tournaments.models import Entry, Tournament
from tournaments.money.services import pay_prizes

TYPED = {"fee": "$5", "house_cut": "4,00", "booby": "1.00", "payouts": "50/30/20", "round_to": "1"}
STORED = money.TERMS | {"round_to": 100}


def url(name, row):
    return reverse(name, args=[row.club.slug, row.public_id])


def words(page):
    return " ".join(unescape(strip_tags(page.text.replace("<", " <"))).split())


def as_shown(page):
    """What a browser would send back from a form that nobody touched."""
    sent = {}
    for field in page.context["form"]:
        if hasattr(widget := field.field.widget, "decompress"):
            parts = enumerate(widget.decompress(field.value()))
            sent |= {f"{field.name}_{index}": part for index, part in parts}
        elif field.value() not in (None, False):
            sent[field.name] = field.value()
    return sent


def test_money_that_is_off_shows_only_its_way_in(desk, club):
    season, [night] = league.season(club, 1)
    pages = [url(name, night) for name in ("desk", "tournament", "night-copy", "paper")]
    pages += [url(name, season) for name in ("season", "season-run")]
    for address in [*pages, reverse("tournament-new", args=[club.slug])]:
        assert not re.search(r"(?i)\b(fee|dues|cash|statement)\b", desk.get(address).text), address
    for way_in in (url("tournament-settings", night), url("season-settings", season)):
        page = desk.get(way_in).text
        assert url("money-settings", night) in page
        assert len(re.findall(r"(?i)\b(fee|dues|cash|statement)\b", page)) == 1


def test_a_fee_is_set_once_for_the_nights_to_come(desk, club, players):
    season, nights = league.season(club, 4)
    league.play(nights[2], players)
    desk.post(url("money-settings", nights[1]), TYPED | {"onwards": "on", "dues": "20"})
    run = desk.get(url("season-run", season))
    assert "Fee: $5" in words(run)
    desk.post(url("season-run", season), as_shown(run))
    desk.post(url("season-settings", season), as_shown(desk.get(url("season-settings", season))))
    stored = [money_settings(night) == STORED for night in season.nights.order_by("starts_at")]
    assert (stored, club.seasons.get().dues) == ([False, True, False, True, True], 2000)


@pytest.mark.parametrize(
    ("route", "more"), [("tournament-new", {"same_money": "on"}), ("season-new", {})]
)
def test_what_is_new_starts_with_the_latest_fee(desk, club, route, more):
    build.tournament(club, **money.TERMS)
    page = desk.get(address := reverse(route, args=[club.slug]))
    assert "Fee: $5" in words(page)
    assert desk.post(address, as_shown(page) | {"name": "Next"} | more).status_code == 302
    assert money_settings(club.tournaments.latest("pk")) == STORED


def test_a_new_tournament_can_be_free_and_other_settings_leave_the_fee_alone(desk, club, night):
    for address in (url("tournament-settings", night), reverse("tournament-new", args=[club.slug])):
        assert desk.post(address, as_shown(desk.get(address)) | {"name": "Next"}).status_code == 302
    assert [each.fee for each in club.tournaments.order_by("pk")] == [1000, 0]


@pytest.mark.parametrize(
    "wrong",
    [{"fee": "-5"}, {"fee": "1,000"}, {"payouts": "50, 30"}, {"payouts": "x"}, {"round_to": "0"}],
)
def test_bad_terms_are_shown_at_their_field_and_change_nothing(client, club, owner, wrong):
    _season, [night] = league.season(club, 1)
    client.force_login(owner)
    sent = TYPED | {"dues": "20", "currency": "EUR"} | wrong
    assert set(client.post(url("money-settings", night), sent).context["form"].errors) == set(wrong)
    night = Tournament.objects.get()
    assert (night.fee, night.season.dues, night.club.currency) == (0, 0, "CAD")


def test_only_an_owner_chooses_the_currency(desk, client, owner, night):
    client.force_login(owner)
    for browser, shown in ((desk, "Fee: $5"), (client, "Fee: €5")):
        browser.post(url("money-settings", night), TYPED | {"currency": "EUR"})
        assert shown in words(browser.get(url("tournament", night)))


def test_a_night_from_the_door_to_the_slip(desk, night, entries):
    first, *_others, last = players = [entry.player for entry in entries]
    for entry in entries[:3]:
        desk.post(url("door", night), {"paid": entry.public_id})
    league.play(night, players)
    assert f"Not yet paid {last} ($10)" in words(desk.get(url("cash-box-slip", night)))
    stale = desk.get(url("cash-box", night)).context["version"]
    desk.post(url("cash-box-fee", night), {"paid": last.public_id})
    page = desk.post(url("cash-box-pay", night), {"seen": stale}, follow=True)
    assert "Check the amounts again" in words(page)
    assert f"{first} : gets $17" in words(page)
    desk.post(url("cash-box-pay", night), {"seen": page.context["version"]})
    desk.post(url("cash-box", night), {"note": "<b>Hall", "amount": "3,50", "sign": "-1"})
    league.reverse_result(night)
    slip = words(desk.get(url("cash-box-slip", night)))
    assert "Fees taken $40 Prizes paid −$35 <b>Hall −$3.50 In the box now $1.50" in slip
    assert f"{first} : gives back $16 Won $1, was paid $17" in slip


def test_dues_and_the_statement(desk, club, players):
    season, [night] = league.season(club, 1)
    admit(night, players[0], here=False, by=None)
    money.collect_dues(season, players[1:2])
    owing = desk.get(url("season-dues", season)).context["owing"]
    assert [each.player for each in owing] == players[:1]
    for button, player in (("paid", 0), ("paid", 2), ("unpaid", 1)):
        desk.post(url("season-dues", season), {button: players[player].public_id})
    desk.post(url("season-statement", season), {"note": "Raffle", "amount": "7", "sign": "1"})
    page = words(desk.get(url("season-statement", season)))
    assert "Fees $0 Dues $40 Prizes $0 Other −$8 Balance $32" in page
    file = desk.get(reverse("download-statement", args=[club.slug, season.public_id, "xlsx"]))
    assert file.content.startswith(b"PK")


def test_the_admin_takes_fees_and_edits_terms_through_the_services(office, club, night):
    office.act("tick_paid", Entry.objects.first())
    office.change(night, fee=600, payouts="", **{"initial-payouts": "[50, 30, 20]"})
    night.refresh_from_db()
    assert (club.ledger.get().amount, night.fee, night.payouts) == (1000, 600, [])
    assert office.remove(club.ledger.get()).status_code == 403


def test_saving_one_nights_terms_leaves_a_later_nights_own_alone(desk, club):
    _season, [first, second] = league.season(club, 2)
    assert as_shown(desk.get(url("money-settings", first)))["onwards"]
    desk.post(url("money-settings", second), TYPED | {"fee": "20"})
    desk.post(
        url("money-settings", first), as_shown(desk.get(url("money-settings", first))) | TYPED
    )
    assert [night.fee for night in club.tournaments.order_by("starts_at")] == [500, 2000]


def test_one_tap_checks_in_and_takes_the_fee(desk, club, players):
    night = money.charge(build.tournament(club))
    entry = admit(night, players[0], here=False, by=None)
    page = desk.get(url("desk", night))
    for _ in range(2):
        press(page, "Here, paid")
    entry.refresh_from_db()
    assert (entry.status, entry.paid) == ("checked_in", True)
    assert [row.amount for row in night.ledger.filter(kind="fee")] == [500]


def test_a_correction_warns_of_paid_prizes_and_the_statement_of_debts(desk, club, players):
    season, [night] = league.season(club, 1)
    league.play(night, players)
    pay_prizes(money.charge(night, unpaid=1), by=None)
    pages = [url("desk", night), club.games.get().get_absolute_url()]
    assert not any("already paid has changed" in desk.get(page).text for page in pages)
    league.reverse_result(night)
    assert all("already paid has changed" in desk.get(page).text for page in pages)
    statement = words(desk.get(url("season-statement", season)))
    assert f"Fees not yet paid (1) {night.entries.last().player}" in statement
    assert "The fees include $4 in house cuts." in statement
