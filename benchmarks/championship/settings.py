"""The real settings, with a bare view to compare pages with."""

from salad_league.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.championship.urls"
