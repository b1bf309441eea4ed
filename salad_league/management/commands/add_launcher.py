import os
import re
import shlex
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from platformdirs import user_data_path

DESKTOP_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Salad League
Exec={command}
Icon={icon}
Terminal=true
Categories=Game;CardGame;
"""


class Command(BaseCommand):
    help = "Add Salad League to this computer's applications, on macOS or Linux."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if os.name == "nt":
            raise CommandError("On Windows, the zip holds the file to double-click.")
        # A launcher reads no shell's profile, so it is told which folders this command used.
        folders = {"SALAD_DATA_DIR": settings.DATA_DIR, "SALAD_BACKUP_DIR": settings.BACKUP_DIR}
        variables = [f"{name}={folder}" for name, folder in folders.items() if folder]
        command = ["env", *variables, sys.executable, "-P", "-m", "salad_league", "start"]
        path, text = (_for_macos if sys.platform == "darwin" else _for_linux)(command)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
            path.chmod(0o755)
        except OSError as failure:
            raise CommandError(f"Cannot write {path}: {failure.strerror}.") from None
        self.stdout.write(f"Salad League is now among your applications, as {path}")


def _for_macos(command: list[str]) -> tuple[Path, str]:
    path = Path.home() / "Applications" / "Salad League.command"
    return path, f"#!/bin/sh\nexec {shlex.join(command)}\n"


def _for_linux(command: list[str]) -> tuple[Path, str]:
    """Quotes as the Desktop Entry Specification asks: each word, and then the whole value."""
    words = " ".join('"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", word)) for word in command)
    line = words.replace("\\", "\\\\").replace("%", "%%")
    text = DESKTOP_ENTRY.format(command=line, icon=files("salad_league") / "static" / "mark.svg")
    return user_data_path("applications") / "salad-league.desktop", text
