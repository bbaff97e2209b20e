"""Waits of a real program, against its own clocks."""

import json
from pathlib import Path

import pytest
from support.real_perf import may_record, run
from support.rewriting import rewrite_as_simpleperfs

SOURCE = Path(__file__).with_name("waits") / "kitchen.cc"
WAKERS = "sched:sched_switch,sched:sched_waking"


def record(events, clock="cpu-clock/freq=999/u", more="--switch-events"):
    """Returns the program's times. An ordinary user is given events that never count."""
    if events and not may_record(f"{events.split(',')[0].split('/')[0]}:k"):
        pytest.skip(f"perf may not record {events} here")
    run("g++", "-O1", "-g", "-fno-optimize-sibling-calls", "-pthread", SOURCE, "-o", "kitchen")
    events = ",".join(filter(None, [clock, events]))
    flags = f"-q -N --no-bpf-event -o perf.data -e {events} {more} --call-graph dwarf,4096"
    printed = run("perf", "record", *flags.split(), "./kitchen").decode()
    return {name: int(ns) for name, ns in map(str.split, printed.splitlines())}


@pytest.mark.parametrize("events", ["context-switches/period=1/", WAKERS])
def test_each_wait_is_within_five_per_cent_of_the_programs_clock(scorch, events):
    clock = record(events)
    waits = json.loads(scorch("summary", "--json").out)["waits"]
    for name, ns in clock.items():
        assert sum(w["weight"] for w in waits if w["name"] == name) == pytest.approx(ns, rel=0.05)
    (stretch, *_) = json.loads(scorch("report", "--longest", "take_oven", "--json").out)[
        "stretches"
    ]
    assert stretch["off_cpu_ns"] == pytest.approx(clock["take_oven"], rel=0.05)
    if events == WAKERS:
        wakers = {w["name"]: w["woken_by"] for w in waits if w["woken_by"]}
        for wait, function in (("take_oven", "free_oven"), ("await_flour", "bring_flour")):
            assert (wakers[wait]["thread"], wakers[wait]["name"]) == ("helper", function)
        assert wakers.get("check_dough", {"thread": "[interrupt]"})["thread"] == "[interrupt]"


def test_waits_as_a_rooted_device_records_them(scorch):
    """simpleperf's events, from this kernel, in simpleperf's format."""
    clock = record(WAKERS, "task-clock/freq=1000/", more="")
    rewrite_as_simpleperfs("perf.data").write("device.data")
    waits = json.loads(scorch("summary", "--json", "device.data").out)["waits"]
    for name, ns in clock.items():
        assert sum(w["weight"] for w in waits if w["name"] == name) == pytest.approx(ns, rel=0.05)
    wakers = {w["name"]: w["woken_by"] for w in waits if w["woken_by"]}
    for wait, function in (("take_oven", "free_oven"), ("await_flour", "bring_flour")):
        assert (wakers[wait]["thread"], wakers[wait]["name"]) == ("helper", function)


def test_switch_records_alone_hold_all_the_waits(scorch):
    if not may_record("cpu-clock:u"):
        pytest.skip("perf may not record here")
    clock = record("")
    result = json.loads(scorch("summary", "--json").out)
    (cook,) = [
        thread
        for thread in result["threads"]
        if thread["name"] == "kitchen" and thread["tid"] == thread["pid"]
    ]
    assert 0.95 * sum(clock.values()) <= cook["off_cpu_weight"] <= result["duration_ns"] * 1.05
    assert "stackless_waits" in [caveat["kind"] for caveat in result["caveats"]]
