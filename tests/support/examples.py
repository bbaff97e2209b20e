"""Runs the `sh` blocks of a page of the docs."""

import re
import subprocess
from pathlib import Path
from typing import Iterator, Mapping

from .running import Scorch

# An example, and the output that is shown directly after it.
EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\s*^```text\n(.*?)^```\n)?", re.M | re.S)


def run_examples(
    scorch: Scorch, page: Path, env: Mapping[str, str] | None = None
) -> Iterator[tuple[list[str], str]]:
    """For each block in turn: the lines that the page shows, and what was printed."""
    settings = scorch.env | dict(env or {})
    settings["PATH"] = f"{scorch.path.parent}:{settings['PATH']}"
    for script, shown in EXAMPLE.findall(page.read_text()):
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            env=settings,
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == 0, script + done.stdout
        yield shown.splitlines(), done.stdout
