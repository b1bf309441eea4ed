"""The two ways in which an organiser brings a file in."""

from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from tests.support.spreadsheets import worked


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def command(club, tmp_path):
    """Runs a command on this content, and gives all that it printed."""

    def run(content, *options, name="import_results"):
        (path := tmp_path / "file").write_bytes(as_bytes(content))
        arguments, output = ([path] if name == "rate" else [club.slug, path]), StringIO()
        call_command(name, *arguments, *options, stdout=output, stderr=output, verbosity=0)
        return output.getvalue()

    return run


class PreviewPage:
    def __init__(self, desk, job):
        self.desk, self.job = desk, job

    def look(self):
        return self.desk.get(worked(self.job).get_absolute_url())

    @property
    def text(self):
        return self.look().text

    def answer(self, answers, **buttons):
        """Sends the form as a browser would. `answers` go by a part of each field's label."""
        form = self.look().context["form"]
        sent = {field.name: field.value() for field in form if field.value()}
        for label, value in answers.items():
            [field] = [field for field in form if label in field.label]
            sent[field.name] = value
        self.desk.post(self.job.get_absolute_url(), {**sent, "seen": self.job.version, **buttons})
        return self

    def confirm(self):
        assert 'name="confirm"' in self.text
        assert worked(self.answer({}, confirm="yes").job).status == "done"


@pytest.fixture
def upload(club, desk):
    def send(content, kind="results"):
        file = SimpleUploadedFile("file", as_bytes(content))
        desk.post(reverse("spreadsheets", args=[club.slug]), {"kind": kind, "file": file})
        return PreviewPage(desk, club.imports.latest("pk"))

    return send
