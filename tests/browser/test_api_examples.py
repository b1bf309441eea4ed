"""The manual's examples of the API, run as they are printed against a real server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PRINTED_SITE = "http://127.0.0.1:8000"
BREAK = "--- next example ---"
# A shell example, and what it prints if the manual shows that.
EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)


@pytest.fixture
def manual(pytestconfig):
    return lambda name: (pytestconfig.rootpath / "docs" / name).read_text(encoding="utf-8")


def test_the_shell_examples_print_what_the_manual_shows(empty_site, manual, program, tmp_path):
    for name in ("bash", "curl", "jq"):
        program(name)
    examples = EXAMPLE.findall(manual("development/api.md"))
    script = f"echo '{BREAK}'\n".join(commands for commands, _shown in examples)
    assert set(re.findall(r"https?://[^/\s]+", script)) == {PRINTED_SITE}
    empty_site.serve()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    run = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace(PRINTED_SITE, empty_site.url)],
        env=empty_site.env | {"PATH": path, "no_proxy": "127.0.0.1"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    for (commands, shown), printed in zip(examples, run.stdout.split(f"{BREAK}\n"), strict=True):
        if shown:
            assert printed == shown, commands
    assert sum(bool(shown) for _commands, shown in examples) >= 5


@pytest.mark.slow
def test_the_requests_for_house_rules_and_other_games_succeed(club_api, manual):
    requests = re.findall(
        r"^(POST|PATCH) +(\S+) +(\{.*\})$", manual("development/api.md"), re.MULTILINE
    )
    api, answers = club_api, []
    for method, path, body in requests:
        made = answers[0]["id"] if answers else ""
        answers.append(api(method, path.replace("ID", made), json.loads(body.replace("ID", made))))
    _created, changed, tournament, euchre, mahjong = answers
    assert changed["data"]["sweep"] == 60
    assert tournament["ruleset"] == changed["ruleset"]
    assert (euchre["high_wins"], mahjong["total"]) == (True, 0)
