import doctest

from tests import ROOT


def test_the_examples_in_the_manual_run() -> None:
    page = ROOT / "docs/development/seating.md"

    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")

    assert result.attempted
    assert not result.failed
