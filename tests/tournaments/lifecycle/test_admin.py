from games.engine.presets import make_rules
from salad_league.core.web.admin import admin_url
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments.entries.services import entries
from tournaments.models import Entry, Penalty, Round, Tournament


def statuses(tournament):
    return list(tournament.entries.values_list("status", flat=True))


def test_a_tournament_is_added_with_its_rules(office, club, logged):
    office.add(Tournament, club=club.pk, name="Cup", preset="full", deck="low-cards", dampened=True)
    assert club.tournaments.get().ruleset.rules == make_rules("full", "low-cards", True)
    assert logged(club) == ["tournament.created"]


def test_changing_one_choice_of_the_rules_keeps_the_others(office, club):
    night = build.tournament(club, rules=make_rules("full", "low-cards", True))
    office.change(night, preset="short")
    assert club.tournaments.get().ruleset.rules == make_rules("short", "low-cards", True)


def test_more_places_promote_from_the_waiting_list(office, club, logged):
    night = build.tournament(club, present=3, capacity=3)
    entries.admit(night, "Basil", here=True, by=None)
    office.change(night, capacity=4)
    assert statuses(night)[-1] == Entry.Status.REGISTERED
    assert logged(club) == ["tournament.changed"]


def test_a_refusal_stands_at_its_field_and_keeps_what_was_typed(office, club, logged):
    night = build.tournament(club, present=4)
    build.closed(night)
    build.draft(night)
    page = office.change(night, name="Renamed", planned_rounds=1)
    form = page.context["adminform"].form
    assert form.errors == {"planned_rounds": ["2 rounds have already been seated."]}
    assert 'value="Renamed"' in page.text
    assert club.tournaments.get().name == "Night"
    assert logged(club) == []


def test_entries_add_no_inputs_to_the_form(office, club):
    """Or a large tournament would pass the limit on fields in a request, and not be saved."""

    def inputs(players):
        night = build.tournament(club, present=players)
        page = office.get(admin_url(Tournament, "change", night.pk))
        assert str(night.entries.last()) in page.text
        return page.text.count("<input")

    assert inputs(1) == inputs(5)


def test_a_tournament_can_be_deleted_until_it_has_games(office, club, logged):
    drafted, played = build.tournament(club, present=4), build.tournament(club, present=4)
    build.draft(drafted)
    build.published(played)
    office.remove(drafted)
    assert office.remove(played).status_code == 403
    assert list(club.tournaments.all()) == [played]
    assert logged(club) == ["tournament.deleted"]


def test_a_night_is_run_by_actions(office, club, logged):
    night = build.tournament(club, present=4)
    office.act("seat_next_round", night)
    office.act("discard", night.rounds.get())
    office.act("seat_next_round", night)
    office.act("reseat", night.rounds.get())
    sweep_once()
    office.act("publish", night.rounds.get())
    assert "Table 1 has no result yet" in office.act("close", night.rounds.get()).text
    office.act("close", build.scored(night.rounds.get()))
    office.act("finish", night)
    office.act("reopen", night)
    assert night.rounds.get().status == Round.Status.CLOSED
    assert logged(club) == [
        "round.requested",
        "round.discarded",
        "round.requested",
        "round.requested",
        "round.published",
        "round.closed",
        "tournament.finished",
        "tournament.reopened",
    ]


def test_a_refused_row_does_not_stop_the_others(office, club):
    ready, empty = build.tournament(club, present=4), build.tournament(club)
    page = office.act("seat_next_round", ready, empty)
    assert (ready.rounds.count(), empty.rounds.count()) == (1, 0)
    assert "Check more players in" in page.text
    assert "done for 1 row." in page.text


def test_players_enter_check_in_and_withdraw(office, club):
    night = build.tournament(club, capacity=1)
    for player in build.players(club, 2):
        office.add(Entry, tournament=night.pk, player=player.pk)
    first, second = night.entries.all()
    assert "Every place is taken" in office.act("check_in", first, second).text
    assert statuses(night) == ["checked_in", "waiting"]
    office.act("withdraw", first)
    assert statuses(night) == ["withdrawn", "registered"]


def test_another_clubs_player_cannot_enter(office, club):
    night, (visitor,) = build.tournament(club), build.players(build.club("annex"), 1)
    page = office.add(Entry, tournament=night.pk, player=visitor.pk)
    assert "That player is from another club" in page.text
    assert not night.entries.exists()


def test_a_penalty_is_added_and_removed(office, club, logged):
    entry = build.tournament(club, present=1).entries.get()
    office.add(Penalty, entry=entry.pk, points=25, reason="Late")
    office.remove(entry.penalties.get(points=25))
    assert not entry.penalties.exists()
    assert logged(club) == ["penalty.added", "penalty.removed"]
