from fractions import Fraction

from salad_league.templatetags.salad import signed


def test_a_half_is_rounded_away_from_zero():
    exact = ["18.25", "-18.25", "69.85", "39.35", "0.05", "-0.04", "7.96"]
    shown = ["+18.3", "\N{MINUS SIGN}18.3", "+69.9", "+39.4", "+0.1", "0", "+8"]
    assert [signed(Fraction(each)) for each in exact] == shown
