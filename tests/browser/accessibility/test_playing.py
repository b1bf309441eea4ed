"""What scripts draw at the table: the score sheet, the score pad and the online game."""

from urllib.parse import urlsplit

from django.test import Client
from playwright.sync_api import expect

from games.engine.presets import make_rules
from games.online.services.guests import start_guest_game
from games.online.services.reviews import ask_for_review, write_reviews
from games.scoring.services import scores
from games.scoring.services.games import start_pad
from games.scoring.services.log import Edit
from games.scoring.services.phone import send_hand
from salad_league.clubs.services.players import add_player
from tests.browser.phones import NAMES, expect_status, score, tap_counts, tap_hand
from tests.browser.test_night import press
from tests.games.online.tables import TWO_HANDS, let_bots_move, play_one, play_out, url
from tests.support import build


def test_the_score_sheet(browse, inspector, club):
    game = build.game(club, [add_player(club, name, by=None) for name in NAMES])
    phone, hands = browse(), build.hands()

    def look(label, selector):
        phone.locator(selector).first.wait_for()
        inspector.check(phone, f"sheet {label}")

    phone.goto(game.table_path)
    look("next hand", "#next-hand")
    press(phone, "Score this hand")
    press(phone, "2")
    look("asking", "#asking")
    send_hand(game, 1, hands[1], Edit(None))
    tap_counts(phone, [2, 0, 0, 11])
    look("ready to save", "#moves .primary")
    press(phone, "Save this hand")
    look("two versions", ".conflict")
    press(phone, "The second is right")
    expect(phone.locator(".conflict")).to_have_count(0)

    phone.context.set_offline(True)
    score(phone, build.counts()[2])
    expect_status(phone, "Waiting to be sent: 1")
    look("offline", "#hand-2")
    phone.context.set_offline(False)
    expect_status(phone, "Everything is saved")

    scores.record_hands(game, {number: hands[number] for number in (3, 4, 5)}, Edit(None))
    phone.reload()
    press(phone, "Score this hand")
    tap_hand(phone, build.counts()[6])
    look("combined hand", "#moves .primary")
    press(phone, "Save this hand")
    look("result", "#result")
    inspector.visit(phone, "/t/abcde-fghjk/", "sheet not found", status=404)


def test_the_score_pad(browse, inspector):
    rules, phone = make_rules("short"), browse()
    pad = start_pad(rules, [*NAMES, "Hazel", "Kale", "Mustard" * 6], address="")
    phone.goto(pad.table_path)
    phone.locator("#next-hand").wait_for()
    inspector.check(phone, "pad for seven")
    scores.record_hands(pad, build.hands(7, rules=rules), Edit(None))
    phone.reload()
    phone.locator("#result").wait_for()
    inspector.check(phone, "pad at the end")
    phone.goto("/pad/")
    phone.locator("#recent li").wait_for()
    inspector.check(phone, "pad with earlier games")


def test_the_online_table(browse, inspector, owner):
    phone, stranger = browse(owner), browse()
    waiting = start_guest_game(TWO_HANDS, invite=True, user=owner, address="").game
    inspector.visit(phone, waiting.online_path, "online waiting")
    inspector.visit(stranger, waiting.online_path, "online invited")

    for players, clock in [(8, None), (7, None), (4, 3600)]:
        game = start_guest_game(
            TWO_HANDS, players=players, clock=clock, user=owner, address=""
        ).game
        let_bots_move()
        play_one(game)
        let_bots_move()
        inspector.visit(phone, game.online_path, f"online turn of {players}")
        for width in (1280, 360):
            phone.set_viewport_size({"width": width, "height": 700})
            expect(phone.locator("#hand button").last).to_be_in_viewport(ratio=1)
    inspector.visit(stranger, game.online_path, "online watching")
    inspector.visit(phone, url("online-replay", game), "online replay refused", status=409)

    phone.goto(game.online_path)
    phone.get_by_text("Colours, pace and keys").click()
    phone.get_by_label("Four colours").check()
    inspector.check(phone, "online choices")

    ask_for_review(play_out(game), 0)
    write_reviews()
    inspector.visit(phone, url("online-review", game), "online reviewed")


def test_handing_a_seat_on(browse, inspector, owner):
    host, friend = browse(owner), browse()
    game = start_guest_game(TWO_HANDS, invite=True, user=owner, address="").game
    for name in ("Basil", "Hazel", "Kale"):
        Client().post(url("online-join", game), {"name": name})
    inspector.visit(host, url("online-hand-on", game), "seats to hand on")
    host.locator("[name=link]").first.click()
    link = host.get_by_label("Send this link").input_value()
    inspector.check(host, "the link to a seat")
    inspector.visit(friend, urlsplit(link).path, "the offer of a seat")
    inspector.visit(host, game.online_path, "online with a seat handed on")
