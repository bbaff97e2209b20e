"""The lengths of waits in Linux perf's recordings."""

import random
import re

import pytest
from support import KERNEL_CONTEXT, SCHED_SWITCH, USER_CONTEXT, Event, Field, LinuxPerf, small_app
from support.encoding import u32, u64
from support.recording import Record
from support.scheduling import ASLEEP, DEAD, MS, PREEMPTED, SWITCH, Schedule, at
from support.waits import in_ms, summary, totals_of_outputs

FALSE_TIME = 2**64 - 2**32
SOURCES = {
    "software": lambda **more: Schedule("context-switches", **more),
    "tracepoint": lambda **more: Schedule(**more),
    "fields": lambda **more: Schedule(records=False, **more),
}
MODES = {"on-cpu": 30, "off-cpu": 470, "on-off-cpu": 500, "mixed-on-off-cpu": 500}


def one_long_wait_and_many_short(recording):
    recording.run("main;work", 0, 30, step=10)
    recording.wait("main;a", 30, 430)
    for n in range(7):
        recording.wait("main;b", 430 + 10 * n, 440 + 10 * n)
    recording.write()


@pytest.mark.parametrize("source", SOURCES)
def test_waits_are_timed_on_request_and_otherwise_counted(scorch, source):
    recording = SOURCES[source]()
    one_long_wait_and_many_short(recording)
    assert in_ms(scorch) == {"main;a": 400, "main;b": 70}
    assert scorch.folded() == {"app;main;work": 30 * MS}
    assert "--trace-offcpu" in scorch("report").err
    counted = scorch.folded("--event", recording.events[SWITCH].name)
    assert (counted["app;main;a"], counted["app;main;b"]) == (1, 7)
    assert summary(scorch)["off_cpu_weight"] == 470 * MS
    assert summary(scorch, "--event", recording.events[SWITCH].name)["unit"] == "events"


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_has_one_total_in_every_output(scorch, mode):
    one_long_wait_and_many_short(Schedule())
    assert totals_of_outputs(scorch, mode) == {MODES[mode] * MS}


@pytest.mark.parametrize("cpu", ["cpu-clock", "cycles"])
@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("seed", range(4))
def test_time_on_and_off_the_cpu_adds_up_to_each_lifetime(scorch, seed, source, cpu):
    """Cycles are weighed by the time run up to each sample, so a thread ends on one."""
    rng, recording = random.Random(seed), SOURCES[source](cpu=cpu)
    expected = {}
    for tid in range(101, 104):
        recording.comm(100, f"t{tid}", tid=tid, time=at(0))
        born = now = rng.randrange(1, 50)
        recording.resume(now, tid)
        off = preempted = 0
        for _ in range(rng.randrange(1, 30)):
            ran, waited = rng.randrange(4), rng.randrange(1, 40)
            state = rng.choice([ASLEEP, PREEMPTED])
            recording.run("main;work", now, now + ran, tid)
            recording.wait(f"main;{rng.choice('abc')}", now + ran, now + ran + waited, tid, state)
            now, off = now + ran + waited, off + waited
            preempted += waited * (state == PREEMPTED)
        recording.sample("main;work", period=MS, tid=tid, time=at(now + 1))
        recording.exit(100, tid=tid, time=at(now + 1))
        expected[f"t{tid}"] = ((now + 1 - born) * MS, off * MS, preempted * MS)
    recording.write()
    threads = summary(scorch, "--jobs", 1 + seed)["threads"]
    assert expected == {
        row["name"]: (row["weight"], row["off_cpu_weight"], row["preempted_weight"])
        for row in threads
    }
    edges = ["", *(f"{500 + ms / 1000:.6f}" for ms in sorted(rng.sample(range(400), 3))), ""]
    parts = (in_ms(scorch, "--time", f"{a},{b}") for a, b in zip(edges, edges[1:]))
    assert sum(sum(part.values()) for part in parts) * MS == sum(t[1] for t in expected.values())


def test_a_wait_without_an_end_is_cut_at_the_exit_or_the_last_record(scorch):
    recording = Schedule()
    recording.leave("a", 100)
    recording.leave("b", 200, tid=101)
    recording.exit(100, tid=101, time=at(250))
    recording.leave("c", 260, tid=101)  # Its last steps, which only a system-wide recording sees.
    recording.leave("d", 270, tid=102, state=DEAD)
    recording.resume(900, tid=103)
    recording.write()
    assert in_ms(scorch) == {"a": 800, ":101;b": 50}


def test_a_reused_tid_is_followed_again(scorch):
    recording = Schedule()
    recording.run("work", 0, 1, tid=101)
    recording.exit(100, tid=101, time=at(1))
    recording.fork(100, 100, tid=101, time=at(5))
    recording.wait("a", 10, 30, tid=101)
    recording.write()
    assert in_ms(scorch) == {"a": 20}


def test_no_stack_is_blamed_for_the_time_after_lost_records(scorch):
    recording = Schedule()
    for tid, stack in ((100, "a"), (101, "b"), (102, "c")):
        recording.comm(100, "app", tid=tid, time=at(0))
        recording.leave(stack, 100, tid)
    recording.lost(9, time=at(200))
    recording.run("work", 600, 601, tid=101)
    recording.resume(700)
    recording.wait("d", 800, 900)
    recording.write()
    assert in_ms(scorch) == {"a": 100, "b": 100, "c": 100, "[no stack]": 500, "d": 100}


def test_a_sample_taken_while_switching_does_not_end_the_wait(scorch):
    recording = Schedule(records=False, cpu="cycles")
    recording.leave("a", 100)
    recording.sample("a", time=at(100.002))
    recording.resume(300)
    recording.write()
    assert in_ms(scorch) == {"a": 200}


