"""An organiser's pages as a night goes on, and while they are still empty."""

from django.urls import reverse
from django.utils import timezone

from games.engine.sheet.writing import Revoke
from games.rating_systems.elo import Elo
from games.ratings.services import request_preview
from games.scoring.services import scores
from games.scoring.services.log import Edit
from games.scoring.services.phone import send_totals
from salad_league.clubs.services.players import add_player
from tests.browser.test_night import press
from tests.support import build
from tests.support.mail_rows import coming
from tests.support.sweeps import sweep_once
from tests.tournaments.rounds.test_online import draft_of
from tournaments.common.queries.rounds import tables_of
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.money.services import set_paid
from tournaments.rounds.queries.progress import Step, next_step
from tournaments.rounds.services import clock, cuts, drafts, online, rounds


def at(name, night, *more):
    return reverse(name, args=[night.club.slug, night.public_id, *more])


def test_the_desk_at_each_step(browse, inspector, club, owner):
    page, night, steps = browse(owner), build.tournament(club, 8, planned_rounds=1, top_cut=4), []

    def look():
        night.refresh_from_db()
        steps.append(next_step(night)[0])
        inspector.visit(page, at("desk", night), f"desk at {steps[-1]}")

    look()
    round_ = drafts.request_round(night, by=None)
    look()
    sweep_once()
    look()
    entries.admit(night, "Basil Endive", here=True, by=None)
    look()
    drafts.discard_round(round_, by=None)
    round_ = build.published(night)
    clock.start_clock(round_, by=None)
    look()
    inspector.visit(page, at("projector", night), "projector in a round")
    for slide in range(2):
        press(page, "Next")
        inspector.check(page, f"projector slide {slide + 2}")
    for seed, table in enumerate(tables_of(round_)):
        scores.record_totals(table.game, build.totals(table.places.count(), seed), Edit(None))
    look()
    rounds.close_round(round_, by=None)
    look()
    inspector.visit(page, at("round-cut", night), "the cut")
    final = cuts.request_cut(night, by=None)
    sweep_once()
    rounds.close_round(build.scored(rounds.publish_round(final, by=None)), by=None)
    look()
    tournaments.finish_tournament(night, by=None)
    look()
    assert set(steps) == set(Step)


def test_a_busy_desk(browse, inspector, club, owner):
    night = build.tournament(club, 5, capacity=5)
    set_paid(night.entries.first(), True, by=None)
    entries.admit(night, "Basil Endive", here=False, by=None)
    round_ = build.published(night)
    clock.start_clock(round_, by=None)
    night.rounds.update(clock_ends_at=timezone.now())
    entries.withdraw(night.entries.filter(status="checked_in").last(), by=None)
    entries.admit(night, "Hazel Crouton", here=False, by=None)
    send_totals(round_.tables.get().game, build.totals(5), Edit(None))
    page = browse(owner)
    page.goto(at("desk", night))
    page.locator(".clock[data-over]").wait_for()
    assert page.locator(".door .waiting").count() == 1
    inspector.check(page, "desk with a queue, a result to confirm and no time left")


def test_a_new_club(browse, inspector, club, owner):
    page = browse(owner)
    inspector.visit(browse(), reverse("home"), "home signed out")
    for name in ("club", "seasons", "ratings", "games", "my-games", "players", "merge"):
        inspector.visit(page, reverse(name, args=[club.slug]), f"empty {name}")
    night = build.tournament(club)
    for name in ("desk", "projector"):
        inspector.visit(page, at(name, night), f"empty {name}")


