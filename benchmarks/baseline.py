"""Runs a benchmark in another checkout first, so that both figures come from one run."""

import subprocess
import sys
from pathlib import Path


def run_baseline(checkout: Path | None, module: str, *arguments: object) -> None:
    """Runs that checkout's own copy, since it knows where the services were then."""
    if checkout:
        sys.stdout.write(f"Baseline, in {checkout}\n")
        sys.stdout.flush()
        command = [sys.executable, "-m", module, *map(str, arguments)]
        subprocess.run(command, cwd=checkout, check=True)  # noqa: S603
        sys.stdout.write("This checkout\n")
