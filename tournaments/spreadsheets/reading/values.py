"""Reads dates and scores over the whole file, since one cell can show how all are written."""

from collections.abc import Collection, Mapping
from datetime import date, datetime, time, tzinfo

from salad_league.core.i18n import gettext as _
from salad_league.core.spreadsheets import dates, numbers
from tournaments.spreadsheets.reading.findings import Choices, Findings, Question, excerpt

MAX_SCORE = 999_999
_DASHES = {"-", "--", "–", "—", "−"}
_ABSENT = {"", "x", "na", "n/a", "abs", "absent", "away", "dnp"}


def read_dates(lines: Mapping[str, int], choices: Choices, findings: Findings) -> dict[str, date]:
    """Reads the dates that it can. `lines` has each text with the first line that it is on."""
    found = {text: dates.readings(text) for text in lines if text}
    orders = dates.likely_orders(found.values())
    order = choices.dates or orders[0]
    names = {
        "dmy": _("day, month, year"),
        "mdy": _("month, day, year"),
        "ymd": _("year, month, day"),
    }
    open_to_order = [text for text, each in found.items() if each and not _is_plain(each)]
    if len(orders) > 1:
        text = max(open_to_order, key=lambda t: len({found[t].get(o) for o in orders} - {None}))
        options = {
            o: f"{names[o]} ({_spelt_out(found[text][o])})" if o in found[text] else names[o]
            for o in dict.fromkeys([*orders, order])
        }
        asked = _("Line %(line)d has the date “%(text)s”. In which order are the dates written?")
        findings.ask("dates", asked % {"line": lines[text], "text": text}, options, choices.dates)
        if not choices.dates:  # until then, a date that some order can read is no bad row
            return {t: each.get(order) or min(each.values()) for t, each in found.items() if each}
    elif open_to_order:
        findings.notes.append(_("Dates are read as %(order)s.") % {"order": names[order]})
    if counted := next(filter(dates.is_day_count, found), None):
        note = _("A date such as %(text)s is a spreadsheet's count of days, and means %(date)s.")
        findings.notes.append(note % {"text": counted, "date": found[counted].get(order)})
    return {text: each[order] for text, each in found.items() if order in each}


def read_starts(
    written: Collection[tuple[str, str]],
    days: Mapping[str, date],
    named_zone: tzinfo | None,
    zone: tzinfo | None,
    choices: Choices,
    findings: Findings,
) -> dict[tuple[str, str], tuple[date, time | None]]:
    """Gives the day and time, in `zone`, for each pair of a date's and a time's text.

    `named_zone` is the zone that the headings name. With no `zone`, the file's first one serves.
    """
    starts, moments = {}, {}
    for day, hour in (pair for pair in written if pair[0] in days):
        clock = dates.time_of_day(hour) or dates.time_of_day(day)
        starts[day, hour] = days[day], clock and clock.replace(tzinfo=None)
        if clock and (own := clock.tzinfo or named_zone) and date.min < days[day] < date.max:
            zone = zone or own
            moments[day, hour] = datetime.combine(days[day], clock, own).astimezone(zone)
    moved = [pair for pair, moment in moments.items() if moment.date() != starts[pair][0]]
    if moved and all(starts[pair][1] == time.min for pair in moments):
        # Programs write a bare date in this way too.
        asked = _("Every time is midnight in another time zone, as in “%(text)s”. What is meant?")
        options = {
            "date": _("Just the date: %(day)s") % {"day": starts[moved[0]][0]},
            "time": _("That moment, which here is on %(day)s") % {"day": moments[moved[0]].date()},
        }
        asked %= {"text": excerpt(" ".join(moved[0]).strip())}
        if findings.ask("midnight", asked, options, choices.midnight) == "date":
            return {pair: (day, None) for pair, (day, _time) in starts.items()}
    if any(moment.time() != starts[pair][1] for pair, moment in moments.items()):
        findings.notes.append(_("Times are converted to %(zone)s.") % {"zone": zone})
    return starts | {pair: (moment.date(), moment.time()) for pair, moment in moments.items()}


def ask_for_date(choices: Choices, findings: Findings) -> date:
    """Asks for the date of a file that has no column of dates."""
    found = dates.readings(choices.date)
    day = found["ymd"] if _is_plain(found) else None
    text = _("No column holds dates. On which day were these games played?")
    findings.questions.append(Question("date", text, [], answer=day.isoformat() if day else ""))
    return day or date.min


def read_scores(
    lines: Mapping[str, int], choices: Choices, findings: Findings
) -> dict[str, int | None]:
    """Reads the scores that it can. None means that the player was absent."""
    mark, sign = _decimal_mark(lines, choices, findings), -1 if choices.negative else 1
    found: dict[str, int | None] = {text: None for text in lines if text.lower() in _ABSENT}
    if dashes := [text for text in lines if text in _DASHES]:
        # Some number formats show 0 as a dash.
        asked = _("Line %(line)d has a dash for a score. What does a dash mean?")
        options = {"absent": _("They did not play"), "zero": _("They scored 0")}
        meant = findings.ask("dashes", asked % {"line": lines[dashes[0]]}, options, choices.dashes)
        found |= dict.fromkeys(dashes, 0 if meant == "zero" else None)
    for text in lines:
        if (score := numbers.whole_number(text, mark)) is not None and abs(score) <= MAX_SCORE:
            found[text] = sign * score
    is_salad = not (choices.game or choices.high_wins)
    if is_salad and (scores := [score for score in found.values() if score]) and max(scores) < 0:
        findings.notes.append(
            _("With the signs turned, no score is above 0. Is the sheet really in negative points?")
            if choices.negative
            else _(
                "No score is above 0, and the lowest is taken to win. If the sheet counts points "
                "as minus, choose “negative points” (on the command line: --negative)."
            )
        )
    return found


def is_absence(text: str) -> bool:
    return text.lower() in _ABSENT or text in _DASHES


def bad_date(text: str) -> str:
    if not text:
        return _("the date is missing.")
    return _("“%(text)s” is not a date, such as 2024-03-31.") % {"text": excerpt(text)}


def bad_score(text: str) -> str:
    problem = _("the score “%(text)s” is not a whole number of up to six digits, such as 1120.")
    return problem % {"text": excerpt(text)}


def _is_plain(found: dict[str, date]) -> bool:
    return len(found) == len(dates.ORDERS) and len(set(found.values())) == 1


def _decimal_mark(lines: Mapping[str, int], choices: Choices, findings: Findings) -> str:
    """Finds the decimal mark. 1,120 is thousands, unless all end in ,000. 1.120 is asked about."""
    doubtful = [text for text in lines if numbers.doubtful_mark(text) == "."]
    if all(text.endswith(",000") for text in lines if text):
        doubtful = [text for text in lines if numbers.doubtful_mark(text)]
    if not doubtful:
        return numbers.MARKS.get(choices.decimal, ".")
    text = doubtful[0]
    thousands, decimals = _("It parts thousands"), _("It comes before decimals")
    options = (
        {"comma": thousands, "point": decimals}
        if numbers.doubtful_mark(text) == "."
        else {"point": thousands, "comma": decimals}
    )
    asked = _("Line %(line)d has the score “%(text)s”. What does the mark in it do?")
    asked %= {"line": lines[text], "text": excerpt(text)}
    return numbers.MARKS[findings.ask("decimal", asked, options, choices.decimal)]


def _spelt_out(day: date) -> str:
    month = day.strftime("%B")  # Django's own catalogue holds the months
    return f"{day:%d} {_(month)} {day:%Y}"
