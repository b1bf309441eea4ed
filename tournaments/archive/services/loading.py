"""Reads an archive's lines into a hidden club, in short steps."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from django.db import DataError, IntegrityError
from django.db.models import Model
from django.utils.translation import gettext as _

from games.engine.rules import Rules
from games.engine.serial import rules_from_data
from games.house_rules.services import store_rules
from games.models import Game, Ruleset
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
from tournaments.archive.services.masking import unmasked
from tournaments.archive.services.storing import Columns, Store
from tournaments.hidden_clubs.services import step_in
from tournaments.models import Claim, Entry, Tournament, Wish

BATCH_SIZE = MEGABYTE // 2  # of lines, in a step
_ORDER = {shape.name: place for place, shape in enumerate(contents.LINES)}


def read_record(line: Line, after: Shape | None) -> tuple[Shape, Record]:
    """Reads one line. `after` is the shape of the line before."""
    if (place := _ORDER.get(line.kind)) is None:
        message = _("This version knows no %(key)s. Is the archive from a newer one?")
        raise errors.on_line(line.number, Fault(message % {"key": errors.quoted(line.kind)}))
    first = _ORDER[after.name] + after.single if after else 0
    if place < first or (after is None and place):
        raise errors.on_line(line.number, Fault(_("This kind of line is out of order."), line.kind))
    try:
        return contents.LINES[place], contents.LINES[place].read(line.record)
    except Fault as fault:
        raise errors.on_line(line.number, fault.within(line.kind)) from None


class Loader:
    def __init__(
        self, hidden: Club, old: Club | None, slugs: tuple[str, str], accounts: Accounts
    ) -> None:
        """`slugs` are the club's short name in the archive, and the one that it will have."""
        self.club, self.accounts = hidden, accounts
        self.former_slug, self.slug = slugs
        self.counts: Counter[str] = Counter()
        self.rules: dict[str, Rules] = {}
        self.seated: dict[str, tournaments.Seated] = {}
        self.named_players: set[str] = set()
        adjust: dict[type[Model], Callable[[Columns], None]] = {
            model: partial(self._key_plans, column) for model, column in plans.PLANNED.items()
        }
        adjust |= {AuditEntry: self._rename, Game: self._require_own_nights}
        self.store = Store(adjust | {Letter: _never_send, Wish: _order_pairs}, hidden, old)

    def load(self, lines: Iterable[Line], progress: Callable[[int], object]) -> None:
        shape, size = contents.CLUB, 0
        batch: dict[int, Record] = {}  # by line
        for line in lines:
            following, record = read_record(line, shape)
            if following is not shape or size > BATCH_SIZE:
                self._store(shape, batch)
                shape, batch, size = following, {}, 0
            try:
                if self._take(shape, record, line.number):
                    batch[line.number] = record
            except Fault as fault:
                raise errors.on_line(line.number, fault.within(shape.name)) from None
            size += line.size
            self.counts[shape.name] += 1
            progress(line.number - 1)
        self._store(shape, batch)
        self.seated.clear()
        self._check_whole()

    def _take(self, shape: Shape, record: Record, line: int) -> bool:
        """Checks a record, and returns True if it is to be stored as it stands."""
        match shape:
            case contents.RULES:
                with games.refusals_at("rules"):
                    self.rules[record["id"]] = rules = rules_from_data(record["rules"])
                self.store.remember(shape, record, line, store_rules(rules).pk)
                return False
            case contents.ACCOUNT | contents.MEMBER | contents.PLAYER | contents.CLAIM:
                return self._take_person(shape, record, line)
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

    def _take_person(self, shape: Shape, record: Record, line: int) -> bool:
        accounts = self.accounts
        if shape is contents.ACCOUNT:
            with step_in(self.club):
                self.store.remember(shape, record, line, accounts.admit(record, self.club.pk).pk)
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
        return record["status"] != Claim.Status.WAITING or accounts.is_present(account)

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

    def _store(self, shape: Shape, batch: dict[int, Record]) -> None:
        given: Columns = {"club_id": [self.club.pk] * len(batch)} if shape.under == "club" else {}
        try:
            with step_in(self.club):
                self.store.add(shape, list(batch.values()), list(batch), given)
        except (IntegrityError, DataError) as failure:
            message = _("Lines %(first)d to %(last)d break a rule of the database: %(rule)s")
            rule = str(failure).splitlines()[0]
            facts = {"first": min(batch), "last": max(batch), "rule": rule}
            raise errors.damaged(message % facts) from None
        self.store.keys[Entry].clear()  # only its own tournament names an entry

    def _check_whole(self) -> None:
        # These ids are looked up across the site, so none may be another club's.
        former = FormerId.objects.filter(player__club=self.club).values_list("public_id", flat=True)
        players = {*self.store.keys[Player], *map(unmasked, former), *self.named_players}
        self.store.require_free(Player, players)
        self.store.require_free(FormerId, players)
        for table in online_games().filter(game__club=self.club).iterator(200):
            try:
                games.check_cards(table)
            except Fault as fault:
                facts = {"id": unmasked(table.game.public_id), "fault": fault.message}
                raise errors.damaged(_("Game %(id)s: %(fault)s") % facts) from None

    def _require_own_nights(self, rows: Columns) -> None:
        """Refuses before a game is stored, since a night finds its games by this id alone."""
        self.store.require_free(Tournament, set(rows["tournament_key"]))

    def _key_plans(self, column: str, rows: Columns) -> None:
        rows[column] = [plans.from_archive(plan, self.store.keys[Entry]) for plan in rows[column]]

    def _rename(self, rows: Columns) -> None:
        renamed = self.accounts.renamed
        rows["subject"] = [
            self.slug if name == self.former_slug else renamed(name) for name in rows["subject"]
        ]
        for data in rows["data"]:
            if "user" in data:
                data["user"] = renamed(data["user"])


def _never_send(letters: Columns) -> None:
    """Stops letters from going. They are kept so that the same reminder is not written again."""
    sent, dropped = Letter.Status.SENT.value, Letter.Status.DROPPED.value
    letters["status"] = [sent if status == sent else dropped for status in letters["status"]]


def _order_pairs(wishes: Columns) -> None:
    pairs = zip(wishes["player_id"], wishes["apart_from_id"], strict=True)
    ordered = [sorted(pair) if pair[1] else pair for pair in pairs]
    wishes["player_id"], wishes["apart_from_id"] = zip(*ordered, strict=True)
