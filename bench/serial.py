"""The processor time of the work that only one thread can do, as scorch itself measures it."""

import os
import re
import subprocess
from typing import NamedTuple

from .measure import RUNS, Bench, Command, Failed

CORES = 16  # As SC_METERED_CORES.


class Stages(NamedTuple):
    """Seconds. All but the first are serial, though the next three can overlap one another."""

    total: float
    produce: float
    commit: float
    load: float
    uneven: float
    alone: float

    @property
    def serial_share(self) -> float:
        return sum(self[1:]) / self.total

    @property
    def allowed_gain(self) -> float:
        """Amdahl's law."""
        return 1 / (self.serial_share + (1 - self.serial_share) / CORES)


def run_once(bench: Bench, arguments: list[str]) -> Stages:
    with subprocess.Popen(
        arguments,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        cwd=bench.scratch,
        env=bench.environment | {"SCORCH_TIME_STAGES": "1"},
    ) as process:
        assert process.stderr
        errors = process.stderr.read().decode(errors="replace")
        _, status, usage = os.wait4(process.pid, 0)
    line = re.search(r"processor time in ns: (.*)", errors)
    if status or not line:
        raise Failed(f"{' '.join(arguments)}: {' '.join(errors[:300].split())}")
    spent = {name: int(ns) / 1e9 for name, ns in map(str.split, line[1].split(","))}
    total = usage.ru_utime + usage.ru_stime  # With loading the program, and its exit.
    shared = spent.pop("shared")
    alone = total - shared - spent["produce"] - spent["commit"] - spent["load"]
    return Stages(total=total, alone=alone, **spent)


def time_stages(bench: Bench, command: Command) -> Stages:
    """The run that took the least processor time."""
    arguments = bench.arguments(command)
    bench.warm(command.workload)
    return min(run_once(bench, arguments) for _ in range(RUNS))
