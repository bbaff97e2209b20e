"""For any recording, filter and chain rules, every command counts the same samples."""

import json
import random
import re
from pathlib import Path

import pytest
from support import Event, LinuxPerf, Simpleperf, random_recording

FILTERS = [
    ["--focus", "lib1_fn[0-5]"],
    ["--focus", "^lib0_fn1$", "vfs_read"],
    ["--focus", r"^Queue<int>::pop\(\)$|^Queue::pop$|unknown"],
    ["--ignore", "lib2_"],
    ["--ignore", "ExecuteNterp"],
    ["--time", "20%-90%"],
    ["--time", "0.01-"],
    ["--cpu", "0-2"],
    ["--exclude-tid", "101"],
    ["--include-thread-name", "app|pool"],
    ["--remove-method", "lib0_fn"],
    ["--aggregate-threads", ".*r.*"],
    ["--short-names"],
]
CHAIN_RULES = ["cut-unmapped", "show-art-frames", "merge-jit"]
OFF_CPU_MODES = ["on-cpu", "off-cpu", "mixed-on-off-cpu"]
UNMAPPED = 0x1234


def write_recording(path, kind, seed):
    recording = {
        "android": lambda: Simpleperf(Event("cpu-cycles"), Event("instructions")),
        "linux": lambda: LinuxPerf(Event("cpu-cycles")),
        "off-cpu": Simpleperf.off_cpu,
    }[kind]()
    random_recording(seed, 150, recording)
    # Frames that the chain rules treat differently.
    recording.library("/apex/lib64/libart.so", ["ExecuteNterpImpl", "Queue<int>::pop()"], pid=100)
    recording.library("/data/app/base.vdex", ["app.Main.run"], pid=100)
    for stack in (
        ["lib1_fn1", UNMAPPED, "lib0_fn1"],
        ["lib1_fn2", "ExecuteNterpImpl", "app.Main.run"],
        ["lib0_fn0", "Queue<int>::pop()"],
    ):
        recording.sample(stack, pid=100, period=70_000 + seed)
    recording.write(path)
    return path


def report_total(scorch, flags):
    (event,) = json.loads(scorch("report", "--json", *flags).out)["events"]
    return event["weight"]


def script_total(scorch, flags):
    periods = re.findall(r"^\S.* \d+\.\d+: +(\d+) ", scorch("script", *flags).out, re.MULTILINE)
    return sum(map(int, periods))


def page_facts(scorch, flags):
    scorch("flamegraph", *flags, "-o", "page.html")
    facts = re.findall(r"<dt>(Samples|Event count)</dt><dd>([\d,]+)", Path("page.html").read_text())
    return {label: int(value.replace(",", "")) for label, value in facts}


@pytest.mark.parametrize("kind", ["android", "linux", "off-cpu"])
@pytest.mark.parametrize("seed", range(12))
def test_totals_agree(scorch, kind, seed):
    dice = random.Random(f"{kind}{seed}")
    files = [write_recording(f"{n}.data", kind, seed + n) for n in range(dice.randint(1, 2))]
    flags = [word for choice in dice.sample(FILTERS, dice.randint(0, 3)) for word in choice]
    flags += [dice.choice(["--", "--no-"]) + rule for rule in CHAIN_RULES]
    if kind == "android":
        flags += ["--event", dice.choice(["cpu-cycles", "instructions"])]
    if kind == "off-cpu":
        flags += ["--trace-offcpu", dice.choice(OFF_CPU_MODES)]
    expected = sum(scorch.folded(*flags, "-i", *files).values())
    sides = ["--before", *files, "--after", *files]
    if not expected:
        assert "neither side" in scorch.refuses("diff", *sides, *flags)
        return
    diff = json.loads(scorch("diff", "--json", *sides, *flags).out)
    flags += ["-i", *files]
    summary = json.loads(scorch("summary", "--json", *flags).out)
    facts = page_facts(scorch, flags)

    totals = {
        "report": report_total(scorch, flags),
        "script": script_total(scorch, flags),
        "summary": summary["weight"],
        "summary's threads": sum(thread["weight"] for thread in summary["threads"]),
        "diff": diff["after"]["weight"],
        "diff's rows": round(len(files) * sum(row["self"]["before"] for row in diff["functions"])),
    }
    if kind != "off-cpu":  # The page rounds times, and the summary's functions leave waits out.
        totals["flamegraph"] = facts["Event count"]
        totals["summary's functions"] = sum(row["self"] for row in summary["functions"])
    assert totals == dict.fromkeys(totals, expected), flags
    assert facts["Samples"] == summary["samples"] == diff["before"]["samples"], flags
