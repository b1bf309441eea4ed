import doctest
from pathlib import Path


def test_the_examples_in_the_manual_run() -> None:
    page = Path(__file__).parents[3] / "docs/development/seating.md"

    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")

    assert result.attempted
    assert not result.failed
