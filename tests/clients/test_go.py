"""Real Go programs, stripped, against llvm-symbolizer's reading of their DWARF."""

import os
import random
from collections import Counter
from pathlib import Path

import pytest
from support import LinuxPerf
from support.real_perf import run
from support.source_lines import lines_of

PROGRAM = """package main
func mix(x uint64) uint64 { return x*40503 ^ x>>7 }
func step(x uint64) uint64 { return mix(x) + mix(x+1) }
func main() { var s uint64; for s != 1 { s = step(s) }; println(s) }
"""


def text_segment(binary):
    """Its offset, address and size."""
    rows = (row.split() for row in run("readelf", "-lW", binary).decode().splitlines())
    row = next(row for row in rows if row[:1] == ["LOAD"] and "E" in row)
    return int(row[1], 16), int(row[2], 16), int(row[4], 16)


@pytest.mark.parametrize("mode", ["exe", "pie"])
def test_lines_and_inlined_calls_equal_those_of_dwarf(scorch, tmp_path_factory, mode):
    Path("main.go").write_text(PROGRAM)
    cache = tmp_path_factory.getbasetemp() / "go-cache"
    env = os.environ | {"GOCACHE": os.environ.get("GOCACHE", str(cache)), "GOFLAGS": ""}
    flags = [f"-buildmode={mode}", "-ldflags=-compressdwarf=false"]
    run("go", "build", *flags, "-o", "whole", "main.go", env=env)
    Path("binary_cache").mkdir()
    run("strip", "whole", "-o", "binary_cache/app")

    symbols = [row.split() for row in run("nm", "-S", "whole").decode().splitlines()]
    wanted = ("main.main", "runtime.mallocgc", "runtime.scanobject")
    code = [range(int(s[0], 16), int(s[0], 16) + int(s[1], 16)) for s in symbols if s[-1] in wanted]
    choice = random.Random(1)
    addresses = [choice.choice(function) for function in code for _ in range(50)]
    offset, start, size = text_segment("binary_cache/app")
    recording = LinuxPerf()
    recording.comm(100, "app")
    recording.mmap("/app", 0x10000000 + start, size, offset=offset)
    for address in addresses:
        recording.sample([0x10000000 + address])
    recording.write()

    chains, places = Counter(), Counter()
    answers = run("llvm-symbolizer", "-s", "-e", "whole", *map(hex, addresses)).decode()
    for answer in answers.strip().split("\n\n"):
        rows = answer.splitlines()
        chains[";".join(["app", *reversed(rows[::2])])] += 1
        places[rows[0], rows[1].rpartition(":")[0]] += 1
    assert "app;main.main;main.step;main.mix" in chains
    assert scorch.folded("--inline") == chains
    found = lines_of(scorch, "--inline")
    assert {(name, Path(at).name): weight for (name, at), weight in found.items()} == places
