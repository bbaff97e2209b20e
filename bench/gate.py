"""Recordings to try `diff --fail-above` on: a build, its rebuild, and a slower build."""

import os
import shutil
import subprocess
from functools import partial
from pathlib import Path
from typing import Callable

PROGRAMS = Path(__file__).with_name("gate_programs")
TRIALS, RUNS = 40, 5
LIMIT_PERCENT, REGRESSION = 1, 3
PRICES = {"old": 100, "rebuilt": 100, "slower": 110}
RECORD = "perf record -q -N -B --no-bpf-event -e cpu-clock:u -F 15000 -g --user-callchains"
JVM = "-XX:+PreserveFramePointer -XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit"
# Inlined into the loop around it, the function would have no share of its own.
KEEP_APART = "-XX:CompileCommand=quiet -XX:CompileCommand=dontinline,Orders::price"


def build_c(folder: Path, prices: int) -> list[str]:
    flags = ["-O2", "-g", "-fno-omit-frame-pointer", f"-DPRICES={prices}"]
    subprocess.run(["gcc", *flags, PROGRAMS / "orders.c", "-o", "orders"], cwd=folder, check=True)
    return [str(folder / "orders")]


def build_rust(folder: Path, prices: int) -> list[str]:
    """Each build gets other hashes, as another version of a crate does."""
    flags = ["-O", "-Cforce-frame-pointers=yes", f"-Cmetadata={folder.name}"]
    settings = os.environ | {"PRICES": str(prices)}
    subprocess.run(["rustc", *flags, PROGRAMS / "orders.rs"], cwd=folder, env=settings, check=True)
    return [str(folder / "orders")]


def build_java(orders: int, checks: int, folder: Path, prices: int) -> list[str]:
    """The less that warming up weighs, the more `checks` it takes to keep `price` at 30%."""
    source = (PROGRAMS / "Orders.java").read_text().replace("PRICES", str(prices))
    (folder / "Orders.java").write_text(source)
    subprocess.run(["javac", "Orders.java"], cwd=folder, check=True)
    java = ["java", *JVM.split(), *KEEP_APART.split(), "-cp", str(folder)]
    return [*java, "Orders", str(orders), str(checks)]


BUILDS: dict[str, Callable[[Path, int], list[str]]] = {
    "c": build_c,
    "rust": build_rust,
    "java-cold": partial(build_java, 3200, 40),
    "java-warm": partial(build_java, 9600, 130),
}


def record(command: list[str], target: Path) -> None:
    """Takes the perf map, if the program leaves one, to beside the recording."""
    noting_pid = ["sh", "-c", 'echo $$; exec "$@"', "sh"]
    pid = subprocess.check_output([*RECORD.split(), "-o", target, "--", *noting_pid, *command])
    if (symbols := Path(f"/tmp/perf-{int(pid)}.map")).exists():
        shutil.move(symbols, target.parent)


def record_trials(language: str, target: Path) -> None:
    """Makes TRIAL/BUILD/RUN.data. The programs stay where they ran, beside the folder."""
    commands = {}
    for build, prices in PRICES.items():
        folder = target.with_name(f"gate-{language}-programs") / build
        folder.mkdir(parents=True, exist_ok=True)
        commands[build] = BUILDS[language](folder, prices)
    for trial in range(TRIALS):
        for run in range(RUNS):
            for build, command in commands.items():
                (target / str(trial) / build).mkdir(parents=True, exist_ok=True)
                record(command, target / str(trial) / build / f"{run}.data")


def failures(scorch: str, trials: Path, build: str) -> int:
    """The number of trials in which this build fails the gate against the old one."""
    count = 0
    for trial in trials.iterdir():
        sides = ["--before", str(trial / "old"), "--after", str(trial / build)]
        command = [scorch, "diff", *sides, "--fail-above", str(LIMIT_PERCENT)]
        done = subprocess.run(command, capture_output=True)
        if done.returncode != REGRESSION:
            done.check_returncode()
        count += done.returncode == REGRESSION
    return count
