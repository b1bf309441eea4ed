"""A tie in words, for a night's standings and a season's table alike."""

from collections.abc import Mapping

from django.utils.translation import gettext as _


def explain_tie(names: Mapping[str, str], tie_break: str | None) -> str:
    """`names` gives each measure's untranslated name, in the order that they are applied."""
    if tie_break is None:
        return _("Level on every measure, so the rank is shared.")
    *level, decider = [_(name) for name in names.values()][: list(names).index(tie_break) + 1]
    words = {"level": ", ".join(level), "decider": decider}
    return _("Level on %(level)s; ranked by %(decider)s.") % words
