"""Nobody reads or writes what is not theirs."""

import re
from dataclasses import dataclass

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, reverse

from games.house_rules.services import create_house_rules
from games.scoring.services.disputes import object_to
from games.scoring.services.log import Edit
from salad_league.accounts.services import create_token
from salad_league.clubs.models import Role
from salad_league.clubs.services import clubs, members
from salad_league.clubs.services.links import issue_link
from tests.crosscutting.access import audiences, routes
from tests.games.engine.samples import house_rules
from tests.support import build
from tests.tournaments.seasons.build import closed_season
from tournaments.awards.services import add_award
from tournaments.groups.services import create_group
from tournaments.news.services import publish
from tournaments.players.services.claims import ask_for_player
from tournaments.players.services.merging import merge_players
from tournaments.room.services import fix_table
from tournaments.rounds.services.advance import request_plan
from tournaments.spreadsheets.services.imports import start_import
from tournaments.standings.services import add_penalty

METHODS = ("get", "post", "put", "patch", "delete")
# This route reads who is asking from the body, so it can turn away only a valid one.
BODIES = {"api-hand-on": '{"seat": 0, "to": "bot"}'}


def walk(patterns=None, names=(), namespace=""):
    """Each route's name, and the names of its arguments."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        arguments = (*names, *pattern.pattern.regex.groupindex)
        if hasattr(pattern, "url_patterns"):
            prefix = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from walk(pattern.url_patterns, arguments, prefix)
        else:
            yield f"{namespace}{pattern.name}", arguments


@dataclass
class Visitor:
    name: str
    user: object = None
    role: Role | None = None

    def __post_init__(self):
        self.browser, self.program = Client(), Client()
        if self.user:
            self.browser.force_login(self.user)
            secret = create_token(self.user, "Test")[1]
            self.program = Client(headers={"Authorization": f"Bearer {secret}"})

    def may(self, audience, club):
        sees = club.is_public or self.role is not None
        if audience in Role.values:
            return self.role is not None and self.role.covers(audience)
        return {
            audiences.ANYONE: True,
            audiences.SIGNED_IN: self.user is not None,
            audiences.VISITOR: sees,
            audiences.PUBLIC: club.is_public,
            audiences.ACCOUNT: sees and self.user is not None,
            audiences.ANY_TOKEN: sees and self.user is not None,
            audiences.SEATED: self.role in (Role.ORGANISER, Role.OWNER),
            audiences.ITS_HOLDER: False,
            audiences.OPERATOR: False,
        }[audience]

    def ask(self, name, method, arguments):
        """Gives the answer, and whether it wrote anything. What it wrote is undone."""
        url = reverse(name, kwargs=arguments)
        statements = []

        def note(execute, sql, *arguments):
            statements.append(sql)
            return execute(sql, *arguments)

        with transaction.atomic(), connection.execute_wrapper(note):
            if name in routes.API:
                body = BODIES.get(name, "")
                answer = self.program.generic(method.upper(), url, body, "application/json")
            else:
                answer = getattr(self.browser, method)(url)
            transaction.set_rollback(True)
        return answer, any(re.match("INSERT|UPDATE|DELETE", sql) for sql in statements)


def turned_away(answer):
    to_login = re.match("/(accounts|admin)/login/", answer.get("Location", ""))
    return answer.status_code in (401, 403, 404) or bool(to_login)


@pytest.fixture
def visitors(club, owner):
    rival = build.club("rival").memberships.get().user
    lesser = [Role.MEMBER, Role.DOOR, Role.ORGANISER]
    return [
        Visitor("stranger"),
        Visitor("another club's owner", rival),
        *(Visitor(role, build.member(club, role), role) for role in lesser),
        Visitor("owner", owner, Role.OWNER),
    ]


@pytest.fixture
def things(club, owner):
    """A real one of everything that a URL can name."""
    night, bystander = build.tournament(club, 4), build.member(club, Role.MEMBER)
    build.scored(build.published(night))
    request_plan(night, by=None)
    entry = night.entries.first()
    return {
        "slug": club.slug,
        "tournament": night.public_id,
        "entry": entry.public_id,
        "player": entry.player.public_id,
        "game": club.games.get().public_id,
        "penalty": add_penalty(entry, 10, "Late", by=None).public_id,
        "member": club.memberships.get(user=bystander).public_id,
        "invitation": members.invite(club, Role.MEMBER, by=owner)[0].public_id,
        "token": create_token(bystander, "Theirs")[0].public_id,
        "dispute": object_to(club.games.get(), "Wrong", Edit(None)).public_id,
        "other_game": build.other_game(club).public_id,
        "house": create_house_rules(club, house_rules(), by=None).public_id,
        "wish": fix_table(entry.player, 1, by=None).public_id,
        "claim": ask_for_player(entry.player, bystander).public_id,
        "merge": merge_players(*build.players(club, 2), by=None).public_id,
        "job": start_import(club, "players", b"Olive", by=None).public_id,
        "group": create_group(club, "Seniors", by=None).public_id,
        "post": publish(club, "Snow", by=None).public_id,
        "export": club.exports.create(kind="csv", is_ready=True).public_id,
        "format": "csv",
        "digest": night.ruleset.digest,
        "secret": "a-guess",
        "code": "abcde-fghjk",
        "number": 1,
        "round": 1,
        "hand": 1,
        "season": (closed := closed_season(club)).public_id,  # last, since it adds games
        "award": add_award(closed, "Best sport", entry.player, by=None).public_id,
    }


def test_every_route_is_known():
    names = {name for name, _arguments in walk() if not name.startswith("admin:")}
    assert names == set(routes.ROUTES) | routes.UNWALKED


@pytest.mark.slow
def test_a_route_refuses_every_method_that_it_does_not_list(visitors, things):
    owner, faults = visitors[-1], []
    for name, needed in walk():
        allowed, arguments = routes.ROUTES.get(name, {}), {n: things.get(n) for n in needed}
        for method in allowed and (METHODS if name in routes.API else ("get", "post")):
            if method not in allowed and owner.ask(name, method, arguments)[0].status_code != 405:
                faults.append(f"{method} {name}")
    assert faults == []


@pytest.mark.parametrize(
    ("is_public", "roles"),
    [
        (False, [None]),
        (True, [None]),
        pytest.param(False, Role.values, marks=pytest.mark.slow),
        # Whatever being public opens, it opens to the least role too.
        pytest.param(True, [Role.MEMBER], marks=pytest.mark.slow),
    ],
)
def test_each_route_admits_exactly_those_it_should(club, visitors, things, is_public, roles):
    clubs.update_club(club, is_public=is_public, by=None)
    chosen, faults = [visitor for visitor in visitors if visitor.role in roles], []
    for name, needed in walk():
        arguments = {n: things.get(n) for n in needed}
        for method, audience in routes.ROUTES.get(name, {}).items():
            for visitor in chosen:
                answer, wrote = visitor.ask(name, method, arguments)
                if visitor.may(audience, club):
                    right = not turned_away(answer) and not (wrote and method == "get")
                else:
                    right = turned_away(answer) and not wrote
                if not right:
                    faults.append(f"{visitor.name}: {method} {name} gave {answer.status_code}")
    assert faults == []


@pytest.mark.parametrize("is_public", [pytest.param(True, marks=pytest.mark.slow), False])
@pytest.mark.parametrize("whose", ["seated", "bystander", "rival"])
def test_a_private_link_is_a_token_with_no_role(club, things, whose, is_public):
    clubs.update_club(club, is_public=is_public, by=None)
    admitted = {audiences.ANYONE}
    if whose != "rival" or is_public:
        admitted |= {audiences.VISITOR, audiences.ANY_TOKEN}
    if whose == "seated":
        admitted.add(audiences.SEATED)
        player = club.players.exclude(public_id=things["player"]).first()
    else:
        [player] = build.players(build.club("rival") if whose == "rival" else club, 1)
    holder, faults = Visitor(whose), []
    holder.program = Client(
        headers={"Authorization": f"Bearer {issue_link(player, by=None).token}"}
    )
    for name, needed in walk():
        for method, audience in routes.API.get(name, {}).items():
            if (name, whose) == ("api-registration", "seated"):
                audience = audiences.ANY_TOKEN  # the entry is their own
            elif (name, whose) == ("api-registration", "rival"):
                audience = audiences.ACCOUNT  # they have no player here to register
            answer, wrote = holder.ask(name, method, {n: things[n] for n in needed})
            refused = turned_away(answer)
            if (
                answer.status_code >= 500
                or refused == (audience in admitted)
                or (refused and wrote)
            ):
                faults.append(f"{method} {name} gave {answer.status_code}")
    assert faults == []


def test_an_id_from_one_club_means_nothing_in_another(visitors, things):
    rival, tried = visitors[1], 0
    for name, needed in walk():
        if "slug" in needed and set(needed) - {"slug", "format"}:  # a file's ending is no id
            arguments = {n: things[n] for n in needed} | {"slug": "rival"}
            for method in routes.ROUTES[name]:
                answer, wrote = rival.ask(name, method, arguments)
                assert (answer.status_code, wrote) == (404, False), (name, method)
                tried += 1
    assert tried > 50


@pytest.mark.slow
def test_the_admin_is_for_operators_alone(visitors):
    named = [row for row in walk() if row[0].startswith("admin:") and row[0] != "admin:None"]
    for name, needed in named:
        if name in ("admin:login", "admin:logout"):
            continue
        arguments = dict.fromkeys(needed, "clubs" if "app_label" in needed else "1")
        for visitor in visitors:
            assert turned_away(visitor.ask(name, "get", arguments)[0]), (visitor.name, name)
    assert len(named) > 50
