"""Works out the geometry of a line chart for `components/line_chart.html`, without Django.

Positions are percentages of the plot, so that it fills any width while its text keeps its size.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

# Each goes with a dash pattern and a colour in charts.css. A ninth series repeats the first.
MARKERS = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M-4.5-4.5h9v9h-9z",
    "M0-6l6 10h-12z",
    "M0-6.5l6.5 6.5-6.5 6.5-6.5-6.5z",
    "M0 6l6-10h-12z",
    "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
    "M-5-5h10l-10 10h10z",
    "M-4-6l10 6-10 6z",
)
MAX_MARKERS = 12  # on one line
MAX_X_TICKS = 4  # what fits on a phone
Y_STEPS = 5


@dataclass(frozen=True)
class Series:
    label: str
    points: Sequence[tuple[float, float]]  # (x, y), by rising x
    band: Sequence[tuple[float, float, float]] = ()  # (x, low, high), shaded behind the line


class Spot(NamedTuple):
    """Holds a point's coordinates as text, which no locale will give a decimal comma."""

    x: str
    y: str


class Tick(NamedTuple):
    at: str
    label: str
    anchor: str = "middle"


@dataclass(frozen=True)
class Line:
    label: str
    style: int
    marker: str
    points: str
    band: str
    marks: list[Spot]


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    x_ticks: list[Tick]
    y_ticks: list[Tick]


class _Scale(NamedTuple):
    start: float
    end: float

    def share(self, value: float) -> float:
        return (value - self.start) / (self.end - self.start) if self.end != self.start else 0.5

    def place(self, value: float) -> str:
        return f"{100 * self.share(value) + 0.0:.2f}"


def line_chart(
    series: Sequence[Series], x_labels: Mapping[float, str], *, inverted: bool = False
) -> Chart | None:
    """Lays out a chart, or returns None if it is empty.

    `inverted` puts low values at the top, as for ranks. A few well-spaced `x_labels` are shown, the
    first and last among them.
    """
    drawn = [one for one in series if one.points]
    if not drawn:
        return None
    xs = [point[0] for one in drawn for point in (*one.points, *one.band)]
    ys = [y for one in drawn for point in (*one.points, *one.band) for y in point[1:]]
    levels = round_levels(min(ys), max(ys), whole=all(float(y).is_integer() for y in ys))
    if inverted and levels[0] == 0 and min(ys) == 1:
        levels[0] = 1  # nobody is ranked 0th
    across = _Scale(min(xs), max(xs))
    down = _Scale(levels[0], levels[-1]) if inverted else _Scale(levels[-1], levels[0])
    return Chart(
        [_line(one, index % len(MARKERS), across, down) for index, one in enumerate(drawn)],
        _x_ticks(x_labels, across),
        [Tick(down.place(level), f"{level:.10g}".replace("-", "−")) for level in levels],
    )


def round_levels(low: float, high: float, *, whole: bool = False) -> list[float]:
    """Returns evenly spaced round numbers that take in `low` and `high`."""
    if low == high:
        return [low]
    rough = (high - low) / Y_STEPS
    power = 10.0 ** floor(log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
    step = max(step, 1.0) if whole else step
    return [round(n * step, 10) for n in range(floor(low / step), ceil(high / step) + 1)]


def _line(series: Series, style: int, across: _Scale, down: _Scale) -> Line:
    spots = [Spot(across.place(x), down.place(y)) for x, y in series.points]
    outline = [(x, high) for x, _low, high in series.band]
    outline += [(x, low) for x, low, _high in reversed(series.band)]
    return Line(
        series.label,
        style + 1,
        MARKERS[style],
        " ".join(",".join(spot) for spot in spots),
        " ".join(f"{across.place(x)},{down.place(y)}" for x, y in outline),
        spots if len(spots) <= MAX_MARKERS else spots[-1:],
    )


def _x_ticks(labels: Mapping[float, str], across: _Scale) -> list[Tick]:
    shares = {x: across.share(x) for x in sorted(labels) if 0 <= across.share(x) <= 1}
    if not shares:
        return []
    last, room = max(shares), 1 / (MAX_X_TICKS - 0.5)
    shown: list[float] = []
    for x, share in shares.items():
        clear = not shown or (share - shares[shown[-1]] >= room and labels[x] != labels[shown[-1]])
        if x == last or (clear and shares[last] - share >= room):
            shown.append(x)
    return [Tick(across.place(x), labels[x], _anchor(shares[x])) for x in shown]


def _anchor(share: float) -> str:
    if share < 0.05:
        return "start"
    return "end" if share > 0.95 else "middle"
