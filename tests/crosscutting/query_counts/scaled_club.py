"""A club with `scale` times as many of everything, and the ids that its URLs take."""

from dataclasses import replace
from datetime import date

from games.house_rules.services import create_house_rules
from games.online.queries.state import state_of, table_of
from games.online.services.guests import start_guest_game
from games.online.services.reviews import ask_for_review
from games.online.services.start import Bot, start_online_game
from games.rating_systems.elo import Elo
from games.ratings import services as ratings
from games.scoring.queries import history
from games.scoring.services import games, scores
from games.scoring.services.disputes import object_to
from games.scoring.services.log import Edit
from salad_league.accounts import services as tokens
from salad_league.clubs.access import access_to
from salad_league.clubs.jobs import failures
from salad_league.clubs.mail.models import Mailbox
from salad_league.clubs.mail.services import calendar_links, contacts
from salad_league.clubs.models import Role
from salad_league.clubs.services import clubs, members
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.players import add_player
from salad_league.core.ids import digest, new_secret
from tests.crosscutting.query_counts.scaled_nights import Nights
from tests.support import build
from tests.support import mail_rows as mail
from tests.support.home_leagues import home_round
from tests.support.leagues import league_season
from tests.support.questions import ask
from tests.support.sweeps import sweep_once
from tests.support.week import busy_week
from tests.tournaments.archive.busy import play_out
from tournaments.awards.services import add_award
from tournaments.entries.services import registration
from tournaments.exports.services import request_export
from tournaments.models import GuestContact, Mailing
from tournaments.news.services import publish
from tournaments.notifications.answer_links import answer_url
from tournaments.players.services import claims
from tournaments.players.services.merging import merge_players
from tournaments.room import services as room
from tournaments.rounds.services.as_played import type_in_round
from tournaments.rounds.services.rounds import take_back_round
from tournaments.seasons.queries.seasons import final_of
from tournaments.spreadsheets.services import imports


