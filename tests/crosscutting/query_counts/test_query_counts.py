"""No page's or route's query count grows with its rows, even when the cache is empty."""

import re
from collections import Counter
from copy import deepcopy
from typing import NamedTuple

import pytest
from django.contrib import admin
from django.db import connection, transaction
from django.urls import reverse

from salad_league.clubs.models import Role
from salad_league.core.web.admin import admin_url
from tests.crosscutting.access import audiences, routes
from tests.crosscutting.access.test_every_route import Visitor, walk
from tests.crosscutting.query_counts.counting import counted, growth
from tests.crosscutting.query_counts.scaled_club import ScaledClub
from tests.support import build
from tournaments.archive.format import contents

# These only redirect a GET, or need a site with no operator, or list files and not rows.
NEVER_OPEN = """api-root dispute-settle door-add online-seat register setup setup-from-backup
computer computer-backups computer-download computer-way-in"""
# One thing, a form of a fixed size, or the top few. Every other route must be seen to hold more.
FIXED_SIZE = """account archive calendar-night calendars club-new club-settings game-dispute
guest-entry house-rules-edit house-rules-new invitation login-link mail-confirm mail-stop night-copy
night-move own-contact pad paper-blank paper-check-in player-anonymise player-contact player-edit
rules ruleset season-copy season-final-new table-code api-clock api-club api-docs api-entry api-hint
api-house-rules api-me api-own-contact api-player api-player-contact api-player-hands
api-player-profile api-rating-settings api-ratings-status api-registration api-rules api-ruleset
api-records api-review api-season api-self-check-in api-tournament online-review
api-view records club-about online-hand-on pad-manifest table-manifest answer api-post news-new
api-group other-game api-other-game
money-settings questions entry-answers api-entry-answers table-extend home-table
export api-export"""


class Answer(NamedTuple):
    status: int
    size: int
    queries: Counter
    repeats: frozenset  # each statement that ran more than once, with how often


def ask(client, url):
    """Whatever it changes is undone, in the browser too."""
    cookies, statements = deepcopy(client.cookies), Counter()

    def note(execute, sql, *arguments):
        statements[re.sub(r"%s, |\d+", "", sql)] += 1  # whatever its values, and however many
        return execute(sql, *arguments)

    with transaction.atomic():
        with counted() as queries, connection.execute_wrapper(note):
            answer = client.get(url)
            body = answer.getvalue()
        transaction.set_rollback(True)
    client.cookies = cookies
    is_zip = body.startswith(b"PK")
    size = len(body) if is_zip else len(re.findall(rb"[<,\n]", body))  # not the length of names
    repeats = frozenset((sql, times) for sql, times in statements.items() if times > 1)
    return Answer(answer.status_code, size, queries, repeats)


def urls_of(world, name, needed):
    """One for each scene that has the ids that it takes."""
    common = world.common | {"secret": world.secrets.get(name, "a-guess")}
    scenes = {"": {}} if set(needed) <= set(common) else world.scenes
    for label, scene in scenes.items():
        if set(needed) <= set(ids := common | scene):
            yield label, reverse(name, kwargs={argument: ids[argument] for argument in needed})


def other_views(world):
    """What a query string or another ending makes of a route."""
    slug, night = world.club.slug, world.coming.public_id
    keep, duplicate = (player.public_id for player in world.regulars[1:3])
    yield "merge", f"{reverse('merge', args=[slug])}?keep={keep}&duplicate={duplicate}"
    yield "paper-cards", f"{reverse('paper-cards', args=[slug])}?tournament={night}"
    yield "api-audit", f"{reverse('api-audit', args=[slug])}?limit={100 * world.scale}"


def site_requests(world):
    visitors = [
        Visitor("owner", world.owner, Role.OWNER),
        Visitor("seated member", world.member, Role.MEMBER),
        Visitor("stranger"),
    ]
    asked = [
        (name, label, url)
        for name, needed in walk()
        if "get" in routes.ROUTES.get(name, {})
        for label, url in urls_of(world, name, needed)
    ]
    for name, label, url in [*asked, *((name, "?", url) for name, url in other_views(world))]:
        audience = routes.ROUTES[name]["get"]
        for visitor in visitors:
            if audience == audiences.ITS_HOLDER or visitor.may(audience, world.club):
                client = visitor.program if name in routes.API else visitor.browser
                yield (name, label, visitor.name), (client, url)


def admin_requests(world, operator):
    """Each list, and the page of the row that has most below it."""
    running = world.club.tournaments.get(public_id=world.scenes["running"]["tournament"])
    fullest = [
        world.club,
        world.member,
        world.player,
        running,
        running.rounds.last(),
        world.club.games.get(public_id=world.scenes["corrected"]["game"]),
        world.club.seasons.get(public_id=world.scenes["closed season"]["season"]),
    ]
    rows = {type(row): row for row in fullest}
    yield ("admin:index", "", "operator"), (operator.browser, reverse("admin:index"))
    for model in admin.site._registry:
        row = rows.get(model) or model.objects.latest("pk")
        for view in [("changelist",), ("change", row.pk)]:
            name = f"admin:{model._meta.model_name}_{view[0]}"
            yield (name, "", "operator"), (operator.browser, admin_url(model, *view))


@pytest.mark.slow
@pytest.mark.both_databases
def test_no_query_count_grows_with_the_rows(db, settings, monkeypatch):
    settings.MAIL_CONFIGURED = True
    for shape in contents.LINES:  # an archive is written a batch at a time, to bound its memory
        monkeypatch.setitem(vars(shape), "batch", 10_000)
    operator = Visitor("operator", build.user(is_superuser=True))

    def requests(world):
        monkeypatch.setattr(admin.ModelAdmin, "list_per_page", 20 * world.scale)
        return [*site_requests(world), *admin_requests(world, operator)]

    small_club = ScaledClub("small", 1)
    with transaction.atomic():
        large = {key: ask(*request) for key, request in requests(ScaledClub("large", 3))}
        transaction.set_rollback(True)
    names = {name for name, methods in routes.ROUTES.items() if "get" in methods}
    names |= {name for name, _scene, _visitor in large}
    opened = {key[0] for key, answer in large.items() if answer.status == 200}
    assert names - opened == set(NEVER_OPEN.split())

    unchanged, grew = opened - set(FIXED_SIZE.split()), {}
    compared = set()
    unchanged -= {name for name in names if re.fullmatch(r"admin:(index|\w+_change)", name)}
    for key, request in requests(small_club):
        # A query for each row would have run more than once, so the rest need no second look.
        # Nor does a visitor for whom this address repeated just what it did for another.
        repeated = (*key[:2], large[key].repeats)
        if (large[key].repeats and repeated not in compared) or key[0] in unchanged:
            compared.add(repeated)
            small = ask(*request)
            assert small.status == large[key].status, key
            grew[key] = growth(small.queries, large[key].queries)
            if small.status == 200 and large[key].size > small.size:
                unchanged.discard(key[0])
    assert {key: line for key, line in grew.items() if line} == {}
    assert not unchanged, f"fill these in ScaledClub, or list them in FIXED_SIZE: {unchanged}"
