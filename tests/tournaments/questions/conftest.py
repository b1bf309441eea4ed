import pytest

from tests.support.mail_rows import coming
from tests.support.questions import QUESTIONS


@pytest.fixture
def night(club):
    return coming(club, questions=QUESTIONS)
