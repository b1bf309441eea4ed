"""Writes a plan as plain JSON, which the page, the API and the commands all show."""

import re
from collections import Counter
from dataclasses import asdict
from typing import Any

from tournaments.spreadsheets.queries.plans import Plan
from tournaments.spreadsheets.reading.games import in_order_played

LISTED = 200  # of each kind of name, and of questions
FIRST_SHOWN = 5  # games, or a roster's players
# In any language, a message's advice for the command line is in brackets at its end.
_FOR_COMMANDS = re.compile(r" \([^():]*: (?:--[a-z]|import-players).*\)(?=\.$)")

Preview = dict[str, Any]


def preview_of(plan: Plan) -> Preview:
    findings, names = plan.findings, plan.names
    days = [game.played_on for game in plan.in_file if game.played_on.year > 1]
    sizes = Counter(len(game.scores) for game in plan.in_file)
    questions = sorted(findings.questions, key=lambda question: bool(question.answer))
    matched = sorted(names.matched.items(), key=lambda pair: pair[0] == str(pair[1]))
    return {
        "can_import": findings.is_clear and plan.adds_anything,
        "form": findings.form,
        "encoding": findings.encoding,
        "layout": findings.layout,
        "doubts": findings.doubts[:LISTED],
        "columns": [asdict(column) for column in findings.columns],
        "notes": [_FOR_COMMANDS.sub("", note) for note in findings.notes],
        "questions": [asdict(question) for question in questions[:LISTED]],
        "unanswered": len(findings.unanswered),
        "problems": [
            {"line": problem.line, "message": _FOR_COMMANDS.sub("", problem.message)}
            for problem in sorted(findings.problems)
        ],
        "is_roster": findings.is_roster,
        "problem_count": findings.problem_count,
        "games": len(plan.games),
        "known": plan.known,
        "contacts": len(plan.contacts),
        "first_day": min(days).isoformat() if days else None,
        "last_day": max(days).isoformat() if days else None,
        "sizes": [{"players": size, "games": count} for size, count in sorted(sizes.items())],
        "first_games": first_games(plan),
        "first_players": [
            {"name": str(names.meant(str(m)) or m), "email": m.email, "phone": m.phone}
            for m in plan.members[:FIRST_SHOWN]
        ],
        "new_count": len(names.new),
        "new": [str(player) for player in names.new[:LISTED]],
        "matched_count": len(names.matched),
        "matched": [
            {"name": name, "player": player.public_id, "player_name": str(player)}
            for name, player in matched[:LISTED]
        ],
        "lookalikes": [asdict(question) for question in names.lookalikes[:LISTED]],
        "other_names": [asdict(question) for question in names.others[:LISTED]],
    }


def first_games(plan: Plan) -> list[dict[str, Any]]:
    """Lists the first games played that would be added, with the players that the names mean."""
    if not plan.findings.is_clear:
        return []
    return [
        {
            "label": game.label,
            "played_on": game.played_on.isoformat(),
            "time": "" if game.start_time is None else game.start_time.isoformat("minutes"),
            "scores": [
                {"name": str(plan.names.meant(row.name)), "score": row.score} for row in game.scores
            ],
        }
        for game in in_order_played(plan.added)[:FIRST_SHOWN]
    ]


def same_outcome(one: Preview, other: Preview) -> bool:
    return all(one[key] == other[key] for key in ("games", "contacts", "new_count", "new"))
