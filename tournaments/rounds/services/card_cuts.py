"""Cuts the cards for the last place in a top cut, and for a shared rank in a season's table."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import groupby
from random import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.cards import PACK, Card, is_card
from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.core.errors import Conflict, Invalid
from tournaments.common.queries.entries import entries_of
from tournaments.common.services import save_new_version
from tournaments.models import CardCut, Entry, Tournament
from tournaments.rounds.queries.cuts import SEEDING, Seed, next_cut
from tournaments.rounds.services.cuts import lock_between_rounds, size_of_cut


@transaction.atomic
def cut_the_cards(
    tournament: Tournament,
    cards: Mapping[Player, Card] | None = None,
    *,
    size: int | None = None,
    by: User | None,
) -> list[CardCut]:
    """Settles the first tie at the cut, by the cards that were drawn or, with none, by chance."""
    number = lock_between_rounds(tournament)
    if not (ties := next_cut(tournament, size_of_cut(tournament, size)).ties):
        raise Conflict("no_tie", _("Nobody is level at the cut."))
    tied = list(entries_of(tournament).filter(pk__in=ties[0]))
    if len(tied) > len(PACK):
        raise Conflict("too_many_tied", _("More are level than a pack has cards. Move the cut."))
    if cards is None:
        drawn = _draw(tied)
    elif set(cards) == {entry.player for entry in tied} and all(map(is_card, cards.values())):
        drawn = {entry: cards[entry.player] for entry in tied}
        _check_different(list(drawn.values()))
    else:
        message = _("Give a card for each of %(names)s.") % {"names": ", ".join(map(str, tied))}
        raise Invalid("bad_cards", message, field="cards")
    save_new_version(tournament)
    return _store(tournament, number, [drawn], by, by_chance=cards is None)


@transaction.atomic
def clear_card_cuts(tournament: Tournament, *, by: User | None) -> None:
    """Drops the cards cut for the round to come, so that its ties can be settled again."""
    number = lock_between_rounds(tournament)
    cards = CardCut.objects.filter(entry__tournament=tournament, round_number=number)
    if cards.delete()[0]:
        save_new_version(tournament)
        audit.record(tournament.club, by, "cards.forgotten", tournament, round=number)


def cut_for_seeds(final: Tournament, seeds: Sequence[Seed], by: User | None) -> None:
    """Cuts by chance for every shared rank, since any may come to the cut as others drop out.

    The caller holds the final's lock, as for `record_for_seeds`.
    """
    ties = []
    for rank, group in groupby(seeds, key=lambda seed: seed.rank):
        level = list(group)
        if rank is None or len(level) == 1:
            continue
        uncut = [seed.entry for seed in level if seed.card is None]
        if drawn := _draw(uncut, taken={seed.card for seed in level}):
            ties.append(drawn)
    _store(final, SEEDING, ties, by, by_chance=True)


def record_for_seeds(
    final: Tournament, seeds: Sequence[Seed], cards: Mapping[Player, Card], by: User | None
) -> None:
    sharing = [seed for seed in seeds if seed.card]
    if not cards or not cards.keys() <= {seed.player for seed in sharing}:
        raise Invalid("bad_cards", _("Only those who share a rank cut a card."), field="cards")
    if not all(map(is_card, cards.values())):
        raise Invalid("bad_cards", _("A card is a rank and a suit, such as KS."), field="cards")
    _check_different([(seed.rank, cards.get(seed.player, seed.card)) for seed in sharing])
    drawn = {seed.entry: cards[seed.player] for seed in sharing if seed.player in cards}
    _store(final, SEEDING, [drawn], by, by_chance=False)


def _draw(entries: Iterable[Entry], taken: Container[Card | None] = ()) -> dict[Entry, Card]:
    left = [card for card in PACK if card not in taken]
    SystemRandom().shuffle(left)
    return dict(zip(entries, left, strict=False))


def _check_different(cards: Sequence[object]) -> None:
    if len(set(cards)) < len(cards):
        raise Invalid("bad_cards", _("Two players cannot cut the same card."), field="cards")


def _store(
    tournament: Tournament,
    number: int,
    ties: Sequence[Mapping[Entry, Card]],
    by: User | None,
    *,
    by_chance: bool,
) -> list[CardCut]:
    drawn = {entry: card for tie in ties for entry, card in tie.items()}
    CardCut.objects.filter(entry__in=list(drawn), round_number=number).delete()
    logged = ({entry.player.public_id: card for entry, card in tie.items()} for tie in ties)
    facts = ({"round": number, "cards": cards, "by_chance": by_chance} for cards in logged)
    audit.record_all(tournament.club, by, "cards.cut", ((tournament, each) for each in facts))
    return CardCut.objects.bulk_create(
        CardCut(entry=entry, round_number=number, card=card) for entry, card in drawn.items()
    )
