"""Recordings that are large in one unusual way, each made at a given size."""

import random
from pathlib import Path
from typing import Callable, NamedTuple

from tests.support import Event, FileType, Simpleperf, Symbol
from tests.support.simpleperf import PROT_JIT

FUNCTIONS = [f"function_{number}" for number in range(50)]
MAPS_PER_PROCESS = 2000
DEEP_SAMPLES = 2000
DISTINCT_DEEP_STACKS = 20
RECURSION_SAMPLES = 400
RAW = 4  # The type of an event that is known by its number alone.


def add_threads(recording: Simpleperf, count: int) -> None:
    for number in range(count):
        tid = 1000 + number
        recording.fork(100, 100, tid=tid)
        recording.comm(100, f"pool-{number}", tid=tid)
        recording.sample([FUNCTIONS[0], FUNCTIONS[number % len(FUNCTIONS)]], tid=tid)


def add_jit_maps(recording: Simpleperf, count: int) -> None:
    """As simpleperf records ART: each compiled method has a map, a path and a stored file."""
    cache, start, size, image_size = "/data/local/tmp/perf.data_jit_app_cache", 0x9000_0000, 64, 900
    for number in range(count):
        path = f"{cache}:{number * image_size}-{(number + 1) * image_size}"
        method = Symbol(start + size * number, size, f"com.example.App.method{number}")
        recording.store_symbols(path, [method], FileType.ELF)
        recording.mmap(path, method.vaddr, size, prot=PROT_JIT | 5)
        recording.sample([FUNCTIONS[0], method.vaddr + 8])


def add_forks(recording: Simpleperf, count: int) -> None:
    """Each child changes its copy of the maps, so they cannot simply be shared."""
    for number in range(MAPS_PER_PROCESS):
        recording.library(f"/system/lib64/lib{number}.so", [f"library_{number}"])
    for number in range(count):
        pid = 1000 + number
        recording.fork(100, pid)
        recording.mmap("/system/lib64/libchild.so", 0x1000_0000, 0x1000, pid=pid)
        recording.sample([FUNCTIONS[0], f"library_{number % MAPS_PER_PROCESS}"], pid=pid)


def add_deep_stacks(recording: Simpleperf, depth: int) -> None:
    dice = random.Random(1)
    stacks = [dice.choices(FUNCTIONS, k=depth - 1) for _ in range(DISTINCT_DEEP_STACKS)]
    for _ in range(DEEP_SAMPLES):
        recording.sample(dice.choice(stacks) + [dice.choice(FUNCTIONS)])


def add_recursion(recording: Simpleperf, depth: int) -> None:
    """Samples at many depths, the deepest first: each call graph forks all the way down."""
    for level in range(depth, 0, -max(1, depth // RECURSION_SAMPLES)):
        recording.sample([FUNCTIONS[0]] + [FUNCTIONS[1]] * level)


def with_events(count: int) -> Simpleperf:
    return Simpleperf(*(Event(f"raw-{number}", kind=(RAW, number)) for number in range(count)))


def add_events(recording: Simpleperf, count: int) -> None:
    """The events share their stacks, as pprof's format gives each stack a value for every event."""
    for event in range(count):
        for function in FUNCTIONS:
            recording.sample([FUNCTIONS[0], function], event=event)


class GrowthCase(NamedTuple):
    name: str
    size: int
    add: Callable[[Simpleperf, int], None]
    start: Callable[[int], Simpleperf] = lambda _: Simpleperf()

    def write(self, size: int, target: Path) -> None:
        recording = self.start(size)
        recording.comm(100, "app")
        recording.library("/system/bin/app", FUNCTIONS)
        self.add(recording, size)
        recording.write(target)


GROWTH_CASES = [
    GrowthCase("threads", 100_000, add_threads),
    GrowthCase("jit-maps", 200_000, add_jit_maps),
    GrowthCase("forks", 20_000, add_forks),
    GrowthCase("depth", 4_000, add_deep_stacks),
    GrowthCase("recursion", 4_000, add_recursion),
    GrowthCase("events", 4_000, add_events, with_events),
]
