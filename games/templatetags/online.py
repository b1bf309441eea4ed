"""Provides tags for online games. A page with playing cards includes `online/_suits.html` once."""

from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.card_text import rank_text
from games.engine.card_words import card_name
from games.engine.cards import Card
from games.engine.statement import what_counts
from games.models import OnlineGame
from games.online.queries.narration import hand_reached
from games.online.queries.seats import games_to_carry_on
from games.online.views.base import visitor_keys

MAX_UNFINISHED = 3

register = template.Library()
register.filter(card_name)
register.filter(what_counts)
register.filter(hand_reached)

_CARD = (
    '<svg class="playing-card ink-{suit}" viewBox="0 0 50 70" role="img" aria-label="{name}">'
    '<rect class="stock" x=".5" y=".5" width="49" height="69" rx="5"/>{court}'
    '<text x="4" y="27"{narrow}>{rank}</text>'
    '<use href="#suit-{suit}" x="17" y="35" width="30" height="30"/></svg>'
)
_COURT = SafeString('<use class="crown" href="#crown" x="32" y="7" width="14" height="14"/>')
_NARROW = SafeString(' textLength="32" lengthAdjust="spacingAndGlyphs"')


@register.simple_tag
def unfinished_games(request: HttpRequest) -> list[OnlineGame]:
    """Lists games to carry on, for the home page, whose view knows nothing of games."""
    return list(games_to_carry_on(visitor_keys(request))[:MAX_UNFINISHED])


@register.filter
def drawn(card: Card) -> SafeString:
    rank, suit = card[0], card[1]
    return format_html(
        _CARD,
        suit=suit.lower(),
        name=card_name(card),
        rank=rank_text(rank),
        court=_COURT if rank in "QK" else "",
        narrow=_NARROW if rank == "T" else "",
    )
