"""Builds the zip for Windows, on any system: conda-forge's Python, and the pinned wheels.

python -m tools.bundle        needs micromamba, and writes dist/salad-league-VERSION-windows.zip
"""

import json
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.11"  # the version that the tests run on
WINDOWS = {
    "implementation_name": "cpython",
    "os_name": "nt",
    "platform_machine": "AMD64",
    "platform_python_implementation": "CPython",
    "platform_system": "Windows",
    "python_version": PYTHON,
    "sys_platform": "win32",
}
# Windows unzips slowly, file by file, so what the site never opens is left out.
UNUSED = """conda-meta etc include libs Scripts share Tools Library/include Library/lib
Library/share Lib/ensurepip Lib/idlelib Lib/lib2to3 Lib/test Lib/tkinter Lib/turtledemo
Lib/site-packages/bin Lib/site-packages/numpy/**/tests Library/bin/t[ck]*.dll DLLs/_tkinter.pyd
Library/bin/*.exe Library/bin/*.pl **/__pycache__ **/*.pdb **/*.pyi **/*.po **/direct_url.json"""
LANGUAGES = ("en", "fr")


def main() -> None:
    if not shutil.which("micromamba"):
        sys.exit("The bundle needs micromamba, which fetches Python for Windows.")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    name = ROOT / "dist" / f"salad-league-{project['version']}-windows"
    with TemporaryDirectory() as scratch:
        bundle = Path(scratch, "bundle")
        bundle.mkdir()
        version = add_python(bundle / "python")
        add_packages(bundle / "python/Lib/site-packages", version, Path(scratch))
        for path in list(unused(bundle / "python")):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        for file in (ROOT / "tools" / "windows").iterdir():
            text = file.read_text(encoding="utf-8")
            (bundle / file.name).write_text(text, encoding="utf-8", newline="\r\n")
        sys.stdout.write(shutil.make_archive(str(name), "zip", bundle) + "\n")


def add_python(folder: Path) -> str:
    """Adds Python with its libraries' licences, and returns its full version."""
    source = ("--override-channels", "--channel", "conda-forge", "--platform", "win-64")
    quietly = ("--yes", "--quiet", "--always-copy", "--no-pyc")
    run("micromamba", "create", *source, *quietly, "--prefix", folder, f"python={PYTHON}")
    records = [json.loads(each.read_bytes()) for each in folder.glob("conda-meta/*.json")]
    for record in records:
        if (licences := Path(record["extracted_package_dir"], "info", "licenses")).exists():
            shutil.copytree(licences, folder / "licences" / record["name"])
    for pip_was_here in ("Lib/site-packages", f"lib/python{PYTHON}", "bin"):
        shutil.rmtree(folder / pip_was_here, ignore_errors=True)
    with suppress(OSError):  # where case does not count, this is `Lib` and not empty
        (folder / "lib").rmdir()
    return next(record["version"] for record in records if record["name"] == "python")


def add_packages(folder: Path, python_version: str, scratch: Path) -> None:
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
    target = ("--platform", "win_amd64", "--python-version", python_version, "--target", folder)
    only_these = ("--only-binary", ":all:", "--no-deps", "--no-compile")
    run(*pip, "install", *target, *only_these, *pins(python_version), *scratch.glob("*.whl"))


def pins(python_version: str) -> list[str]:
    """Lists the pins that apply on Windows. pip would judge their markers by this machine."""
    lines = (ROOT / "requirements" / "run.txt").read_text(encoding="utf-8").splitlines()
    there = WINDOWS | {"python_full_version": python_version}
    return [
        f"{pin.name}{pin.specifier}"
        for pin in (Requirement(line) for line in lines if not line.startswith("#"))
        if not pin.marker or pin.marker.evaluate(there)
    ]


def unused(python: Path) -> Iterator[Path]:
    for pattern in UNUSED.split():
        yield from python.glob(pattern)
    for catalogue in python.glob("Lib/site-packages/**/locale/*/LC_MESSAGES"):
        if catalogue.parent.name.partition("_")[0] not in LANGUAGES:
            yield catalogue


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)  # noqa: S603 (our own arguments)


if __name__ == "__main__":
    main()
