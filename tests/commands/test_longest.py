"""report --longest."""

import json

from support import LinuxPerf, small_app
from support.scheduling import MS, PREEMPTED, Schedule, at


def longest(scorch, *flags, pattern="^work$"):
    return json.loads(scorch("report", "--longest", pattern, "--json", *flags).out)


def spans(result):
    return [((s["start_ns"] - at(0)) / MS, s["duration_ns"] / MS) for s in result["stretches"]]


def three_requests(recording):
    recording.run("main;work;a", 0, 5)
    recording.wait("main;idle", 5, 20)
    recording.run("main;work;a", 20, 30)
    recording.wait("main;work;work;b;c", 30, 130)
    recording.run("main;work", 130, 132)
    recording.wait("main;work;a", 132, 140, state=PREEMPTED)
    recording.run("main;work", 140, 141)
    recording.run("main;idle", 141, 143)
    recording.run("main;work", 143, 163)
    recording.write()


def test_stretches_come_longest_first_with_their_parts(scorch):
    three_requests(Schedule())
    result = longest(scorch)
    assert spans(result) == [(20.5, 121), (143.5, 20), (0.5, 4.5)]
    first, second, _ = result["stretches"]
    assert (first["tid"], first["callee"], first["callee_ns"]) == (100, "b", 100 * MS)
    assert (first["off_cpu_ns"], first["preempted_ns"]) == (108 * MS, 8 * MS)
    assert second["callee"] is None and not result["may_be_split"]


def test_the_range_that_is_printed_shows_just_that_stretch(scorch):
    three_requests(Schedule())
    row = next(line for line in scorch("report", "--longest", "work").lines if "121.0" in line)
    assert scorch.folded("--time", row.split()[-1], "--trace-offcpu", "mixed-on-off-cpu") == {
        "app;main;work;a": 18 * MS,
        "app;main;work;work;b;c": 100 * MS,
        "app;main;work": 3 * MS,
    }


def test_without_stacks_only_a_preemption_is_known_to_stay_inside(scorch):
    three_requests(Schedule(None))
    result = longest(scorch)
    assert spans(result) == [(143.5, 20), (130.5, 11), (20.5, 9.5), (0.5, 4.5)]
    assert result["may_be_split"]


def test_without_waits_a_gap_ends_a_stretch(scorch):
    recording = small_app(LinuxPerf())
    for ms in (0, 1, 3, 50, 51):
        recording.sample("main;work", period=MS, time=at(ms))
    recording.write()
    assert spans(longest(scorch)) == [(0, 4), (50, 2)]
    assert "--off-cpu" in scorch("report", "--longest", "work").out


def test_another_caller_or_thread_is_another_stretch(scorch):
    recording = Schedule()
    recording.run("a;work", 0, 3)
    recording.run("b;work", 3, 5)
    recording.run("a;work", 1, 5, tid=101)
    recording.write()
    assert spans(longest(scorch)) == [(1.5, 4), (0.5, 3), (3.5, 2)]


def test_what_it_cannot_answer_is_refused(scorch):
    three_requests(Schedule())
    assert "--children" in scorch.refuses("report", "--longest", "absent")
    assert "--sort" in scorch.refuses("report", "--longest", "work", "--sort", "tid", status=2)
    assert "no times" in scorch.refuses("report", "-", "--longest", "work", stdin=b"main;work 3\n")
