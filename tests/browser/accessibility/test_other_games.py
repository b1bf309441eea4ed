"""An other game's totals on a phone, and the choice of game."""

from django.urls import reverse
from playwright.sync_api import expect

from games.ratings.services import catch_up
from tests.support import build
from tests.support.browsing import url


def test_negative_totals_are_typed_on_a_number_pad_and_survive_a_reload(browse, inspector, club):
    game, phone = build.game(club, rules=build.other_game(club, "Mahjong", total=0)), browse()
    phone.goto(game.table_path)
    signs = phone.get_by_role("button", name="Plus or minus")
    phone.fill("[name=total0]", "30")
    phone.fill("[name=total1]", "20")
    signs.nth(1).click()
    signs.nth(2).click()  # before the digits
    phone.keyboard.type("10")
    phone.fill("[name=total3]", "0")
    phone.reload()
    expect(phone.locator("[data-sum]")).to_have_attribute("data-state", "right")
    inspector.check(phone, "totals at the table")
    phone.get_by_role("button", name="Send in the result").click()
    expect(phone.get_by_role("heading", name="To be confirmed")).to_be_visible()
    assert game.results.get().totals == [30, -20, -10, 0]
    inspector.check(phone, "totals sent in")


def test_salads_rules_are_asked_for_only_with_salad(browse, inspector, club, owner):
    euchre, page = build.other_game(club), browse(owner)
    page.goto(f"{reverse('tournament-new', args=['hall'])}?game={euchre.public_id}")
    expect(page.locator("[name=rules]")).to_be_hidden()
    page.select_option("[name=game]", label="Canadian Salad")
    expect(page.locator("[name=rules]")).to_be_visible()

    build.game(club, result=build.totals())
    game = build.game(club, result=[10, 6, 10, 6], rules=euchre)
    catch_up(club)
    inspector.visit(page, reverse("ratings", args=["hall"]), "the ratings of two games")
    inspector.visit(page, url("paper-sheet", game), "a slip")
    inspector.visit(page, reverse("other-games", args=["hall"]), "other games")
    inspector.visit(page, url("other-game", euchre), "an other game")
