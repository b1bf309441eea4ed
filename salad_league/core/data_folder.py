"""Keeps facts about this machine in small files of the data folder, where no backup takes them."""

from pathlib import Path

from django.conf import settings


def recall(name: str) -> str:
    try:
        return Path(settings.DATA_DIR, name).read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        return ""


def remember(name: str, value: str) -> None:
    if recall(name) != value:
        Path(settings.DATA_DIR, name).write_text(value, encoding="utf-8")
