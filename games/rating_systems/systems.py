"""Lists the systems that a club can choose from, and their settings."""

from games.rating_systems.elo import DEFAULT_K, MAX_K, Elo
from games.rating_systems.salad import SCALES, Salad
from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _

System = Salad | Elo
NAMES = (Salad.name, Elo.name)


def make_system(
    name: str, *, k: int | None = None, scale: float | None = None, gap: bool | None = None
) -> System:
    """Builds a system, with defaults for missing settings. The other system's are refused."""
    if name == Elo.name:
        if scale is not None or gap is not None:
            message = _("Only the salad system has a scale and a gap.")
            raise Invalid("invalid", message, field="gap" if scale is None else "scale")
        if k is not None and not 1 <= k <= MAX_K:
            message = _("K must be from 1 to %(most)d.") % {"most": MAX_K}
            raise Invalid("invalid", message, field="k")
        return Elo(k or DEFAULT_K)
    if name != Salad.name:
        message = _("The system must be one of: %(names)s.") % {"names": ", ".join(NAMES)}
        raise Invalid("invalid", message, field="system")
    if k is not None:
        raise Invalid("invalid", _("Only the elo system has a K."), field="k")
    if scale is not None and scale not in SCALES:
        scales = ", ".join(f"{each:g}" for each in SCALES)
        message = _("The scale must be one of: %(scales)s.") % {"scales": scales}
        raise Invalid("invalid", message, field="scale")
    return Salad(scale or 1.0, gap is not False)


def describe(system: System) -> str:
    if isinstance(system, Elo):
        return _("Elo, with K = %(k)d") % {"k": system.k}
    pace = {
        0.5: _("half the usual scale"),
        1.0: _("the usual scale"),
        2.0: _("twice the usual scale"),
        4.0: _("four times the usual scale"),
    }[system.scale]
    figures = {"pace": pace, "start": system.newcomer.rating}
    return _("Salad, on %(pace)s, with newcomers at %(start).0f") % figures
