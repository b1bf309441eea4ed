"""Nights and seasons in every state, with rows in proportion to the club's `scale`.

Rounds are typed in and the first player always wins, so that every scale has the same shape.
"""

from datetime import timedelta

from games.scoring.services import scores
from games.scoring.services.disputes import object_to
from tests.support import build, money
from tests.support import mail_rows as mail
from tests.support.nights import DESK
from tests.support.sweeps import sweep_once
from tests.tournaments.seasons import build as league
from tournaments.common.queries.rounds import tables_of
from tournaments.entries.services.registration import allow_self_check_in
from tournaments.lifecycle import services as tournaments
from tournaments.notifications.services.messages import send_message
from tournaments.room import services as room
from tournaments.rounds.services import advance, card_cuts, clock, cuts, rounds
from tournaments.rounds.services.as_played import type_in_round
from tournaments.rounds.services.online import play_online
from tournaments.seasons.services import final, seasons
from tournaments.seasons.services import nights as seasons_nights
from tournaments.standings.services import add_penalty


class Nights:
    """Of nine players to each step of the scale, eight sit at tables and one has a bye."""

    def __init__(self, club, regulars, scale, by):
        self.club, self.regulars, self.scale, self.by = club, regulars, scale, by
        self.tables = [regulars[first : first + 4] for first in range(0, 8 * scale, 4)]
        self.byes = regulars[8 * scale :]

    def new(self, **settings):
        return build.tournament(self.club, table_sizes=[4], **settings)

    def seat(self, night):
        return type_in_round(night, self.tables, self.byes, by=self.by)

    def score(self, round_, tables=None):
        for table in list(tables_of(round_))[:tables]:
            scores.record_totals(table.game, league.ordered_totals(), DESK)
        return round_

    def play(self, night, how_many=1):
        for _round in range(how_many):
            rounds.close_round(self.score(self.seat(night)), by=self.by)
        return night

    def penalise(self, night):
        for entry in night.entries.all()[1 : 1 + self.scale]:
            add_penalty(entry, 10, "Late", by=self.by)

    def coming(self):
        """Full, with a waiting list, guests, messages, a named room and a plan."""
        night = mail.coming(self.club, capacity=9 * self.scale, planned_rounds=1 + self.scale)
        for index, player in enumerate(self.regulars):
            mail.enter(night, player, here=index % 2 == 1)
        for number in range(1, 1 + self.scale):
            mail.guest(night, f"Guest {number}", phone="613 555 0142")
            room.set_table(night, number, name=f"Window {number}", by=self.by)
            send_message(night, f"Parking {number}", "Use the back lot.", by=self.by)
        advance.request_plan(night, by=self.by)
        return allow_self_check_in(night, True, by=self.by)

    def drafted(self):
        night = self.play(self.new(planned_rounds=2))
        build.draft(night)
        return night

    def running(self):
        """Half of the tables are in, and the others have a hand and an objection."""
        night = self.play(self.new(planned_rounds=2 + self.scale), self.scale)
        round_ = clock.start_clock(self.score(self.seat(night), self.scale), minutes=30, by=self.by)
        for table in list(tables_of(round_))[self.scale :]:
            scores.record_hands(table.game, {1: build.hands()[1]}, DESK)
            object_to(table.game, "Not my king", DESK)
        self.penalise(night)
        return night

    def online(self):
        return play_online(self.seat(self.new()), duplicate=True, by=self.by).tournament

    def tied(self):
        """Between rounds, with the cards cut for the last place in the final."""
        night = self.play(self.new(planned_rounds=1, top_cut=3))
        card_cuts.cut_the_cards(night, by=self.by)
        return night

    def finished(self):
        """After knockout rounds, in which some were given a penalty."""
        night = self.play(self.new(planned_rounds=self.scale), self.scale)
        for size in [8 * self.scale, 4 * self.scale][: self.scale]:
            round_ = cuts.request_cut(night, size=size, advance=2, by=self.by)
            sweep_once()
            self.score(rounds.publish_round(round_, by=self.by))
            self.penalise(night)
            rounds.close_round(round_, by=self.by)
        payouts = [*[5] * 4 * (self.scale - 1), 100 - 20 * (self.scale - 1)]
        tournaments.update_tournament(money.charge(night, self.scale), payouts=payouts, by=self.by)
        return tournaments.finish_tournament(night, by=self.by)

    def season(self, played, ahead=0, tables=None):
        name = f"Season {self.club.seasons.count()}"
        season, nights = league.season(self.club, played + ahead, name)
        for night in nights[:played]:
            league.play(night, *self.tables[:tables])
        return season, nights

    def open_season(self):
        """With nights played and cancelled, and a final that is seeded."""
        season, nights = self.season(self.scale + 1, self.scale)
        money.collect_dues(season, self.regulars[: self.scale])
        for night in nights[: -self.scale]:
            money.charge(night, self.scale)
        for night in nights[-self.scale :]:
            seasons_nights.cancel_night(night, by=self.by)
        starts_at = mail.from_now() + timedelta(days=9)
        final.create_final(season, 4 * self.scale, starts_at, by=self.by)
        return season

    def closed_season(self):
        """With revisions, and a correction that is not published yet."""
        season, nights = self.season(self.scale + 1)
        seasons.close_season(season, by=self.by)
        for night in nights[:-1]:
            league.reverse_result(night)
            seasons.revise_season(season, "Read upside down", by=self.by)
        league.reverse_result(nights[-1])
        return season

    def past_season(self):
        seasons.close_season(self.season(1, tables=1)[0], by=self.by)
