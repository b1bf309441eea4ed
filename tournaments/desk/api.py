"""Serves the changes to a game that reach its round and the standings."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.common.api import GameEndpoint, in_full
from games.common.serializers import GameSerializer
from games.models import Game
from games.scoring.services import scores
from games.scoring.services.log import Edit
from salad_league.clubs.models import Player, Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.operations import operation
from tournaments.common.api import TournamentEndpoint
from tournaments.common.queries.entries import present
from tournaments.desk import services
from tournaments.desk.serializers import (
    ChangeInput,
    ChangePreviewSerializer,
    DeskSerializer,
    SwapInput,
)
from tournaments.groups.seating import obstacles
from tournaments.room.queries import ways_to_seat
from tournaments.rounds.queries.advance import departs_from_plan
from tournaments.rounds.queries.progress import (
    SEATING_STEPS,
    Step,
    draw_keeps_failing,
    dropped_at_tables,
    latecomers,
    may_overlap,
    next_step,
    tables_moved,
)
from tournaments.rounds.services import as_played


class CorrectionEndpoint(GameEndpoint):
    def swap(self, edit: Edit, seated: str, other: str) -> Game:
        pair = self._player(seated, "seated"), self._player(other, "other")
        return as_played.swap_players(self.game, *pair, edit)

    def _player(self, public_id: str, field: str) -> Player:
        return players_by_id(self.club, [public_id], field=field)[0]


class Swap(CorrectionEndpoint):
    @operation(Role.ORGANISER, takes=SwapInput, gives=GameSerializer)
    def post(self, seated: str, other: str, reason: str = "") -> Game:
        """Swap two players.

        `other` really sat in the seat of `seated`, who had theirs, if any. Scores stay with the
        seats.
        """
        return in_full(self.swap(self.edit(reason=reason), seated, other))


class Preview(CorrectionEndpoint):
    @operation(Role.ORGANISER, takes=ChangeInput, gives=ChangePreviewSerializer)
    def post(
        self,
        overrule: bool,
        totals: Sequence[int] | None = None,
        hands: Sequence[Mapping[str, Any]] = (),
        swap: Mapping[str, str] | None = None,
        **_unused: object,
    ) -> services.Preview:
        """Preview a change.

        Nothing is stored. It is checked as the change itself would be, but needs no reason.
        """
        edit = self.edit(
            reason="Preview", version=self.game.version, overrule=overrule, replace_totals=True
        )

        def change() -> Game:
            if totals is not None:
                return scores.record_totals(self.game, totals, edit)
            if hands:
                written = {hand["number"]: hand["writing"] for hand in hands}
                return scores.record_hands(self.game, written, edit)
            return self.swap(edit, **swap) if swap else scores.void_game(self.game, edit)

        return services.preview(self.game, change)


class Desk(TournamentEndpoint):
    tag = "Rounds"

    @operation(Role.ORGANISER, gives=DeskSerializer)
    def get(self) -> dict[str, object]:
        """Get the next step."""
        tournament = self.tournament
        step, round_ = next_step(tournament)
        players = len(entries := present(tournament))
        mixes = ways_to_seat(tournament, entries)
        return {
            "step": step,
            "round": round_,
            "may_overlap": may_overlap(tournament),
            "off_plan": round_ is not None and step == Step.PUBLISH and departs_from_plan(round_),
            "draw_failing": draw_keeps_failing(round_),
            "present": players,
            "obstacles": obstacles(tournament, entries) if step in SEATING_STEPS else [],
            "mixes": [{"sizes": mix, "byes": players - sum(mix)} for mix in mixes],
            "tables_moved": tables_moved(round_) if round_ else None,
            "dropped": [
                {"player": at.entry.player, "round": at.round.number, "table": at.table.number}
                for at in dropped_at_tables(tournament)
                if at.table
            ],
            "latecomers": [{"player": player} for player in latecomers(tournament)],
        }
