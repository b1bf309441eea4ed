import doctest
import json
import re

from games.engine.scoring import plain_total
from games.engine.serial import rules_from_data, rules_to_data
from tests import ROOT

PAGE = (ROOT / "docs/development/game-records.md").read_text(encoding="utf-8")


def test_the_python_examples_run():
    source = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(source, {}, "game-records.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted
    assert not result.failed


def test_the_example_of_format_one_reads_and_writes_back():
    """Databases hold rules in this form, so it must stay readable."""
    [block] = re.findall(r'```json\n(\{\n  "format": 1.*?)```', PAGE, re.DOTALL)
    rules = rules_from_data(json.loads(block))
    assert plain_total(rules, 4) == 420
    assert rules_to_data(rules) == json.loads(block)
