from tests.support import build
from tests.support.api import Api, path_of
from tests.support.sweeps import sweep_once


def statuses(api, night):
    return [row["status"] for row in api.rows(f"{night}entries/")]


def test_a_whole_night(api, stranger):
    made = api.post("tournaments/", {"name": "Night", "rules": "classic", "rounds": 2})
    night, totals = f"tournaments/{made['id']}/", {}
    for number in range(9):
        api.post(f"{night}entries/", {"name": f"Player {number}", "check_in": True})
    for _ in range(2):
        round_ = f"{night}rounds/{api.post(f'{night}rounds/')['number']}/"
        sweep_once()
        published = api.post(f"{round_}publish/", {"draw": api.get(round_)["draw"]})
        assert api.refused(409, "POST", f"{round_}close/")["code"] == "results_missing"
        for table in published["tables"]:
            result = build.totals(len(table["players"]))
            api.post(f"games/{table['game']}/results/", {"totals": result})
            for player, total in zip(table["players"], result, strict=True):
                totals.setdefault(player, []).append(total)
        assert api.post(f"{round_}close/")["status"] == "closed"
    assert api.post(f"{night}finish/")["status"] == "finished"
    sweep_once()

    standings = stranger.rows(f"{night}standings/")
    assert {row["player"]: [r["total"] for r in row["rounds"]] for row in standings} == totals
    against_par = [row["against_par"] for row in standings]
    assert against_par == sorted(against_par)
    assert [row["games"] for row in stranger.rows("ratings/")] == [2] * 9
    assert api.post(f"{night}reopen/")["status"] == "running"


def test_a_change_leaves_the_other_settings_alone(api):
    settings = {"name": "Night", "rules": "full", "dampened": True, "rounds": 5, "capacity": 8}
    made = api.post("tournaments/", settings)
    assert made.items() >= settings.items()
    changes = {"deck": "low-cards", "capacity": None, "table_sizes": [5, 4], "measures": ["wins"]}
    changed = api.ok("PATCH", f"tournaments/{made['id']}/", changes)
    assert changed.pop("ruleset") != made.pop("ruleset")
    assert changed == made | changes


def test_a_time_with_no_offset_is_the_clubs(api):
    body = {"name": "Night", "rules": "classic", "starts_at": "2030-01-15T19:00"}
    assert api.post("tournaments/", body)["starts_at"] == "2030-01-15T19:00:00-05:00"


def test_a_services_refusal_names_the_field_as_the_api_does(api, club):
    night = build.tournament(club, present=4)
    build.closed(night)
    build.draft(night)
    assert api.refused(400, "PATCH", path_of(night), {"rounds": 1})["field"] == "rounds"


def test_the_door_keeps_to_the_capacity_unless_told_not_to(api, club):
    night = path_of(build.tournament(club, capacity=1))
    bodies = [{"player": player.public_id} for player in build.players(club, 2)]
    _first, late = (f"{night}entries/{api.post(f'{night}entries/', b)['id']}/" for b in bodies)
    api.refused(409, "POST", f"{night}entries/", bodies[0])
    api.refused(400, "POST", f"{night}entries/", bodies[0] | {"name": "Both"})
    assert len(api.rows(f"{night}entries/?status=waiting")) == 1
    assert api.refused(409, "POST", f"{late}check-in/")["code"] == "full"
    assert api.post(f"{late}check-in/", {"over_capacity": True})["status"] == "checked_in"
    api.post(f"{late}undo-check-in/")
    assert api.get(late)["status"] == "registered"


def test_a_user_registers_and_cancels(outsider, club):
    night = path_of(build.tournament(club))
    outsider.refused(404, "GET", f"{night}registration/")
    assert outsider.post(f"{night}registration/")["name"] == outsider.user.name
    outsider.ok("DELETE", f"{night}registration/")
    assert outsider.get(f"{night}registration/")["status"] == "withdrawn"


def test_a_member_withdraws_only_their_own_entry(club):
    tournament = build.tournament(club, present=1)
    night, member = path_of(tournament), Api(build.member(club, "member"))
    own = member.post(f"{night}registration/")["id"]
    member.refused(403, "POST", f"{night}entries/{tournament.entries.first().public_id}/withdraw/")
    member.post(f"{night}entries/{own}/withdraw/")
    assert statuses(member, night) == ["checked_in", "withdrawn"]


def test_a_guests_secret_gives_their_place_to_the_next(api, stranger, club):
    night = path_of(build.tournament(club, capacity=1))
    first, _second = (stranger.post(f"{night}guests/", {"name": name}) for name in "AB")
    stranger.refused(404, "POST", f"{night}guests/cancel/", {"cancel_secret": "wrong"})
    stranger.post(f"{night}guests/cancel/", {"cancel_secret": first["cancel_secret"]})
    assert statuses(api, night) == ["withdrawn", "registered"]


def test_a_tournament_can_ask_for_accounts(stranger, club):
    night = path_of(build.tournament(club, registration="accounts"))
    stranger.refused(401, "POST", f"{night}guests/", {"name": "Guest"})


def test_only_organisers_see_a_draft(api, club):
    tournament = build.tournament(club, present=5, table_sizes=[4])
    build.draft(tournament)
    night, door = path_of(tournament), Api(build.member(club, "door"))
    door.refused(404, "GET", f"{night}rounds/1/")
    assert door.rows(f"{night}rounds/") == []
    draft = api.get(f"{night}rounds/1/")
    assert (len(draft["byes"]), draft["tables"][0]["game"]) == (1, None)
    api.ok("DELETE", f"{night}rounds/1/")
    assert api.rows(f"{night}rounds/") == []


def test_a_stale_draft_is_seated_again(api, club):
    tournament = build.tournament(club, present=4)
    seen = build.draft(tournament).draw
    night = path_of(tournament)
    api.post(f"{night}entries/", {"name": "Latecomer", "check_in": True})
    assert api.get(f"{night}rounds/1/")["stale"]
    assert api.post(f"{night}rounds/1/reseat/")["status"] == "seating"
    sweep_once()
    api.refused(409, "POST", f"{night}rounds/1/publish/", {"draw": seen})
    assert "Latecomer" in api.post(f"{night}rounds/1/publish/")["tables"][0]["names"]


def test_rounds_overlap_only_when_asked(api, club):
    tournament = build.tournament(club, present=4)
    build.published(tournament)
    api.refused(409, "POST", f"{path_of(tournament)}rounds/")
    assert api.post(f"{path_of(tournament)}rounds/", {"overlap": True})["number"] == 2


def test_a_penalty_counts_until_it_is_removed(api, club):
    tournament, other = (build.tournament(club, present=4) for _ in range(2))
    build.closed(tournament)
    night, penalty = path_of(tournament), {"points": 5000, "reason": "Late"}
    elsewhere = penalty | {"entry": other.entries.first().public_id}
    assert api.refused(400, "POST", f"{night}penalties/", elsewhere)["field"] == "entry"
    before = api.rows(f"{night}standings/")
    made = api.post(f"{night}penalties/", penalty | {"entry": tournament.entries.first().public_id})
    last = api.rows(f"{night}standings/")[-1]
    assert (last["player"], last["penalty"]) == (made["player"], 5000)
    api.ok("DELETE", f"{night}penalties/{made['id']}/")
    assert api.rows(f"{night}standings/") == before
