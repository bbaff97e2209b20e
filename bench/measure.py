"""Runs commands and remembers what they cost, so that rows can share a measurement."""

import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple

from .workloads import Unavailable, Workloads

RUNS = 5
QUICK_SECONDS, QUICK_RUNS = 0.02, 50  # Start-up is noisy, and cheap to repeat.
SLOW_PEER_SECONDS = 3
FROM_CONDA = Path(__file__).parent.parent / "packages" / "from-conda"
SYMBOL_SERVER_VARIABLES = {"SAMPLY_USE_DEBUGINFOD", "_NT_SYMBOL_PATH"}


class Command(NamedTuple):
    line: str  # The program's name and its arguments, without the input.
    workload: str


class Failed(Exception):
    """A command did not exit with 0."""


@cache
def samply() -> str:
    found = subprocess.run([FROM_CONDA, "samply", "samply"], stdout=subprocess.PIPE, text=True)
    if found.returncode:
        raise Unavailable("samply is not installed")
    return found.stdout.strip()


class Bench:
    def __init__(self, build: Path, workloads: Workloads, scratch: Path) -> None:
        self.workloads = workloads
        self.scratch = scratch  # The working folder of every command.
        self.environment = {
            name: value for name, value in os.environ.items() if name not in SYMBOL_SERVER_VARIABLES
        } | {"DEBUGINFOD_URLS": ""}
        self.programs = {
            "scorch": str(build.resolve() / "scorch"),
            "floor": str(build.resolve() / "floor"),
            "perf": "perf",
            "llvm-symbolizer": "llvm-symbolizer",
        }
        if simpleperf := os.environ.get("SIMPLEPERF"):
            self.programs["simpleperf"] = os.path.abspath(simpleperf)

    def arguments(self, command: Command) -> list[str]:
        """The input goes wherever the line has `{}`, or else after `-i`.

        `{stem}` is its path without the suffix, for the files that lie beside it.
        """
        program, *words = command.line.split()
        if program == "samply":
            self.programs[program] = samply()
        if program not in self.programs:
            raise Unavailable(f"{program.upper()} is not set")
        path = self.workloads.path(command.workload)
        if "{}" not in words and program != "llvm-symbolizer":
            words += ["-i", "{}"]
        stem = path.with_suffix("")
        return [self.programs[program], *(word.format(path, stem=stem) for word in words)]

    def run(self, arguments: list[str], output: IO[bytes] | int = subprocess.DEVNULL) -> float:
        with tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            status = subprocess.call(
                arguments, stdout=output, stderr=errors, cwd=self.scratch, env=self.environment
            )
            elapsed = time.perf_counter() - start
            if status:
                errors.seek(0)
                message = errors.read(300).decode(errors="replace")
                raise Failed(f"{' '.join(arguments)}: exit {status}: {' '.join(message.split())}")
        return elapsed

    @cache
    def seconds(self, command: Command) -> float:
        """The best wall time, with the input in the page cache."""
        arguments = self.arguments(command)
        self.warm(command.workload)
        print(f"timing {command.line} on {command.workload}", file=sys.stderr)
        first = self.run(arguments)
        if first > SLOW_PEER_SECONDS and not command.line.startswith("scorch"):
            return first
        runs = QUICK_RUNS if first < QUICK_SECONDS else RUNS
        return min(first, *(self.run(arguments) for _ in range(runs - 1)))

    @cache
    def megabytes(self, command: Command) -> float:
        """Peak resident size. A child of this process would count Python's own; time's does not."""
        report = self.scratch / "peak"
        self.run(["/usr/bin/time", "--format=%M", f"--output={report}", *self.arguments(command)])
        return int(report.read_text()) * 1024 / 1e6

    def output(self, command: Command) -> IO[bytes]:
        file = tempfile.TemporaryFile(dir=self.scratch)
        self.run(self.arguments(command), file)
        file.seek(0)
        return file

    def warm(self, workload: str) -> None:
        path = self.workloads.path(workload)
        files = [*(path.iterdir() if path.is_dir() else [path])]
        self.run(["cat", *map(str, files + list(path.with_suffix(".symbols").glob("*")))])
