"""Runs the scorch under test, apart from the user's own caches and settings."""

import os
import re
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Callable, Mapping

from .environment import TO_RUN, allowed

ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "examples" / "demo" / "perf.data"
PROGRAM = Path(os.environ.get("SCORCH", ROOT / "build" / "scorch")).resolve()
HANG_SECONDS = 120
# Sanitizers exit with 1 by default, which a test would take for an orderly refusal.
SANITIZERS = {f"{name}_OPTIONS": "exitcode=99" for name in ("ASAN", "UBSAN", "LSAN", "TSAN")}


@dataclass
class Result:
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def out(self) -> str:
        return self.stdout.decode(errors="surrogateescape")

    @property
    def err(self) -> str:
        return self.stderr.decode(errors="surrogateescape")

    @property
    def lines(self) -> list[str]:
        return self.out.splitlines()

    @property
    def rows(self) -> list[list[str]]:
        """The cells of a text report's first table, without its titles and graphs."""
        table = self.out.split("\n\n")[1].splitlines()[1:]
        return [re.split("  +", line) for line in table if not line.startswith(" ")]


class Scorch:
    """`path` and `env` are for the tests that start it themselves."""

    def __init__(self, home: Path) -> None:
        self.path = PROGRAM
        self.env = SANITIZERS | allowed(TO_RUN) | {"HOME": str(home), "DEBUGINFOD_URLS": ""}

    def __call__(
        self,
        *arguments: object,
        status: int | None = 0,
        stdin: bytes = b"",
        cwd: str | Path | None = None,
        env: Mapping[str, str] | None = None,
    ) -> Result:
        """Fails the test unless scorch exits with `status`; None accepts any orderly exit."""
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=cwd,
            env=self.env | dict(env or {}),
            timeout=HANG_SECONDS,
        )
        result = Result(done.returncode, done.stdout, done.stderr)
        accepted = range(4) if status is None else [status]
        assert result.status in accepted, f"exit {result.status} from {arguments}:\n{result.err}"
        return result

    @cached_property
    def is_sanitized(self) -> bool:
        """Sanitizers bring their own allocator, and reserve terabytes of address space."""
        return bool(re.search(rb"__[at]san_init", self.path.read_bytes()))

    def helper(self, name: str) -> Path:
        """A file built from tests/helpers."""
        return self.path.parent / "tests" / "helpers" / name

    def refuses(self, *arguments: object, status: int = 1, stdin: bytes = b"") -> str:
        """Checks for a failure with no output, and returns its message."""
        result = self(*arguments, status=status, stdin=stdin)
        assert result.out == "" and result.err != ""
        return result.err

    def folded(self, *arguments: object, stdin: bytes = b"") -> dict[str, int]:
        return parse_folded(self("stackcollapse", *arguments, stdin=stdin).out)


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + HANG_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def parse_folded(text: str) -> dict[str, int]:
    weights: Counter[str] = Counter()
    for line in text.split("\n")[:-1]:
        stack, weight = line.rsplit(" ", 1)
        weights[stack] += int(weight)
    return dict(weights)
