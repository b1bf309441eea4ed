from django.conf import settings
from django.utils import translation

from salad_league.clubs.models import Club


def club_language(club: Club | None) -> translation.override:
    """For words that are stored and shown to all, whoever's request happens to write them."""
    return translation.override(club.language if club else settings.LANGUAGE_CODE)
