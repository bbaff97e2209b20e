"""Runs fuzz targets on their seeds, on the inputs that once broke them, and on mutations."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from .seeds import SEEDS

FOUND = Path(__file__).resolve().parent / "found"
# What docs/limits.md promises of any input.
LIMITS = ["-timeout=10", "-rss_limit_mb=2048"]
DROP_OUTPUT = "-close_fd_mask=3"


def fuzz(name: str, build: Path, seconds: int | None, runs: int) -> bool:
    """A timed run keeps what it learns in the build folder. A counted one is repeatable."""
    results = build / "fuzz" / name
    results.mkdir(parents=True, exist_ok=True)
    log = results / "log"
    with TemporaryDirectory() as seeds, log.open("wb") as output:
        for number, seed in enumerate(SEEDS[name]()):
            Path(seeds, str(number)).write_bytes(seed)
        folders = [seeds] + [str(folder) for folder in FOUND.glob(name)]
        if seconds:
            (results / "corpus").mkdir(exist_ok=True)
            folders.insert(0, str(results / "corpus"))
        extent = [f"-max_total_time={seconds}"] if seconds else [f"-runs={runs}", "-seed=1"]
        program = str(build / "tests" / "fuzz" / f"fuzz_{name}")
        command = [program, *LIMITS, DROP_OUTPUT, *extent, f"-artifact_prefix={results}/", *folders]
        passed = subprocess.run(command, stdout=output, stderr=output).returncode == 0

    text = log.read_text(errors="replace")
    totals = re.findall(r"^Done (\d+ runs in \d+) second", text, re.MULTILINE)
    print(f"{name}: {totals[-1]} s" if passed else f"{name}: failed\n{text[-8000:]}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(prog="fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help="by default all: " + " ".join(SEEDS))
    parser.add_argument("--build", type=Path, required=True, help="made with -DSCORCH_FUZZ=ON")
    parser.add_argument("--seconds", type=int, help="for each target, with a random seed")
    parser.add_argument("--runs", type=int, default=2000, help="otherwise, with a fixed seed")
    parser.add_argument("--jobs", type=int, default=1, help="targets to run at a time")
    chosen = parser.parse_args()
    if unknown := set(chosen.targets) - set(SEEDS):
        parser.error(f"no target is called {min(unknown)}")

    run = partial(fuzz, build=chosen.build.resolve(), seconds=chosen.seconds, runs=chosen.runs)
    # The seeds leave their binaries in this folder, and no cache of the user is read.
    with TemporaryDirectory() as home, ThreadPoolExecutor(chosen.jobs) as pool:
        os.chdir(home)
        os.environ["HOME"] = home
        return 0 if all(list(pool.map(run, chosen.targets or SEEDS))) else 1


sys.exit(main())
