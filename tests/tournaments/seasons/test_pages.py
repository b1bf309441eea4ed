from html import unescape

import pytest
from django.urls import reverse

from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.browsing import submit, unescaped, url
from tests.tournaments.seasons.build import FINAL, closed_season, play, reverse_result, season
from tournaments.models import Season
from tournaments.seasons.services.final import create_final
from tournaments.seasons.services.seasons import create_season

SEASON_PAGES = ["season", "season-race", "season-nights", "season-final", "season-embed"]


def test_a_refused_run_leaves_no_season_and_keeps_what_was_typed(club, desk):
    typed = {"name": "Winter", "starts_at": "2030-01-01T19:00", "skip_0": "2030-01-09"}
    page = submit(desk, reverse("season-new", args=[club.slug]), **typed)
    assert "No night falls on Jan. 9, 2030" in page.text
    assert 'value="2030-01-09"' in page.text
    assert not Season.objects.exists()


def test_nights_are_added_copied_cancelled_and_reinstated(club, desk):
    winter, [night] = season(club, nights=1)
    submit(desk, url("season-run", winter), nights=2, starts_at="2030-01-01T19:00")
    submit(desk, url("night-copy", night))
    submit(desk, url("season-join", winter), tournament=build.tournament(club).public_id)
    assert winter.nights.count() == 5
    desk.post(url("night-cancel", night))
    assert "This night is cancelled" in desk.get(url("tournament", night)).text
    assert url("night-reinstate", night) in desk.get(url("desk", night)).text
    desk.post(url("night-reinstate", night))
    desk.post(url("night-leave", night))
    night.refresh_from_db()
    assert (night.status, night.season) == ("open", None)


@pytest.mark.parametrize("method", [key for key, _label in Season.METHODS])
def test_each_table_has_its_pages_and_a_chart_with_its_figures(club, client, method):
    winter, nights = season(club, nights=2, method=method, best_nights=1, qualifying_games=2)
    assert all(client.get(url(name, winter)).status_code == 200 for name in SEASON_PAGES)
    a, *others = build.players(club, 5)
    play(nights[0], others)
    play(nights[1], [a, *others])
    table = client.get(url("season", winter)).text
    assert ("It takes 2 games to qualify." in table) == (method == "average")
    assert table.count('rank-None">–') == (method == "average")
    assert ("<s>(" in table) == (method != "average")
    race = client.get(url("season-race", winter))
    assert 'role="img"' in race.text
    assert len(race.context["chart"].lines) == 5
    assert race.text.count('<th scope="col" class="number">Oct') == 2
    assert race.text.count('<th scope="row">') == 5  # down the side, where a phone shows them all


def test_a_correction_is_announced_until_its_revision_is_published(club, client, desk):
    winter = closed_season(club)
    assert "have been corrected" not in client.get(url("season", winter)).text
    reverse_result(winter.nights.get(is_season_final=False))
    assert "have been corrected" in client.get(url("season", winter)).text
    assert len(desk.get(url("season-close", winter)).context["changes"]) == 4
    assert "Say what was corrected" in submit(desk, url("season-close", winter)).text
    page = submit(desk, url("season-close", winter), reason="Upside down").text
    assert "Upside down" in page
    assert "have been corrected" not in page
    assert "not the table that stands" in client.get(url("season-revision", winter, 1)).text
    assert "What changed" in client.get(url("season-revision", winter, 2)).text
    old, new = (client.get(url("revision-csv", winter, number)) for number in (1, 2))
    assert old.content != new.content == client.get(url("season-csv", winter)).content
    assert new["Content-Disposition"] == 'attachment; filename="winter-revision-2.csv"'


def test_real_cards_are_typed_in(club, desk):
    winter, [night] = season(club, nights=1)
    players = build.players(club, 8)
    play(night, players[:4], players[4:])
    create_final(winter, 3, FINAL, by=None)
    cards = {players[1].public_id: "2C", players[5].public_id: "TH"}
    page = submit(desk, url("season-final-cards", winter), **cards)
    assert page.context["qualifiers"][-1].player == players[5]
    assert "10♥" in page.text


def test_only_the_frames_can_be_framed_and_the_snippet_points_at_them(club, desk):
    winter, [night] = season(club, nights=1, name='"Winter" </textarea>')
    play(night, [add_player(club, "<b>Olive", by=None), *build.players(club, 3)])
    for page, frame in [
        (url("season", winter), url("season-embed", winter)),
        (url("night-summary", night), url("standings-embed", night)),
    ]:
        offering, framed = desk.get(page), desk.get(frame)
        assert f'{frame}" title="&quot;Winter&quot; &lt;/textarea&gt;' in unescape(offering.text)
        assert "<b>Olive" not in offering.text
        assert offering["X-Frame-Options"] == "DENY"
        assert "X-Frame-Options" not in framed
        assert "frame-ancestors" not in framed.get("Content-Security-Policy", "")
        assert "<b>Olive" in unescaped(framed)
        assert "<form" not in framed.text


def test_a_season_with_no_result_has_no_table_or_final_and_can_be_deleted(club, desk):
    winter = create_season(club, "Winter", build.CLASSIC, by=None)
    for page, cause in (
        ("season-close", "no table to freeze"),
        ("season-reopen", "is not closed"),
        ("season-final-seed", "has no final yet"),
    ):
        assert cause in desk.post(url(page, winter), {"reason": "A slip"}, follow=True).text
    assert "Deleted Winter." in desk.post(url("season-delete", winter), follow=True).text
    assert not Season.objects.exists()
