"""A file or pasted cells, and the answers to a preview."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.core.errors import Invalid
from salad_league.core.tables.rows import check_size
from tournaments.exchange.import_previews import Preview
from tournaments.exchange.reading.headings import RESULT_ROLES, ROLES, ROSTER_ROLES
from tournaments.models import Import

MOST_COLUMNS_OFFERED = 200


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What is it?"),
        choices=Import.Kind.choices,
        initial=Import.Kind.RESULTS,
        widget=forms.RadioSelect,
    )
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

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()
        if not self.errors and bool(file) == bool(text):
            raise forms.ValidationError(gettext("Choose a file or paste some cells, but not both."))
        try:
            check_size(file.size if file else 0)
        except Invalid as refusal:
            self.add_error("file", refusal.message)

    def content(self) -> tuple[bytes, str]:
        """The bytes, and the file's name."""
        if file := self.cleaned_data["file"]:
            return file.read(), file.name
        return self.cleaned_data["text"].encode(), ""


class AnswersForm(forms.Form):
    """Its fields are whatever the preview asks, or lets one change."""

    use_required_attribute = False

    def __init__(self, job: Import, choices: dict[str, Any], preview: Preview, **options: Any):
        super().__init__(label_suffix="", **options)
        self.about: dict[str, tuple[str, str]] = {}  # each field's choice, and its key in that
        self.questions = [self._ask("question", question) for question in preview["questions"]]
        self.lookalikes = [self._ask("alike", question) for question in preview["lookalikes"]]
        roles = RESULT_ROLES if job.kind == Import.Kind.RESULTS else ROSTER_ROLES
        offered = [(role, gettext(ROLES[role])) for role in ("ignore", *roles)]
        self.columns = [
            self._add(
                "column",
                ("columns", column["heading"]),
                forms.ChoiceField(
                    label=f"{column['letter']}: {column['heading']}",
                    choices=offered,
                    initial=column["role"] if column["role"] in roles else "ignore",
                ),
            )
            for column in preview["columns"][:MOST_COLUMNS_OFFERED]
        ]
        if job.kind == Import.Kind.RESULTS:
            label = gettext("The sheet is in negative points, so the highest score wins")
            field = forms.BooleanField(label=label, initial=choices.get("negative", False))
            self.negative = self._add("negative", ("negative", ""), field)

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

    def _ask(self, group: str, question: dict[str, Any]) -> forms.BoundField:
        label = question["text"]
        if group == "alike":
            label = gettext("Who is “%(name)s”?") % {"name": question["name"]}
        field: forms.Field = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
        if options := [(option["value"], option["label"]) for option in question["options"]]:
            field = forms.ChoiceField(choices=options, widget=forms.RadioSelect)
        field.label, field.initial = label, question["answer"]
        if not options:
            field.initial = field.to_python(question["answer"])
        return self._add(group, (question["choice"], question["name"]), field)

    def _add(self, group: str, about: tuple[str, str], field: forms.Field) -> forms.BoundField:
        name = f"{group}-{len(self.fields)}"
        field.required = False
        field.template_name = "imports/_field.html"  # type: ignore[attr-defined]
        self.fields[name], self.about[name] = field, about
        return self[name]
