from pathlib import Path
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from salad_league.core.validation import printable


class FolderField(forms.CharField):
    """Takes a path as people paste it. Windows's "Copy as path" puts it in quotes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=500, validators=[printable], **options)

    def clean(self, value: Any) -> Path | None:
        if not (text := super().clean(value).strip("\"'")):
            return None
        if text.endswith(":"):  # "E:" alone would mean that drive's current folder
            text += "/"
        return Path.home() / text[2:] if text.startswith("~/") else Path(text)


class SecondFolderForm(forms.Form):
    folder = FolderField(
        label=_("Second folder"),
        help_text=_(
            "A USB stick or a synced folder, such as E:\\ on Windows or /Volumes/STICK on a Mac."
        ),
    )


class UploadForm(forms.Form):
    file = forms.FileField(label=_("A backup's file"))


class ComeBackForm(forms.Form):
    folder = FolderField(
        label=_("The folder that holds the backups"),
        help_text=_("Such as E:\\ on Windows or /Volumes/STICK on a Mac. Its latest is used."),
    )
    file = forms.FileField(label=_("Or one backup's file"), required=False)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["folder"]) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError(_("Give either a folder or a file."))


class WayInForm(forms.Form):
    email = forms.EmailField(
        label=_("Your email address"),
        required=False,
        max_length=254,
        help_text=_("Leave it empty if it was you who set up this site."),
    )
