"""Builds a season with regulars and spares, and news for them."""

from tests.support import build
from tests.support.mail_rows import coming
from tournaments.news import services as news
from tournaments.regulars.services import answers, lists
from tournaments.seasons.services.nights import join_season
from tournaments.seasons.services.seasons import create_season


def league(club, regulars=(), spares=(), nights=1, **settings):
    """Gives a season and its nights, which are all to come."""
    season = create_season(club, "Winter", build.CLASSIC, by=None)
    made = [join_season(coming(club, **settings), season, by=None) for _ in range(nights)]
    lists.add(season, regulars, as_spares=False, by=None)
    lists.add(season, spares, as_spares=True, by=None)
    return season, made


def busy_week(club, regulars, spares):
    """Gives a night with an absence and a call for spares, and a post with someone phoned."""
    season, [night] = league(club, regulars, spares)
    answers.answer(night, regulars[-1], False, by=None)
    answers.call_spares(night, 2, mail=True, by=None)
    answers.answer(night, spares[0], True, by=None)
    post = news.publish(club, "No cards tonight", "It is snowing.", season=season, by=None)
    news.set_phoned(post, regulars[0], True, by=None)
    return night, post
