"""Call chains of optimised programs, against what `perf script` makes of the same recording."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

SOURCES = Path(__file__).parent / "unwind"
COMPILERS = {
    "gcc": "workload.c",
    "clang": "workload.c",
    "g++": "workload.cc",
    "clang++": "workload.cc",
}
FRAME = re.compile(r"\s+([0-9a-f]+) (.*) \((.*)\)")
PAGE_SIZE = 4096
PERF_OUT_OF_STACK = 2**64 - 1


class Frame(NamedTuple):
    address: int
    name: str
    path: str

    def is_like(self, other):
        """One address in one file is one function, whichever of its aliases names it."""
        both_named = "unknown" not in self.name and "[+" not in other.name
        both_unnamed = "unknown" in self.name and "[+" in other.name
        # perf prints offsets in the file and scorch run-time addresses, which are pages apart.
        same_place = self.path == other.path and (self.address - other.address) % PAGE_SIZE == 0
        return self.name == other.name or same_place and (both_named or both_unnamed)


def chains(script):
    samples = [sample for sample in script.split("\n\n") if sample.strip()]
    for sample in samples:
        matches = filter(None, map(FRAME.fullmatch, sample.splitlines()))
        frames = [Frame(int(match[1], 16), match[2], match[3].strip("[]")) for match in matches]
        yield [frame for frame in frames if frame.address != PERF_OUT_OF_STACK]


def agrees(perfs, ours):
    """A longer chain is true if it leads all the way to where a thread starts."""
    complete = ours[-1].name == "_start" or "clone" in ours[-1].name
    same_length = len(ours) == len(perfs) or len(ours) > len(perfs) and complete
    return same_length and all(map(Frame.is_like, perfs, ours))


@pytest.mark.parametrize("call_graph", ["fp", "dwarf"])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_99_percent_of_chains_agree(scorch, compiler, call_graph):
    def run(*command):
        return subprocess.run(
            command, env=scorch.env, check=True, capture_output=True, text=True
        ).stdout

    flags = ["-fno-omit-frame-pointer"] if call_graph == "fp" else []
    run(compiler, "-O2", "-g", *flags, SOURCES / COMPILERS[compiler], "-lm", "-o", "workload")
    run(
        "perf",
        "record",
        "-e",
        "cpu-clock:u",
        "-F",
        "4000",
        "-m",
        "512",
        "--call-graph",
        call_graph,
        "-o",
        "perf.data",
        "./workload",
    )

    expected = list(chains(run("perf", "script", "--no-inline", "-F", "comm,ip,sym,dso")))
    actual = list(chains(scorch("script").out))
    assert len(actual) == len(expected) > 200
    different = [pair for pair in zip(expected, actual) if not agrees(*pair)]
    assert len(different) <= len(expected) / 100, different[0]
