"""The French catalogue is whole, and what is compiled is what is written."""

import re
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.utils import translation

import salad_league
from games.engine.card_words import card_name, describe_cards
from games.engine.cards import cards_of
from salad_league.core.i18n import grouped
from salad_league.core.web.languages import Language

SOURCE = Path(salad_league.__file__).parent / "locale/fr_CA/LC_MESSAGES/django.po"
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[.\d]*[a-z]|%|\{\w+\}")
TAG = re.compile(r"<[^>]*>|[<>]")


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(SOURCE)


def forms_of(entry):
    return [entry.msgstr_plural[n] for n in sorted(entry.msgstr_plural)] or [entry.msgstr]


def test_the_settings_offer_the_languages_that_can_be_stored():
    assert Language.choices == settings.LANGUAGES


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    assert SOURCE.with_suffix(".mo").read_bytes() == catalogue.to_binary(), "make compile-messages"


def test_nothing_is_untranslated_fuzzy_or_tied_to_a_line(catalogue):
    unfit = [e.msgid for e in catalogue if not all(forms_of(e)) or e.fuzzy or e.obsolete]
    assert unfit == []
    assert not any(entry.occurrences for entry in catalogue)
    assert not any("Date" in header for header in catalogue.metadata)


def test_placeholders_and_tags_agree(catalogue):
    for entry in catalogue:
        english, forms = entry.msgid_plural or entry.msgid, forms_of(entry)
        assert len(forms) == (2 if entry.msgid_plural else 1), english
        assert sorted(PLACEHOLDER.findall(forms[-1])) == sorted(PLACEHOLDER.findall(english))
        # A singular may spell its number out, or show it where English does not.
        assert set(PLACEHOLDER.findall(entry.msgid)) <= set(PLACEHOLDER.findall(forms[0])), english
        assert set(PLACEHOLDER.findall(forms[0])) <= set(PLACEHOLDER.findall(english + entry.msgid))
        assert all(TAG.findall(form) == TAG.findall(english) for form in forms), english


def test_no_quotation_mark_can_end_an_attribute(catalogue):
    """A template does not escape what it translates."""
    for entry in catalogue:
        for form in forms_of(entry):
            assert form.count('"') <= entry.msgid.count('"'), form
            assert "'" not in form, form


def test_no_line_can_break_before_a_colon_or_inside_guillemets(catalogue):
    assert [f for e in catalogue for f in forms_of(e) if re.search(" [:;?!»]|« ", f)] == []


def test_zero_is_singular():
    with translation.override("fr-ca"):
        forms = [translation.ngettext("%(games)s game", "%(games)s games", n) for n in (0, 1, 2)]
    assert forms == ["%(games)s partie", "%(games)s partie", "%(games)s parties"]


def test_pure_code_speaks_french_and_knows_a_suit_from_a_club():
    assert (describe_cards(cards_of(suits="C")), grouped(100_000)) == ("every club", "100,000")
    with translation.override("fr-ca"):
        assert describe_cards(cards_of(suits="C")) == "tous les trèfles"
        assert card_name("QS") == "dame de pique"
        assert translation.gettext("club") == "club"
        assert grouped(100_000) == "100\N{NO-BREAK SPACE}000"
