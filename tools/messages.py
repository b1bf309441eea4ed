"""Keeps the message catalogues in step with the source. See docs/development/languages.md.

Run as `python -m tools.messages extract|compile|check`. Reading the source needs GNU gettext.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("salad_league", "games", "tournaments")
CATALOGUES = sorted(ROOT.glob("salad_league/locale/*/LC_MESSAGES/django.po"))
KEYWORDS = (
    *("gettext_noop", "gettext_lazy", "ngettext_lazy:1,2"),
    *("pgettext:1c,2", "pgettext_lazy:1c,2", "npgettext:1c,2,3", "npgettext_lazy:1c,2,3"),
)


def in_source() -> list[polib.POEntry]:
    """Every marked message, with the files that hold it."""
    code = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    templates = [path for kind in ("html", "txt") for path in ROOT.glob(f"templates/**/*.{kind}")]
    with tempfile.TemporaryDirectory() as folder:
        names = [path.relative_to(ROOT) for path in sorted(code + templates)]
        for name in names:
            text = (ROOT / name).read_text("utf-8")
            copy = Path(folder, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text if name.suffix == ".py" else templatize(text), "utf-8")
        command = ["xgettext", "--language=Python", "--from-code=UTF-8", "--output=-"]
        command += ["--add-comments=Translators", *(f"--keyword={word}" for word in KEYWORDS)]
        found = subprocess.run([*command, *names], cwd=folder, capture_output=True, check=True)  # noqa: S603
    return list(polib.pofile(found.stdout.decode()))


def key_of(entry: polib.POEntry) -> tuple[str, str, str]:
    return entry.msgid, entry.msgctxt or "", entry.msgid_plural


def extract(path: Path, messages: list[polib.POEntry]) -> None:
    """Sorted, unwrapped and with no line numbers, so that a diff shows only changed words."""
    catalogue = polib.pofile(path, wrapwidth=0)
    known = {key_of(entry): entry for entry in catalogue}
    catalogue[:] = [
        known.get(key_of(message))
        or polib.POEntry(
            msgid=message.msgid,
            msgctxt=message.msgctxt,
            msgid_plural=message.msgid_plural,
            msgstr_plural=message.msgstr_plural,
            comment=message.comment,
        )
        for message in sorted(messages, key=key_of)
    ]
    catalogue.save(newline="\n")
    print(f"{path.relative_to(ROOT)}: {len(catalogue.untranslated_entries())} to translate")  # noqa: T201


def gaps(path: Path, messages: list[polib.POEntry]) -> list[str]:
    wanted = {key_of(entry) for entry in messages}
    held = {key_of(entry) for entry in polib.pofile(path).translated_entries()}
    missing = [f"Not translated: {key[0]}" for key in sorted(wanted - held)]
    return missing + [f"No longer used: {key[0]}" for key in sorted(held - wanted)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["extract", "compile", "check"])
    job = parser.parse_args().job
    settings.configure()
    try:
        messages = [] if job == "compile" else in_source()
    except FileNotFoundError as missing:
        sys.exit(f"{missing.filename} was not found. Reading the source needs GNU gettext.")
    for path in CATALOGUES:
        if job == "compile":
            polib.pofile(path).save_as_mofile(path.with_suffix(".mo"))
        elif job == "extract":
            extract(path, messages)
        elif faults := gaps(path, messages):
            sys.exit(
                "\n".join([*faults, f"Run `make messages` and edit {path.relative_to(ROOT)}."])
            )


if __name__ == "__main__":
    main()