def test_forms_that_answer_with_a_page(browse, inspector, club, owner):
    page, night = browse(owner), build.tournament(club)
    add_player(club, "Basil Endive", by=None)
    page.goto(at("desk", night))
    page.get_by_label("Find a name").fill("Basil Endive")
    press(page, "Add and check in")
    page.locator("[name=who]").first.wait_for()
    inspector.check(page, "door-add")

    page.goto(reverse("paper-cards", args=[club.slug]))
    page.get_by_label("Basil Endive").check()
    page.locator("main form .primary").click()
    page.locator(".cut-outs").wait_for()
    inspector.check(page, "cards to cut out")

    game = build.game(club)
    for name, address in [
        ("form", reverse("tournament-new", args=[club.slug])),
        ("grid", at("game-sheet", game)),
    ]:
        page.goto(address)
        page.locator("main form").evaluate_all("all => all.forEach((f) => f.noValidate = true)")
        page.locator("main input:visible").first.fill("" if name == "form" else "99")
        page.locator("main form .primary").first.click()
        page.locator(".notice.error[data-focus]").wait_for()
        inspector.check(page, f"{name} with errors")

    request_preview(club, Elo(), fit=False, by=owner)
    sweep_once()
    inspector.visit(page, reverse("rating-system", args=[club.slug]), "rating preview")

    page.goto(reverse("account"))
    page.locator("main form .primary").first.click()
    page.locator("#messages .success").wait_for()
    inspector.check(page, "a message")


def test_a_late_result_that_differs(browse, inspector, club, owner):
    page, game = browse(owner), build.game(club, result=build.totals())
    send_totals(game, build.totals()[::-1], Edit(None))
    inspector.visit(page, at("game", game), "game with two versions")
    page.locator("[name=accept]").click()
    page.wait_for_url("**/disputes/**")
    inspector.check(page, "dispute-settle")


def test_a_guest_registers(browse, inspector, club):
    page, night = browse(), coming(club, registration="anyone")
    add_player(club, "Basil Endive", by=None)
    inspector.visit(page, at("tournament", night), "open for registration")
    page.locator("main [name=name]").fill("Basil Endive")
    page.keyboard.press("Enter")
    page.locator("[name=who]").first.wait_for()
    inspector.check(page, "register")


def test_a_guest_signs_in_and_is_offered_the_entry(browse, inspector, club):
    page, night, user = browse(), coming(club, registration="anyone"), build.user()
    page.goto(at("tournament", night))
    page.locator("main [name=name]").fill("Basil Endive")
    page.keyboard.press("Enter")
    page.get_by_text("Basil Endive is registered.").wait_for()
    page.goto(f"{reverse('account_login')}?next={at('tournament', night)}")
    page.locator("[name=login]").fill(user.email)
    page.locator("[name=password]").fill(build.PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(at("tournament", night))
    inspector.check(page, "tournament with a guest's entry")
    page.locator("form:has([name=mine])").evaluate("(form) => form.submit()")  # with no answer
    page.wait_for_url(at("register", night))
    inspector.check(page, "the offer of a guest's entry")


def test_pages_that_undo_something(browse, inspector, club, owner):
    page, night, game = browse(owner), build.tournament(club, 4), build.game(club)
    inspector.visit(page, f"{at('door-add', night)}?name=Play", "names that match at the door")

    scores.record_hands(game, {2: Revoke(1)}, Edit(None, "Had a club"))
    inspector.visit(page, f"{at('game-revoke', game)}?undo=2", "rubbing out a revoke")
    assert "undo=2" in page.url

    round_ = online.play_online(draft_of(club, 4), by=None)
    table = round_.tables.get().game
    rounds.take_back_round(round_, by=None)
    inspector.visit(page, table.online_path, "online table taken back", status=404)
    inspector.visit(browse(), at("round", round_.tournament, 1), "round taken back")

    page.goto(at("tournament-settings", night))
    page.locator("button[name=ask]").last.evaluate("""(button) => {
      button.form.append(Object.assign(document.createElement("input"), {
        name: button.name, value: button.value }));
      button.form.submit();  // as without script, so that the server asks
    }""")
    page.get_by_role("link", name="No, go back").wait_for()
    inspector.check(page, "the question before deleting")
