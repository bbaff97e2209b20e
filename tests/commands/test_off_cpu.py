"""Recordings made with `simpleperf record --trace-offcpu`."""

import json

import pytest
from support import SCHED_SWITCH, Event, Simpleperf, small_app

OFF = 1  # The event of a sample taken on leaving the CPU.


def run_then_wait(on_cpu="cpu-clock"):
    recording = small_app(Simpleperf.off_cpu(on_cpu))
    recording.sample("main;work", time=1000, period=100)
    recording.sample("main;idle", time=1050, event=OFF, cpu=1)
    recording.switch(out=True, time=1051)
    recording.switch(out=False, time=1750)
    recording.sample("main;work", time=1800, period=100)
    recording.sample("main;a", time=1830, event=OFF)  # The recording ends during this wait.
    return recording


@pytest.mark.parametrize(
    "mode, expected",
    [
        ("on-cpu", {"app;main;work": 200}),
        ("off-cpu", {"app;main;idle": 700}),
        ("mixed-on-off-cpu", {"app;main;work": 200, "app;main;idle": 700}),
    ],
)
def test_a_wait_lasts_until_the_thread_runs_again(scorch, mode, expected):
    run_then_wait().write()
    assert scorch.folded("--trace-offcpu", mode) == expected
    total = f": {sum(expected.values())}\n"
    assert total in scorch("report", "--trace-offcpu", mode).out


def test_on_off_cpu_keeps_the_two_events_apart(scorch):
    run_then_wait().write()

    def events(*flags):
        return [line.split()[-1] for line in scorch("script", *flags).lines if line.endswith(":")]

    assert events() == ["cpu-clock:"] * 3
    assert events("--trace-offcpu", "on-off-cpu") == [
        "cpu-clock:",
        f"{SCHED_SWITCH}:",
        "cpu-clock:",
    ]


def test_report_weighs_every_sample_by_the_gap_to_the_next(scorch):
    run_then_wait().write()
    result = scorch("report", "--raw-period", "--sort", "symbol")
    assert result.rows == [["750", "idle"], ["80", "work"]]
    assert "Time in ns: 830" in result.lines


def test_a_kept_sample_does_not_absorb_the_time_of_rejected_ones(scorch):
    run_then_wait().write()
    assert scorch("report", "--raw-period", "--sort", "symbol", "--cpu", 0).rows == [["80", "work"]]


def test_cycles_are_never_added_to_nanoseconds(scorch):
    run_then_wait("cpu-cycles").write()
    assert scorch.folded() == {"app;main;work": 80, "app;main;idle": 750}


@pytest.mark.parametrize("command", ["report", "script"])
def test_a_wait_is_named_as_things_were_when_it_began(scorch, command):
    recording = Simpleperf.off_cpu()
    recording.comm(100, "early")
    start = recording.library("/lib/libold.so", ["wait"])
    recording.sample("wait", event=OFF)
    recording.comm(100, "late")
    recording.library("/lib/libnew.so", ["other"], start=start)
    recording.sample("other", event=OFF)
    recording.write()
    output = scorch(command).out
    assert "early" in output and "wait" in output
    assert "late" not in output and "other" not in output


def test_a_step_back_in_time_weighs_one(scorch):
    recording = small_app(Simpleperf.off_cpu())
    recording.sample("idle", time=2000, event=OFF)
    recording.sample("work", time=1000, period=5)
    recording.write()
    assert scorch.folded() == {"app;idle": 1, "app;work": 5}


def test_a_recording_that_claims_waits_but_lacks_their_event_is_no_crash(scorch):
    recording = small_app(Simpleperf(Event()), {"a": 1, "b": 1})
    recording.meta["trace_offcpu"] = "true"
    recording.write()
    result = scorch("report", status=None)
    assert "libapp.so" in result.out or "sched_switch" in result.err


def test_a_mode_needs_a_recording_with_waits(scorch):
    small_app(Simpleperf(), {"a": 1}).write()
    assert "--trace-offcpu" in scorch.refuses("script", "--trace-offcpu", "off-cpu")


def test_report_gives_each_on_cpu_event_a_table_with_the_waits(scorch):
    events = Event("cpu-cycles"), Event("instructions"), Event(SCHED_SWITCH, fixed_period=1)
    recording = small_app(Simpleperf(*events))
    recording.meta["trace_offcpu"] = "true"
    recording.sample("a", time=100, event=0)
    recording.sample("b", time=130, event=1)
    recording.sample("idle", time=200, event=2)
    recording.sample("a", time=1200, event=0)
    recording.sample("b", time=1500, event=1)
    recording.write()
    tables = json.loads(scorch("report", "--sort", "symbol", "--json").out)["events"]
    weights = {table["name"]: {r["symbol"]: r["self"] for r in table["rows"]} for table in tables}
    assert weights == {
        "cpu-cycles": {"a": 100, "idle": 1000},
        "instructions": {"b": 70, "idle": 1300},
    }


@pytest.mark.parametrize("on_cpu", ["cpu-clock", "cpu-cycles"])
@pytest.mark.parametrize(
    "flags",
    [
        *(("--trace-offcpu", mode) for mode in ("on-cpu", "off-cpu", "mixed-on-off-cpu")),
        ("--ignore", "idle"),
        ("--cpu", 0),
        ("--time", "0-500ns"),
        (),
    ],
    ids=str,
)
def test_an_android_studio_trace_reads_back_with_the_same_weights(scorch, on_cpu, flags):
    run_then_wait(on_cpu).write()
    scorch("export", "--format", "android-studio", *flags, "-o", "app.trace")
    assert scorch.folded("app.trace") == scorch.folded(*flags) != {}


def test_a_time_range_cuts_a_wait_in_report_too(scorch):
    run_then_wait().write()
    flags = "--raw-period", "--sort", "symbol", "--time", "100ns-300ns"
    assert scorch("report", *flags).rows == [["200", "idle"]]