def test_the_fields_name_threads_by_their_ids_outside_a_container(scorch):
    recording = Schedule(records=False)
    recording.kernel_tid_offset = 7000
    recording.wait("a", 100, 150)
    recording.run("work", 400, 401)
    recording.write()
    assert in_ms(scorch) == {"a": 50}


@pytest.mark.parametrize("how", ["pid", "launched", "software"])
def test_switches_whose_ends_were_not_recorded_are_never_timed(scorch, how):
    recording = Schedule("context-switches" if how == "software" else SCHED_SWITCH, records=False)
    recording.cmdline[2:] = ["-p", "100"] if how == "pid" else ["./app"]
    recording.events[SWITCH].more_flags = (how == "launched") << 12
    recording.leave("a", 0)
    recording.run("work", 100, 101)
    recording.write()
    assert "--switch-events" in scorch.refuses("script", "--trace-offcpu", "off-cpu")
    result = summary(scorch)
    assert result["off_cpu_weight"] == 0
    assert "counted_switches" in [caveat["kind"] for caveat in result["caveats"]]


def test_switch_records_alone_give_each_threads_times(scorch):
    recording = Schedule(None)
    recording.wait("a", 0, 40)
    recording.run("work", 40, 50)
    recording.wait("a", 50, 57, state=PREEMPTED)
    recording.write()
    result = summary(scorch)
    (thread,) = result["threads"]
    times = thread["weight"], thread["off_cpu_weight"], thread["preempted_weight"]
    assert times == (57 * MS, 47 * MS, 7 * MS)
    (caveat,) = [c for c in result["caveats"] if c["kind"] == "stackless_waits"]
    assert caveat["amount"] == 1 and "root" in caveat["fix"]
    assert in_ms(scorch) == {"[no stack]": 47}
    assert in_ms(scorch, mode="on-cpu") == {"work": 10}
    assert scorch.folded() == {"app;work": 10 * MS}


def test_a_wait_whose_chain_is_deferred_until_after_its_end(scorch):
    recording = Schedule("context-switches")
    recording.kernel(["schedule"])
    chain = [KERNEL_CONTEXT, recording.address("schedule"), 2**64 - 640, 77]
    recording.sample("schedule", event=SWITCH, chain=chain, time=at(10))
    recording.switch(out=True, time=at(10))
    recording.resume(60)
    user = u64(77, 2, USER_CONTEXT, recording.address("a"))
    recording.add_with_id(Record.CALLCHAIN_DEFERRED, user, 2, 100, 100, at(61))
    recording.run("work", 200, 201)
    recording.write()
    assert in_ms(scorch) == {"a;schedule": 50}


def with_measured_waits(layout):
    in_raw = layout != "old"
    fields = Field.PLAIN | Field.RAW if in_raw else Field.USUAL
    recording = small_app(LinuxPerf(Event(), Event("offcpu-time", fields, fixed_period=1)))
    recording.comm(100, "pool", tid=101)

    def add(name, ms, time, ids=(100, 101)):
        raw = u32(*ids) + u64(ms * MS, 2, USER_CONTEXT, recording.address(name), 0)
        owner = {"pid": 0, "tid": 0, "period": 0} if in_raw else {"tid": 101, "period": ms * MS}
        recording.sample([0 if in_raw else name], event=1, time=time, raw=raw, **owner)

    for ms in (0, 500, 1000):
        recording.sample("work", period=MS, time=at(ms))
    if in_raw:
        add("b", 600, at(700), (101, 100) if layout == "swapped" else (100, 101))
    for n in range(4):
        add("a", 25, FALSE_TIME + n)
    recording.write()


@pytest.mark.parametrize("layout", ["old", "new", "swapped"])
def test_the_waits_that_perf_measures_itself(scorch, layout):
    with_measured_waits(layout)
    timed = {} if layout == "old" else {"pool;b": 600}
    assert in_ms(scorch) == {"pool;a": 100} | timed
    assert scorch.folded("--event", "offcpu-time")["pool;a"] == 100 * MS
    assert scorch.folded() == {"app;work": 3 * MS}
    assert summary(scorch)["duration_ns"] == 1000 * MS
    assert in_ms(scorch, "--time", "0%-50%") == ({"pool;b": 400.000001} if timed else {})
    assert "no time" in scorch("summary", "--time", "0%-50%").err


@pytest.mark.parametrize(
    "window, expected",
    [
        ("500.1,500.2", {"main;a": 100}),
        (" 500.015000 , 500.025000: ", {"main;work": 20}),
        (",500.031", {"main;work": 30, "main;a": 1}),
        ("500495000000ns,", {"main;b": 5}),
        ("0.095-0.195", {"main;a": 100}),
    ],
)
def test_a_time_range_cuts_waits_at_its_edges(scorch, window, expected):
    one_long_wait_and_many_short(Schedule())
    assert in_ms(scorch, "--time", window, mode="mixed-on-off-cpu") == expected


def test_a_pasted_timestamp_includes_the_sample_that_it_was_rounded_from(scorch):
    recording = small_app(LinuxPerf())
    for name, ns in zip("abc", (999, 1999, 2000)):
        recording.sample(name, time=at(0) + ns)
    recording.write()
    stamp = re.findall(r"(\d+\.\d+):", scorch("script").out)[1]
    assert scorch.folded("--time", f"{stamp},{stamp}") == {"app;b": 1}
    assert "from 500.000001 to 500.000002" in scorch("script", "--time", "1,2").err


@pytest.mark.parametrize("window", ["2,1", "1,2,3", "a,b", "1.x,2", "99999999999999,", "1%,2%"])
def test_a_bad_pair_of_timestamps_is_refused(scorch, window):
    small_app(LinuxPerf(), {"a": 1}).write()
    assert window in scorch.refuses("script", "--time", window, status=2)
