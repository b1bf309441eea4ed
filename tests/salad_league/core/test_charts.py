import pytest
from django.template.loader import render_to_string
from django.utils import translation

from salad_league.core.web.charts import Series, line_chart, round_levels


def test_high_values_are_at_the_top_unless_inverted():
    series = [Series("Olive", [(1, 10), (2, 15), (3, 20)])]
    assert line_chart(series, {}).lines[0].points == "0.00,100.00 50.00,50.00 100.00,0.00"
    inverted = line_chart(series, {}, inverted=True)
    assert inverted.lines[0].points == "0.00,0.00 50.00,50.00 100.00,100.00"


def test_the_scale_takes_in_the_band():
    chart = line_chart([Series("Olive", [(0, 50), (1, 50)], [(0, 0, 100), (1, 40, 60)])], {})
    assert chart.lines[0].band == "0.00,0.00 100.00,40.00 100.00,60.00 0.00,100.00"


def test_one_point_sits_in_the_middle_and_none_draws_nothing():
    assert line_chart([Series("Olive", [(4, 7)])], {4: "May"}).lines[0].marks == [("50.00",) * 2]
    assert line_chart([Series("Olive", [])], {}) is None


@pytest.mark.parametrize(
    ("low", "high", "levels"),
    [(1412, 1590, [1400, 1450, 1500, 1550, 1600]), (-0.25, 0.3, [-0.4, -0.2, 0, 0.2, 0.4])],
)
def test_levels_are_round(low, high, levels):
    assert round_levels(low, high) == levels


def test_ranks_start_at_one_and_are_whole():
    for worst, labels in [(2, ["1", "2"]), (14, ["1", "5", "10", "15"])]:
        chart = line_chart([Series("Olive", [(1, worst), (2, 1)])], {}, inverted=True)
        assert [tick.label for tick in chart.y_ticks] == labels


def test_a_few_labels_are_shown_with_the_first_and_last():
    weeks = range(1, 21)
    chart = line_chart([Series("Olive", [(n, n) for n in weeks])], {n: str(n) for n in weeks})
    assert [tick.label for tick in chart.x_ticks] == ["1", "7", "13", "20"]


def test_series_differ_in_marker_and_are_named_in_any_locale():
    chart = line_chart([Series(f"<{n}>", [(0, n), (3, 0.5)]) for n in range(8)], {})
    assert len({line.marker for line in chart.lines}) == 8
    with translation.override("de"):
        html = render_to_string("components/line_chart.html", {"chart": chart, "summary": "Race"})
    assert 'aria-label="Race"' in html
    assert "&lt;7&gt;" in html
    assert 'x="100.00%"' in html