class ScaledClub:
    """`common` holds what any URL may take, and each of the `scenes` some ids that go together."""

    def __init__(self, slug, scale):
        self.scale, self.club = scale, build.club(slug)
        self.owner, self.member = (
            self.club.memberships.get().user,
            build.member(self.club, "member"),
        )
        self.regulars = build.players(self.club, 9 * scale)
        self.player = claims.grant_player(self.regulars[0], self.member, by=self.owner)
        for number, player in enumerate(self.regulars):
            issue_link(player, by=self.owner)
            contacts.keep_contact(player, by=self.owner, email=f"{slug}{number}@example.org")
        self.common = {"slug": slug, "player": self.player.public_id, "format": "csv"}
        self.scenes, self.nights = {}, Nights(self.club, self.regulars, scale, self.owner)
        for number in range(scale):
            self._one_more_person(number)
            self._one_more_record(number)
        self._one_more_club(scale)  # so that the small world too fills the home page's three
        self._tournaments()
        self._games()
        self._imports()
        self._week()
        self._home_league()
        self._league()
        self.secrets = self._secrets()
        ratings.request_preview(self.club, Elo(), fit=False, by=self.owner)
        sweep_once()
        for night in self.club.tournaments.all()[:scale]:
            Mailing.objects.create(club=self.club, results=night)

    def _one_more_club(self, number):
        club, owner, member = self.club, self.owner, self.member
        other = clubs.create_club(f"{club.name} annex {number}", owner=owner)
        other.memberships.create(user=member, role=Role.MEMBER)
        build.club(f"{club.slug}-rival-{number}")
        [own] = build.players(other, 1)
        mail.enter(mail.coming(other), claims.grant_player(own, member, by=owner))
        build.game(other, [own, *build.players(other, 3)], build.totals())

    def _one_more_person(self, number):
        club, owner, member = self.club, self.owner, self.member
        for user in (owner, member):
            tokens.create_token(user, f"Script {number}")
        self._one_more_club(number)
        asker, (invited, wanted, kept, twin) = build.member(club, Role.DOOR), build.players(club, 4)
        tokens.mark_verified(asker)
        calendar_links.issue(access_to(club, asker))
        members.invite(club, Role.MEMBER, player=invited, by=owner)
        for user in (asker, owner):
            claims.ask_for_player(wanted, user)
        claims.decline_claim(claims.ask_for_player(invited, asker), by=owner)
        merge_players(kept, twin, by=owner)
        add_player(club, kept.name, nickname="Again", by=owner)  # a likely duplicate
        room.fix_table(self.regulars[1 + number], 2 + number, by=owner)  # an unmet wish
        room.keep_apart(self.player, self.regulars[-1 - number], by=owner)
        failures.record(f"job{number}", club, ValueError("It broke"))

    def _one_more_record(self, number):
        club, seated = self.club, self.regulars[:4]
        house = create_house_rules(
            club, replace(build.CLASSIC, name=f"{club.name} {number}"), by=self.owner
        )
        self.common |= {"house": house.public_id, "digest": house.ruleset.digest}
        scores.record_hands(build.game(club, seated), build.hands(seed=number), Edit(self.owner))
        other = build.other_game(club, f"Whist {number}")
        self.common["other_game"] = other.public_id
        build.game(club, seated, [3, -1, 0, 7], other)
        past = history.PastGame(digest(str(number)), "1999", date(1999, 5, 4), seated, [9, 0, 5, 7])
        games.add_past_games(club, [past], by=self.owner)
        start_online_game(club, build.CLASSIC, seated, by=self.owner)
        start_guest_game(build.CLASSIC, user=self.member, address="", invite=True)
        self.nights.past_season()
        type_in_round(self.nights.new(), [seated], by=self.owner)
        take_back_round(build.published(build.tournament(club, 3)), by=self.owner)
        full = mail.coming(club, capacity=1)
        for player in reversed(seated):
            mail.enter(full, player)

    def _tournaments(self):
        nights = self.nights
        running, closed = nights.open_season(), nights.closed_season()
        self.scenes["open season"] = {"season": running.public_id}
        self.scenes["closed season"] = {"season": closed.public_id, "number": 1}
        for player in self.regulars[: self.scale]:
            add_award(closed, "Best sport", player, by=None)
        self.coming = nights.coming()
        for name, night in {
            "coming": self.coming,
            "drafted": nights.drafted(),
            "running": nights.running(),
            "online": nights.online(),
            "tied": nights.tied(),
            "finished": nights.finished(),
            "league night": closed.nights.latest("starts_at"),
            "final": final_of(running),
        }.items():
            entry = night.entries.get(player=self.player)
            scene = self.scenes[name] = {"tournament": night.public_id, "entry": entry.public_id}
            if round_ := night.rounds.last():
                scene |= {"number": round_.number, "round": round_.number}
        sweep_once()

    def _games(self):
        """They grow in seats too."""
        club, scale, desk = self.club, self.scale, Edit(self.owner, "Counted again")
        size = min(2 + scale, 6)
        seated, hands = self.regulars[:size], build.hands(size)
        begun, corrected = build.game(club, seated), build.game(club, seated)
        scores.record_hands(corrected, hands, desk)
        for number in range(1, 1 + scale):
            scores.record_hands(begun, {number: hands[number]}, desk)
            scores.record_totals(corrected, build.totals(size, number), desk)
        for name, game in {"begun": begun, "corrected": corrected}.items():
            for player in seated[:scale]:
                dispute = object_to(game, f"Says {player}", Edit(None, player=player))
            self.scenes[name] = {
                "game": game.public_id,
                "code": game.code,
                "dispute": dispute.public_id,
            }
        pad = games.start_pad(build.CLASSIC, [str(player) for player in seated], address="")
        scores.record_hands(pad, {n: hands[n] for n in range(1, 1 + scale)}, Edit(None))
        self.scenes["pad"] = {"code": pad.code}

        short = replace(build.CLASSIC, key="short", name="Short", hands=build.CLASSIC.hands[:scale])
        live, over = (start_online_game(club, short, seated, by=self.owner) for _ in range(2))
        play_out(live, size * scale)
        while state_of(table_of(live)).turn != 0:
            play_out(live, 1)
        play_out(over)
        ask_for_review(over, 0)
        practice = start_online_game(club, short, [*[Bot()] * (size - 1), self.player], by=None)
        while state_of(table_of(practice)).turn != size - 1:
            play_out(practice, 1)
        for name, game in {"live": live, "over": over, "practice": practice}.items():
            self.scenes[name] = {"game": game.public_id}

    def _imports(self):
        names = [f"Newcomer {number}" for number in range(4 * self.scale)]
        files = {
            "players": "\n".join(["Name", *names, *(player.name for player in self.regulars)]),
            "results": "game,date,player,score\n"
            + "".join(
                f"{index // 4},2020-04-23,{name},{build.totals()[index % 4]}\n"
                for index, name in enumerate([*names, *map(str, self.regulars[: 4 * self.scale])])
            ),
        }
        for number in range(self.scale):
            roster = f"Name\nImported {'XYZ'[number] * 5}".encode()
            job = imports.start_import(self.club, "players", roster, by=self.owner)
            sweep_once()
            job.refresh_from_db()
            imports.confirm_import(job, by=self.owner)
            sweep_once()
            for player in self.regulars:
                job.aliases.create(player=player, name=f"{player} {number}")
        self.common["export"] = request_export(access_to(self.club, self.owner), "csv").public_id
        for kind, text in files.items():
            job = imports.start_import(self.club, kind, text.encode(), by=self.owner)
            self.scenes[f"{kind} import"] = {"job": job.public_id}

    def _week(self):
        regulars, spares = self.regulars[: 6 * self.scale], self.regulars[6 * self.scale :]
        self.week, post = busy_week(self.club, regulars, spares)
        ask(self.week)
        for number in range(self.scale):
            publish(self.club, f"News {number}", by=None)
        self.common["post"] = post.public_id
        self.scenes["week"] = {
            "tournament": self.week.public_id,
            "season": self.week.season.public_id,
        }

    def _home_league(self):
        round_ = home_round(self.club, self.regulars)
        self.scenes["home"] = {
            "tournament": round_.tournament.public_id,
            "number": 1,
            "round": 1,
            "game": round_.tables.first().game.public_id,
        }

    def _league(self):
        night = league_season(self.club, self.regulars[: 8 * self.scale])
        self.common["group"] = night.divisions[0]
        self.scenes["league"] = {"tournament": night.public_id, "season": night.season.public_id}

    def _secrets(self):
        """By route, since they share an argument's name."""
        club, confirming = self.club, new_secret()
        guest, cancelling = registration.register_guest(self.coming, "Basil", address="")
        GuestContact.objects.create(entry=guest, email="b@example.org", digest=digest(confirming))
        feeds = calendar_links.issue(access_to(club, self.member)).secret
        invitation = members.invite(club, Role.MEMBER, by=self.owner)[1]
        return {
            "answer": answer_url(self.week, self.player).split("/")[-2],
            "guest-entry": cancelling,
            "mail-confirm": confirming,
            "mail-stop": Mailbox.objects.filter(club=club).first().secret,
            "calendar-own": feeds,
            "calendar-members": feeds,
            "invitation": invitation.split("/")[-2],
            "login-link": tokens.issue_login_link(self.member).split("/")[-2],
            "player-link": issue_link(self.player, by=None).token,
            "self-check-in": self.coming.door_code,
        }
