"""The demo club, with something on every page, and the address of each."""

import re
from urllib.parse import urlencode

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from games.house_rules.services import create_house_rules
from games.online.services.guests import start_guest_game
from games.ratings import services as ratings
from games.scoring.services.disputes import object_to
from games.scoring.services.log import Edit
from salad_league.accounts import services as links
from salad_league.accounts.services import create_token
from salad_league.clubs.mail.models import Letter, Mailbox
from salad_league.clubs.models import Role
from salad_league.clubs.services import members, players
from salad_league.clubs.services.links import issue_link
from tests.games.engine.samples import house_rules
from tests.games.online.tables import TWO_HANDS, play_out
from tests.support import build, money
from tests.support.home_leagues import home_round
from tests.support.leagues import league_season
from tests.support.mail_rows import coming
from tests.support.questions import ask
from tests.support.sweeps import sweep_once
from tests.support.week import busy_week
from tournaments.awards.services import add_award
from tournaments.entries.services import entries, registration
from tournaments.entries.services.registration import allow_self_check_in
from tournaments.notifications.answer_links import answer_url
from tournaments.players.services.claims import ask_for_player
from tournaments.players.services.merging import merge_players
from tournaments.room import services as room
from tournaments.rounds.services import advance
from tournaments.spreadsheets.services.imports import start_import
from tournaments.standings import services as penalties


class Scenery:
    """`things` names one of everything; `instead` has what a route needs in place of those."""

    def __init__(self):
        self.owner = build.user("Olive Romaine")
        self.club = build.demo_club(self.owner)
        self.olive = self.club.players.get(name="Olive Romaine")
        players.link_account(self.olive, self.owner)
        self.things, self.instead, self.queries = {"slug": self.club.slug, "format": "csv"}, {}, {}
        self._nights()
        self._games()
        self._people()
        self._week()
        self._home_league()
        self._league()
        self._secrets()
        sweep_once()
        ratings.catch_up(self.club)

    def address(self, name, needed):
        things = self.things | self.instead.get(name, {})
        path = reverse(name, kwargs={argument: things[argument] for argument in needed})
        return f"{path}?{urlencode(self.queries[name])}" if name in self.queries else path

    def _use(self, routes, **things):
        for name in routes.split():
            self.instead[name] = self.instead.get(name, {}) | things

    def _nights(self):
        club = self.club
        closed, running = club.seasons.order_by("pk")
        self.tonight = club.tournaments.get(status="running")
        entry = self.tonight.entries.get(player=self.olive)
        penalties.add_penalty(entry, 10, "Late", by=None)
        room.fix_table(self.olive, 1, by=None)
        self.things |= {"tournament": self.tonight.public_id, "season": running.public_id}
        self.things |= {"number": 2, "digest": self.tonight.ruleset.digest}
        self._use("season-revision revision-csv revision-xlsx", season=closed.public_id, number=1)
        add_award(closed, "Best sport", self.olive, by=None)
        year_end = "season-awards season-certificates season-year season-years"
        self._use(f"season-final {year_end}", season=closed.public_id)
        finished = club.tournaments.filter(status="finished").earliest("pk")
        self._use("night-summary cash-box cash-box-slip", tournament=finished.public_id)
        money.charge(finished, unpaid=2)
        money.collect_dues(running, [self.olive])
        one_table = club.tournaments.get(name__endswith="final")
        self._use("paper-sheets", tournament=one_table.public_id, number=1)

        self.coming = coming(club, registration="anyone")
        for player in club.players.exclude(pk=self.olive.pk)[:9]:
            entries.admit(self.coming, player, here=True, by=None)
        advance.request_plan(self.coming, by=None)
        before = "register guest-entry round-choose round-type paper-plan paper-check-in"
        self._use(before, tournament=self.coming.public_id)

    def _games(self):
        games = self.club.games
        playing = games.filter(status="playing").latest("pk")
        game = games.filter(status="confirmed", seats__player=self.olive).latest("pk")
        dispute = object_to(game, "We had the queens", Edit(None))
        house = create_house_rules(self.club, house_rules(), by=None)
        self.things |= {"game": game.public_id, "dispute": dispute.public_id}
        self.things |= {"code": playing.code, "house": house.public_id}
        self.things["other_game"] = build.other_game(self.club, total=0).public_id
        self._use("game-sheet game-totals game-revoke paper-sheet", game=playing.public_id)
        online = play_out(start_guest_game(TWO_HANDS, user=self.owner, address="").game)
        afterwards = "online online-frames online-replay online-record online-review"
        self._use(afterwards, game=online.public_id)

    def _people(self):
        club, member = self.club, build.member(self.club, Role.MEMBER)
        create_token(self.owner, "Scoreboard")
        basil = club.players.get(name="Basil Endive")
        ask_for_player(basil, member)
        twin = players.add_player(club, "Basil Endives", by=None)
        merge_players(*build.players(club, 2), by=None)
        job = start_import(club, "players", b"Name\nOlive Romaine\nRocket Salsify", by=None)
        self.things |= {"player": self.olive.public_id, "job": job.public_id}
        self.things["export"] = club.exports.create(kind="csv", language="en").public_id
        self.queries["merge"] = {"keep": basil.public_id, "duplicate": twin.public_id}

    def _week(self):
        others = list(self.club.players.exclude(pk=self.olive.pk)[:4])
        night, post = busy_week(self.club, [self.olive, *others[:2]], others[2:])
        self.things["post"] = post.public_id
        self._use("season-regulars", season=night.season.public_id)
        self._use("call-round questions answers", tournament=ask(night).public_id)
        entry = night.entries.get(player=self.olive)
        self._use("entry-answers", tournament=night.public_id, entry=entry.public_id)
        self._use("answer", secret=answer_url(night, self.olive).split("/")[-2])

    def _home_league(self):
        round_ = home_round(self.club, [self.olive, *build.players(self.club, 7)])
        named = {"tournament": round_.tournament.public_id, "number": 1}
        game = round_.tables.first().game.public_id
        self._use("round-dates table-extend home-table", **named, game=game)

    def _league(self):
        night = league_season(self.club, list(self.club.players.order_by("pk")[:8]))
        self.things["group"] = night.divisions[0]
        self._use("teams standings", tournament=night.public_id)
        self._use("season-teams season-moves", season=night.season.public_id)

    def _secrets(self):
        owner, night = self.owner, self.coming
        _entry, cancelling = registration.register_guest(
            night, "Mint Tabbouleh", email="mint@example.org", address=""
        )
        letter = Letter.objects.get(kind="address_check")
        secrets = {
            "setup": links.issue_setup_link(),
            "setup-from-backup": links.issue_setup_link(),
            "login-link": links.issue_login_link(build.user()),
            "invitation": members.invite(self.club, Role.DOOR, by=owner)[1],
            "player-link": issue_link(self.olive, by=None).token,
            "guest-entry": cancelling,
            "self-check-in": allow_self_check_in(night, True, by=None).door_code,
            "mail-stop": Mailbox.objects.earliest("pk").secret,
            "mail-confirm": re.search(r"/confirm/\w+/", letter.body)[0],
        }
        for name, link in secrets.items():
            self._use(name, secret=link.strip("/").rpartition("/")[2])
        address = EmailAddress.objects.create(user=owner, email=owner.email, primary=True)
        self._use("account_confirm_email", key=EmailConfirmationHMAC(address).key)
        forgetful = build.user()
        key, who = default_token_generator.make_token(forgetful), user_pk_to_url_str(forgetful)
        self._use("account_reset_password_from_key", key=key, uidb36=who)
