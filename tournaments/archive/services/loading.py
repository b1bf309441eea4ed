"""Reads an archive's lines into a new club. The caller holds the transaction."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from django.db import DataError, IntegrityError
from django.db.models import Model
from django.utils.translation import gettext as _

from games.engine.rules import Rules
from games.engine.serial import rules_from_data
from games.house_rules.services import store_rules
from games.models import Ruleset
from games.online.queries.state import online_games
from games.rating_systems.systems import make_system
from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Letter
from salad_league.clubs.models import AuditEntry, Club, FormerId, Player
from tournaments.archive.format import contents, errors, plans
from tournaments.archive.format.checks import games, tournaments
from tournaments.archive.format.container import MEGABYTE, Line
from tournaments.archive.format.errors import Fault, Record
from tournaments.archive.format.shape import Shape
from tournaments.archive.format.values import expect
from tournaments.archive.services.accounts import Accounts
from tournaments.archive.services.storing import Item, Row, Store
from tournaments.models import Claim, Entry, Tournament, Wish

BATCH_SIZE = 2 * MEGABYTE
_ORDER = {shape.name: place for place, shape in enumerate(contents.LINES)}


def read_record(line: Line, after: Shape | None) -> tuple[Shape, Record]:
    """Reads one line. `after` is the shape of the line before."""
    with errors.line(line.number):
        if line.kind not in _ORDER:
            message = _("This version knows no %(key)s. Is the archive from a newer one?")
            raise Fault(message % {"key": errors.quoted(line.kind)})
        place, first = _ORDER[line.kind], _ORDER[after.name] + after.single if after else 0
        if place < first or (after is None and place):
            raise Fault(_("This kind of line is out of order."), line.kind)
        try:
            return contents.LINES[place], contents.LINES[place].read(line.record)
        except Fault as fault:
            raise fault.within(line.kind) from None


class Loader:
    def __init__(self, club: Club, former_slug: str, accounts: Accounts) -> None:
        self.club, self.former_slug, self.accounts = club, former_slug, accounts
        self.counts: Counter[str] = Counter()
        self.rules: dict[str, Rules] = {}
        self.seated: dict[str, tournaments.Seated] = {}
        self.named_players: set[str] = set()
        adjust: dict[type[Model], Callable[[Row], None]] = {
            model: partial(self._key_plans, column) for model, column in plans.PLANNED.items()
        }
        self.store = Store(
            adjust | {AuditEntry: self._rename, Letter: _never_send, Wish: _order_pair}
        )
        self.store.club = club.pk

    def load(self, lines: Iterable[Line], progress: Callable[[int], object]) -> None:
        shape, size = contents.CLUB, 0
        batch: list[Item] = []
        for line in lines:
            following, record = read_record(line, shape)
            if following is not shape or len(batch) >= shape.batch or size > BATCH_SIZE:
                self._store(shape, batch)
                shape, batch, size = following, [], 0
            item = Item(
                line.number, record, {"club_id": self.club.pk} if shape.under == "club" else {}
            )
            try:
                batch += [item] if self._take(shape, item) else []
            except Fault as fault:
                raise errors.on_line(line.number, fault.within(shape.name)) from None
            size += line.size
            self.counts[shape.name] += 1
            progress(line.number - 1)
        self._store(shape, batch)
        self._check_whole()

    def _take(self, shape: Shape, item: Item) -> bool:
        """Checks a record, and returns True if it is to be stored as it stands."""
        record = item.record
        match shape:
            case contents.RULES:
                with games.refusals_at("rules"):
                    self.rules[record["id"]] = rules = rules_from_data(record["rules"])
                self.store.remember(shape, item, store_rules(rules).pk)
                return False
            case contents.ACCOUNT | contents.MEMBER | contents.PLAYER | contents.CLAIM:
                return self._take_person(shape, item)
            case contents.RATING_SETTINGS | contents.OTHER_GAME:
                with games.refusals_at("system"):
                    make_system(record["system"], **{k: record[k] for k in ("k", "scale", "gap")})
            case contents.DEALS:
                games.check_deals(record)
            case contents.GAME:
                self._take_game(record)
            case contents.SEASON:
                tournaments.check_season(record)
            case contents.TOURNAMENT:
                tournaments.check_tournament(record, self.seated)
            case contents.IMPORT:
                tournaments.check_import(record)
                self.named_players.update(record["player_ids"], record["filled"])
            case contents.AUDIT:
                expect(record["data"], dict, "data")
        return True

    def _take_person(self, shape: Shape, item: Item) -> bool:
        record, accounts = item.record, self.accounts
        if shape is contents.ACCOUNT:
            self.store.remember(shape, item, accounts.admit(record, self.club.pk).pk)
            return False
        if (account := record["account"]) is None:
            return True
        self.store.key_of(User, account, "account")
        if shape is contents.MEMBER:
            accounts.roles[account] = record["role"]
            return False
        if shape is contents.PLAYER:
            accounts.players[account], record["account"] = record["id"], None
            return True
        # Approving an absent account's claim would give the player to nobody, for good.
        return record["status"] != Claim.Status.WAITING or accounts.users[account].is_active

    def _take_game(self, game: Record) -> None:
        if game["rules"]:
            self.store.key_of(Ruleset, game["rules"], "rules")
        games.check_game(game, self.rules.get(game["rules"]))
        self.named_players |= games.players_named(game)
        if game["tournament"]:
            ranked = tuple(seat["player"] for seat in game["seats"] if seat["ranked"])
            self.seated[game["id"]] = tournaments.Seated(
                game["tournament"], ranked, game["other_game"]
            )

    def _store(self, shape: Shape, batch: list[Item]) -> None:
        try:
            self.store.add(shape, batch)
        except (IntegrityError, DataError) as failure:
            message = _("Lines %(first)d to %(last)d break a rule of the database: %(rule)s")
            rule = str(failure).splitlines()[0]
            facts = {"first": batch[0].line, "last": batch[-1].line, "rule": rule}
            raise errors.damaged(message % facts) from None

    def _check_whole(self) -> None:
        # These ids are looked up across the site, so none may be another club's.
        former = FormerId.objects.filter(player__club=self.club).values_list("public_id", flat=True)
        players = {*self.store.keys[Player], *former, *self.named_players}
        self.store.require_free(Player, players)
        self.store.require_free(FormerId, players)
        self.store.require_free(Tournament, {game.tournament for game in self.seated.values()})
        for table in online_games().filter(game__club=self.club).iterator(200):
            try:
                games.check_cards(table)
            except Fault as fault:
                facts = {"id": table.game.public_id, "fault": fault.message}
                raise errors.damaged(_("Game %(id)s: %(fault)s") % facts) from None

    def _key_plans(self, column: str, row: Row) -> None:
        row[column] = plans.from_archive(row[column], self.store.keys[Entry])

    def _rename(self, row: Row) -> None:
        about_club = row["subject"] == self.former_slug
        row["subject"] = self.club.slug if about_club else self.accounts.renamed(row["subject"])
        if "user" in row["data"]:
            row["data"]["user"] = self.accounts.renamed(row["data"]["user"])


def _never_send(letter: Row) -> None:
    """Stops a letter from going. It is kept so that the same reminder is not written again."""
    if letter["status"] != Letter.Status.SENT:
        letter["status"] = Letter.Status.DROPPED


def _order_pair(wish: Row) -> None:
    if wish["apart_from_id"]:
        pair = sorted((wish["player_id"], wish["apart_from_id"]))
        wish["player_id"], wish["apart_from_id"] = pair
