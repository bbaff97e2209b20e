"""The one function table and the one call tree behind every view."""

import json
import random
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from support import Simpleperf, random_recording


def tree_of(scorch, *words):
    """The weight of each path from the root. Siblings must come heaviest first."""
    command = [scorch.helper("print_call_tree"), "perf.data", *words]
    weights, path, last = {}, [], {}
    for line in subprocess.check_output(command, env=scorch.env, text=True).splitlines():
        level, weight, _, name = line.split("\t")
        path[int(level) - 1 :] = [name]
        assert int(weight) <= last.get(tuple(path[:-1]), int(weight))
        weights[tuple(path)] = last[tuple(path[:-1])] = int(weight)
    return weights


@pytest.mark.parametrize("seed", range(6))
def test_the_tree_of_any_slice_sums_its_samples(scorch, seed):
    recording = random_recording(seed)
    recording.write()
    dice = random.Random(seed)
    first, last = sorted(sample.time for sample in dice.sample(recording.samples, 2))
    slices = {
        (): lambda sample: True,
        ("pid=100",): lambda sample: sample.pid == 100,
        ("tid=101", "on-cpu"): lambda sample: sample.tid == 101,
        ("off-cpu",): lambda sample: False,
        (f"from={first}", f"to={last}"): lambda sample: first <= sample.time <= last,
    }
    for words, keeps in slices.items():
        for way, step in ((), 1), (("inverted",), -1):
            expected = Counter()
            for sample in filter(keeps, recording.samples):
                stack = tuple(sample.stack)[::step]
                for depth in range(len(stack)):
                    expected[stack[: depth + 1]] += sample.period
            assert tree_of(scorch, *words, *way) == expected


def test_copies_of_a_library_are_one_function_in_every_view(scorch):
    recording = Simpleperf()
    for pid, folder in (100, "/system"), (200, "/vendor"):
        recording.comm(pid, "app")
        recording.library(f"{folder}/libz.so", ["deflate"], pid=pid)
        recording.sample("deflate", pid=pid, period=pid)
    recording.write()
    (function,) = json.loads(scorch("summary", "--json").out)["functions"]
    assert (function["library"], function["self"]) == ("libz.so", 300)
    (function,) = json.loads(scorch("report", "--callers", "deflate", "--json").out)["functions"]
    assert function["total"] == 300
    frames = json.loads(scorch("export", "--format", "speedscope").out)["shared"]["frames"]
    assert frames == [{"name": "deflate", "file": "libz.so"}]
    scorch("flamegraph", "--one-flamegraph", "-o", "out.svg")
    assert Path("out.svg").read_text().count("<title>deflate") == 1


def test_every_command_counts_the_samples_behind_folded_stacks(scorch):
    Path("in.folded").write_text("main;read 600\nmain;write 400\n")
    for command in ["summary"], ["report", "--callers", "main"]:
        assert json.loads(scorch(*command, "in.folded", "--json").out)["samples"] == 1000
        assert "in 2 samples" not in scorch(*command, "in.folded").out


def test_no_sample_count_is_invented_for_sums_of_periods(scorch):
    Path("in.folded").write_text("main;read 60000001\nmain;write 40000000\n")
    for command in ["summary"], ["report", "--callers", "main"]:
        assert "in 2 samples" not in scorch(*command, "in.folded").out


def test_callers_of_one_unnamed_address(scorch):
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main"])
    recording.mmap("/lib/libblob.so", 0x9000_0000, 0x10000)
    recording.sample(["main", 0x9000_2040], period=50)
    recording.sample(["main", 0x9000_3080], period=90)
    recording.write()

    def totals(pattern):
        found = json.loads(scorch("report", "--callers", pattern, "--json").out)["functions"]
        return {function["name"]: function["total"] for function in found}

    assert totals("libblob.so[+2040]") == {"libblob.so[+2040]": 50}
    assert totals("[unnamed]") == totals("unknown") == {"[unnamed]": 140}
