"""Waits that simpleperf recorded with their wakers, and so without switch records."""

import random
from pathlib import Path

import pytest
from support.scheduling import ASLEEP, HARD_INTERRUPT, MS, PREEMPTED, SWITCH, WAKING
from support.scheduling import DeviceSchedule, at
from support.waits import in_ms, summary, totals_of_outputs

MODES = {"on-cpu": 5, "off-cpu": 130, "on-off-cpu": 135, "mixed-on-off-cpu": 135}


def tick(recording, *times, tid=100):
    for ms in times:
        recording.sample("main;work", period=MS, tid=tid, time=at(ms))


def blocked_and_then_preempted():
    """The thread is back at 101.5, a while after it is woken, and again at 133.5."""
    recording = DeviceSchedule()
    recording.comm(100, "second", tid=101, time=at(0))
    recording.wake("c", 0, by=101, woken=7)
    tick(recording, 0, 1)
    recording.leave("main;a", 1.5)
    recording.wake("b", 101, by=101)
    tick(recording, 102, 103)
    recording.leave("main;work", 103.5, state=PREEMPTED)
    tick(recording, 134)
    return recording


@pytest.mark.parametrize("flags", [(), ("--tid", 100), ("--jobs", 3)])
def test_summary_has_lengths_preemption_and_wakers(scorch, flags):
    blocked_and_then_preempted().write()
    blocked, preempted = summary(scorch, *flags)["waits"]
    assert (blocked["name"], blocked["weight"], blocked["preempted_weight"]) == ("a", 100 * MS, 0)
    assert (blocked["woken_by"]["thread"], blocked["woken_by"]["name"]) == ("second", "b")
    assert (preempted["weight"], preempted["preempted_weight"]) == (30 * MS, 30 * MS)
    assert preempted["woken_by"] is None


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_has_one_total_in_every_output(scorch, mode):
    blocked_and_then_preempted().write()
    assert totals_of_outputs(scorch, mode) == {MODES[mode] * MS}


def test_the_page_times_them_unasked_and_the_other_commands_count(scorch):
    blocked_and_then_preempted().write()
    scorch("flamegraph", "-o", "page.svg")
    assert "Off-CPU: 130" in Path("page.svg").read_text()
    assert scorch.folded() == {"app;main;work": 5 * MS}
    assert scorch.folded("--event", "sched:sched_switch") == {"app;main;a": 1, "app;main;work": 1}
    assert "--trace-offcpu" in scorch("report").err


@pytest.mark.parametrize("sign", ["successor", "wakes", "interrupted", "leaves", "exits"])
def test_any_sign_of_life_ends_a_wait(scorch, sign):
    recording = DeviceSchedule()
    recording.leave("a", 10)
    if sign == "successor":
        recording.leave("b", 60, tid=101, to=100)
    elif sign == "leaves":
        recording.leave("b", 60)
    elif sign == "exits":
        recording.exit(100, time=at(60))
    else:
        recording.wake("b", 60, by=100, woken=7, flags=HARD_INTERRUPT * (sign == "interrupted"))
    tick(recording, 500, tid=102)
    recording.write()
    assert in_ms(scorch)["a"] == 50


@pytest.mark.parametrize("flags", [(), ("--include-tid", 100)])
def test_no_wait_ends_before_its_wake_up(scorch, flags):
    recording = DeviceSchedule()
    recording.leave("a", 10)
    recording.wake("b", 59.75, by=101)
    tick(recording, 60)
    recording.write()
    assert in_ms(scorch, *flags) == {"a": 49.75}


def test_a_note_says_when_ends_are_inferred(scorch):
    blocked_and_then_preempted().write()
    for command in ["summary"], ["flamegraph", "-o", "a.svg"], ["script", "--trace-offcpu=off-cpu"]:
        assert scorch(*command).err.count("inferred") == 1
    assert "off by 1 ms" in scorch("summary").err
    assert "inferred" not in scorch("script").err + scorch("script", "--trace-offcpu=on-cpu").err
    seen = DeviceSchedule()
    seen.leave("a", 10)
    seen.leave("b", 60, tid=101, to=100)
    tick(seen, 61)
    seen.write()
    assert "inferred" not in scorch("summary").err


def test_a_clock_that_was_given_a_frequency(scorch):
    recording = DeviceSchedule(tick_ns=None)  # 4000 Hz.
    recording.leave("a", 10)
    tick(recording, 60)
    recording.write()
    assert in_ms(scorch) == {"a": 49.75}


@pytest.mark.parametrize("longest_run_us", [50, 700, 5000])
@pytest.mark.parametrize("seed", range(3))
def test_the_waits_add_up_though_most_runs_are_never_sampled(scorch, seed, longest_run_us):
    rng, recording = random.Random(seed), DeviceSchedule()
    now = waited = 0
    until_tick = 1000
    tick(recording, 0)
    for _ in range(400):
        end = now + rng.randrange(1, longest_run_us)
        while now + until_tick <= end:
            now, until_tick = now + until_tick, 1000
            tick(recording, now / 1000)
        until_tick -= end - now
        recording.leave("a", end / 1000, state=rng.choice([ASLEEP, PREEMPTED]))
        length = rng.randrange(100, 3000)
        now, waited = end + length, waited + length
    tick(recording, (now + until_tick) / 1000)
    recording.write()
    assert in_ms(scorch)["a"] == pytest.approx(waited / 1000, abs=1)


def test_lost_ticks_are_soon_forgotten(scorch):
    recording = DeviceSchedule()
    tick(recording, 0, 500)
    for n in range(20):
        recording.leave("a" if n < 10 else "b", 500 + 11 * n)
        tick(recording, 511 + 11 * n)
    recording.write()
    assert in_ms(scorch)["b"] == 100


@pytest.mark.parametrize("tick_ns", [1, 2**64 - 1])
def test_absurd_periods_and_times_out_of_order(scorch, tick_ns):
    recording = DeviceSchedule(tick_ns)
    recording.leave("a", 10)
    tick(recording, 5, 5, 5)
    recording.leave("b", 20)
    recording.sample("work", time=2**63 + 5)
    recording.write()
    assert list(in_ms(scorch)) == ["b"]


@pytest.mark.parametrize("lack", ["wakers", "every switch", "kernel time", "fields"])
def test_other_recordings_of_the_scheduler_are_only_counted(scorch, lack):
    recording = DeviceSchedule()
    if lack == "wakers":
        del recording.events[WAKING]
        recording.meta["event_type_info"] = recording.meta["event_type_info"].rpartition("\n")[0]
    elif lack == "every switch":
        recording.events[SWITCH].fixed_period = 5
    elif lack == "kernel time":
        recording.events[0].exclude_kernel = True
    else:
        del recording.records[0]  # As without root, there are no formats.
    recording.leave("a", 10)
    tick(recording, 60)
    recording.write()
    assert "no off-CPU samples" in scorch.refuses("script", "--trace-offcpu", "off-cpu")


def test_the_advice_keeps_the_clocks_period(scorch):
    recording = blocked_and_then_preempted()
    recording.sample([0x1234], period=50 * MS, time=at(135))
    recording.write()
    fixes = " ".join(caveat["fix"] for caveat in summary(scorch)["caveats"])
    assert "--off-cpu" in fixes and "-c 1 " not in fixes and "sched:" not in fixes
