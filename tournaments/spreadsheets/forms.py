"""Asks for a file or pasted cells, and the answers to a preview."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import OtherGame
from games.other_games.queries import salad_name
from salad_league.clubs.queries import by_name
from salad_league.core.errors import Invalid
from salad_league.core.spreadsheets.delimited import ENCODINGS
from salad_league.core.spreadsheets.opening import read_within_limits
from salad_league.core.spreadsheets.rows import check_size
from tournaments.models import Import
from tournaments.spreadsheets.queries.names import NEW
from tournaments.spreadsheets.queries.previews import Preview
from tournaments.spreadsheets.reading.headings import RESULT_ROLES, ROLES, ROSTER_ROLES

MAX_COLUMNS_OFFERED = 200
MAX_OPTIONS = 8000  # in all the menus of players; past that, a name is typed from a list


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What is it?"),
        choices=Import.Kind.choices,
        initial=Import.Kind.RESULTS,
        widget=forms.RadioSelect,
    )
    game = forms.ChoiceField(label=_("For results: of which game?"), required=False)
    file = forms.FileField(
        label=_("Choose a file"),
        required=False,
        help_text=_("Excel (xlsx), CSV or text, up to 100 MB."),
    )
    text = forms.CharField(
        label=_("Or paste from a spreadsheet"),
        required=False,
        strip=False,  # the first heading may be an empty cell
        help_text=_("Copy the headings too. For more than 10,000 rows, choose a file."),
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "wrap": "off"}),
    )

    def __init__(self, games: Sequence[OtherGame] = (), **options: Any) -> None:
        super().__init__(**options)
        offered = [("", salad_name()), *((game.public_id, game.name) for game in games)]
        cast(forms.ChoiceField, self.fields["game"]).choices = offered
        if not games:
            del self.fields["game"]

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()
        if not self.errors and bool(file) == bool(text):
            raise forms.ValidationError(gettext("Choose a file or paste some cells, but not both."))
        try:
            check_size(file.size if file else 0)
        except Invalid as refusal:
            self.add_error("file", refusal.message)

    def content(self) -> tuple[bytes, str]:
        """Returns the bytes, and the file's name."""
        if file := self.cleaned_data["file"]:
            return read_within_limits(file.read), file.name
        return self.cleaned_data["text"].encode(), ""


class AnswersForm(forms.Form):
    """Builds its fields from whatever the preview asks, or lets one change."""

    use_required_attribute = False

    def __init__(self, job: Import, choices: dict[str, Any], preview: Preview, **options: Any):
        super().__init__(label_suffix="", **options)
        self.about: dict[str, tuple[str, str]] = {}  # each field's choice, and its key in that
        asked = [question for question in preview["questions"] if question["choice"] != "columns"]
        names = len(asked) + len(preview["lookalikes"]) + len(preview["other_names"])
        self.players = by_name(job.club.players.filter(anonymised_at=None))
        self.has_menus = names * len(self.players) <= MAX_OPTIONS
        self.questions = [self._ask("question", question) for question in asked]
        self.lookalikes = [self._ask("alike", question) for question in preview["lookalikes"]]
        roles = RESULT_ROLES if job.kind == Import.Kind.RESULTS else ROSTER_ROLES
        self.columns = [self._column(c, roles) for c in preview["columns"][:MAX_COLUMNS_OFFERED]]
        if job.kind == Import.Kind.RESULTS:
            label = gettext("The sheet is in negative points, so the highest score wins")
            if choices.get("game"):
                label = gettext("Turn the sign of every score")
            field = forms.BooleanField(label=label, initial=choices.get("negative", False))
            self.negative = self._add("negative", ("negative", ""), field)
        self.other_names = [self._ask("name", question) for question in preview["other_names"]]
        if found := preview["encoding"]:
            label = gettext("If the names look garbled, try another encoding")
            offered = {"": gettext("Choose…")} | ENCODINGS
            initial = found if found in ENCODINGS else ""
            menu = forms.ChoiceField(label=label, choices=list(offered.items()), initial=initial)
            self.encoding = self._add("encoding", ("encoding", ""), menu)

    def changes(self) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        for name in self.changed_data:
            (choice, key), value = self.about[name], self.cleaned_data[name]
            if value == "":
                continue
            if key:
                changes.setdefault(choice, {})[key] = value
            else:
                changes[choice] = value.isoformat() if choice == "date" else value
        return changes

    def _column(self, column: dict[str, Any], roles: Sequence[str]) -> forms.BoundField:
        offered = [(role, gettext(ROLES[role])) for role in roles]
        if not column["role"]:
            offered.insert(0, ("", gettext("Choose…")))
        field = forms.ChoiceField(
            label=f"{column['letter']}: {column['heading']}".removesuffix(": "),
            help_text=" · ".join(column["samples"]),
            choices=offered,
            initial=column["role"] if column["role"] in ("", *roles) else "ignore",
        )
        return self._add("column", ("columns", column["key"]), field)

    def _ask(self, group: str, question: dict[str, Any]) -> forms.BoundField:
        options = [(option["value"], option["label"]) for option in question["options"]]
        field: forms.Field
        if question["choice"] == "players":
            field = self._player_field(options, question["answer"])
        elif options:
            field = forms.ChoiceField(choices=options, widget=forms.RadioSelect)
            field.initial = question["answer"]
        else:
            field = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
            field.initial = field.to_python(question["answer"])
        field.label = question["text"]
        if group == "alike":
            field.label = gettext("Who is “%(name)s”?") % {"name": question["name"]}
            field.help_text = " · ".join(label for value, label in options if value != NEW)
        return self._add(group, (question["choice"], question["name"]), field)

    def _player_field(self, likely: list[tuple[str, str]], answer: str) -> forms.Field:
        """Offers the likely players first, and then everyone else."""
        choices: list[Any] = likely if answer else [("", gettext("Choose…")), *likely]
        if self.has_menus:
            named = dict(likely)
            rest = [(p.public_id, str(p)) for p in self.players if p.public_id not in named]
            choices = [*choices, (gettext("Other players"), rest)] if rest else choices
        elif len(choices) == 1:
            attributes = {"list": "players", "placeholder": likely[0][1], "autocomplete": "off"}
            return forms.CharField(max_length=200, widget=forms.TextInput(attributes))
        return forms.ChoiceField(choices=choices, initial=answer)

    def _add(self, group: str, about: tuple[str, str], field: forms.Field) -> forms.BoundField:
        name = f"{group}-{len(self.fields)}"
        field.required = False
        field.template_name = "spreadsheets/_field.html"  # type: ignore[attr-defined]
        self.fields[name], self.about[name] = field, about
        return self[name]
