"""Under any filters and steps, every command and export shows what a small model of them says."""

import json
import random
import re
from collections import Counter
from itertools import groupby
from pathlib import Path

import pytest
from support import Event, Field, Simpleperf, parse_folded, random_recording
from support.exports import READERS, fold_export
from support.random_recording import KERNEL_FUNCTIONS, THREADS

FUNCTIONS = ["lib0_fn[01]$", "lib1_fn", "fn[2-5]", "fn1", "_fn7|vfs", "lib2_fn3", "[other]", "none"]
LIBRARIES = [r"lib1\.so", r"^lib[02]\.so$", "/system/", "[kernel.kallsyms]"]
STEPS = ["--root", "--prune", "--only", "--collapse-recursion", "--collapse-library"]


def library_of(name):
    if name in KERNEL_FUNCTIONS:
        return "[kernel.kallsyms]"
    return "" if name == "[other]" else f"/system/lib64/{name[:4]}.so"


def matches(patterns, text):
    return any(p == text if p.startswith("[") else re.search(p, text) for p in patterns)


def in_library(patterns, name):
    path = library_of(name)
    return bool(path) and (matches(patterns, path) or matches(patterns, Path(path).name))


def rewritten(stack, option, patterns):
    hits = [at for at, name in enumerate(stack) if matches(patterns, name)]
    match option:
        case "--remove-method":
            return [name for at, name in enumerate(stack) if at not in hits]
        case "--focus":
            return stack if hits else []
        case "--ignore":
            return [] if hits else stack
        case "--root":
            return stack[hits[0] :] if hits else []
        case "--prune":
            return stack[: hits[0] + 1] if hits else stack
        case "--only":
            kept = [name for name in stack if matches(patterns, name) or in_library(patterns, name)]
            return kept or ["[other]"]
        case "--collapse-recursion":
            return [name for name, _ in groupby(stack)]
    runs = [list(run) for _, run in groupby(stack, library_of)]
    return [name for run in runs for name in (run[:1] if in_library(patterns, run[0]) else run)]


def choose(dice):
    """Returns the words, and the rewrites in the order in which they apply."""

    def with_patterns(option):
        pool = {"--collapse-library": LIBRARIES, "--only": FUNCTIONS + LIBRARIES}
        count = 0 if option == "--collapse-recursion" else dice.randint(1, 2)
        return option, dice.sample(pool.get(option, FUNCTIONS), count)

    options = [o for o in ("--remove-method", "--focus", "--ignore") if dice.random() < 0.25]
    filters = [with_patterns(option) for option in options]
    steps = [with_patterns(dice.choice(STEPS)) for _ in range(dice.randint(1, 3))]
    typed = list(steps)
    for choice in filters:
        typed.insert(dice.randint(0, len(typed)), choice)
    return [word for option, patterns in typed for word in (option, *patterns)], filters + steps


def costs_of(stacks):
    own, total = Counter(), Counter()
    for stack, weight in stacks.items():
        frames = stack.split(";")[1:]
        own[frames[-1]] += weight
        total.update(dict.fromkeys(frames, weight))
    return {name: (own[name], total[name]) for name in total}


def script_stacks(text):
    stacks = Counter()
    for sample in text.strip().split("\n\n"):
        head, *frames = sample.split("\n")
        thread, period = re.match(r"(.*?)\s+\d+/\d+ .*: +(\d+) ", head).groups()
        stacks[";".join([thread, *(line.split()[1] for line in reversed(frames))])] += int(period)
    return stacks


@pytest.mark.parametrize("seed", range(40))
def test_every_output_agrees_with_the_model(scorch, seed):
    dice = random.Random(seed)
    recording = random_recording(seed, 80, Simpleperf(Event("cpu-cycles")))
    recording.write()
    words, rewrites = choose(dice)
    left_out = dice.choice([101, 999])
    words += ["--exclude-tid", left_out, "--jobs", dice.randint(1, 3)]
    expected = Counter()
    for sample in recording.samples:
        stack = sample.stack if sample.tid != left_out else []
        for option, patterns in rewrites:
            stack = stack and rewritten(stack, option, patterns)
        if stack:
            expected[";".join([THREADS[sample.pid, sample.tid], *stack])] += sample.period
    assert scorch.folded(*words) == expected, words
    if not expected:
        return

    assert script_stacks(scorch("script", *words).out) == expected
    for format in READERS:
        scorch("export", "--format", format, *words, "-o", "out")
        assert fold_export(format, Path("out").read_bytes()) == {"cpu-cycles": expected}, format

    def answer(*command):
        return json.loads(scorch(*command, "--json", *words).out)

    costs = costs_of(expected)
    rows = answer("report", "--children", "--sort", "symbol")["events"][0]["rows"]
    assert {row["symbol"]: (row["self"], row["total"]) for row in rows} == costs
    rows = answer("report", "--sort", "symbol")["events"][0]["rows"]
    assert {row["symbol"]: row["self"] for row in rows} == {
        n: c[0] for n, c in costs.items() if c[0]
    }
    rows = answer("diff", "perf.data", "perf.data")["functions"]
    assert {row["name"]: (row["self"]["after"], row["total"]["after"]) for row in rows} == costs
    summary = answer("summary")
    assert summary["weight"] == sum(expected.values()) and summary["functions"]
    assert all((row["self"], row["total"]) == costs[row["name"]] for row in summary["functions"])
    name = dice.choice(sorted(costs))
    found = answer("report", "--callers", name if name == "[other]" else f"^{name}$")["functions"]
    assert [row["total"] for row in found] == [costs[name][1]]
    scorch("flamegraph", "perf.data", *words, "-o", "page.html")
    assert f"<dd>{sum(expected.values()):,}" in Path("page.html").read_text()


def test_recursion_is_not_guessed_among_unnamed_frames(scorch):
    recording = Simpleperf()
    recording.comm(100, "app")
    start = recording.library("/lib/libapp.so", ["walk"])
    recording.sample(["walk", "walk", start + 0x10, start + 0x20])
    recording.write()
    assert scorch.folded("--collapse-recursion") == {"app;walk;unknown;unknown": 1}


def test_what_only_leaves_over_can_be_read_back(scorch):
    Path("in.folded").write_text("main;run 1\ngc 2\n")
    saved = scorch("stackcollapse", "in.folded", "--only", "n").out
    assert parse_folded(saved) == {"main;run": 1, "[other]": 2}
    assert scorch.folded("-", "--ignore", "[other]", stdin=saved.encode()) == {"main;run": 1}


@pytest.mark.parametrize(
    "words, expected",
    [
        ("--focus d", [("c", "d")]),
        ("--ignore c", [("a", "b")]),
        ("--prune a", [("a", "a"), ("c", "d")]),
        ("--root ^b", [("b", "b")]),
        ("--only ^d", [("[other]", "[other]"), ("d", "d")]),
    ],
)
def test_a_branch_is_a_stack_of_two(scorch, words, expected):
    recording = Simpleperf(Event(fields=Field.PLAIN | Field.BRANCH_STACK))
    recording.comm(100, "app")
    recording.library("/lib/libx.so", ["main", "a", "b", "c", "d"])
    recording.sample("main", branches=[("a", "b"), ("c", "d")])
    recording.write()
    rows = scorch("report", "-b", "--sort", "symbol_from,symbol_to", *words.split()).rows
    assert sorted(tuple(row[1:]) for row in rows) == expected
