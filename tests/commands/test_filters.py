"""Choosing samples: by id, by name, by time, and by function."""

from pathlib import Path

import pytest
from support import Simpleperf, random_recording, small_app
from support.random_recording import THREADS


def name_of(sample):
    return THREADS[sample.pid, sample.tid]


SELECTIONS = {
    "--cpu 0,2-3": lambda s: s.cpu != 1,
    "--cpu 0 --cpu 1": lambda s: s.cpu < 2,
    "--pids 200": lambda s: s.pid == 200,
    "--include-pid 100 0xc8": lambda s: True,
    "--exclude-pid=200": lambda s: s.pid != 200,
    "--tids 101,102 --exclude-tid 102": lambda s: s.tid == 101,
    "--include_tid 100 --include-tid 200 --cpu 1": lambda s: s.tid == s.pid and s.cpu == 1,
    "--include-thread-name ^r pool": lambda s: name_of(s) in ("render", "io pool"),
    "--exclude-thread-name d": lambda s: "d" not in name_of(s),
    "--include-process-name app": lambda s: s.pid == 100,
    "--exclude-process-name ^a": lambda s: s.pid == 200,
    "--focus vfs_read": lambda s: "vfs_read" in s.stack,
    "--ignore ^lib1 --focus ^lib2": lambda s: {f[:4] for f in s.stack} & {"lib1", "lib2"}
    == {"lib2"},
}


@pytest.mark.parametrize("flags", SELECTIONS)
def test_every_command_keeps_the_same_samples(scorch, flags):
    recording = random_recording(7)
    recording.write()
    kept = [sample for sample in recording.samples if SELECTIONS[flags](sample)]
    weight = sum(sample.period for sample in kept)
    assert kept
    assert sum(scorch.folded(*flags.split()).values()) == weight
    assert f"Event count: {weight}" in scorch("report", *flags.split()).lines
    assert scorch("script", *flags.split()).out.count("\n\n") == len(kept)


def test_a_name_is_tested_as_it_was_at_the_sample(scorch):
    recording = small_app(Simpleperf(), {"a": 1})
    recording.comm(100, "renamed")
    recording.sample("b")
    recording.write()
    assert scorch.folded("--comm", "app") == {"app;a": 1}
    assert scorch.folded("--exclude-process-name", "app") == {"renamed;b": 1}


def test_excluding_one_name_keeps_a_thread_that_no_record_introduced(scorch):
    recording = small_app(Simpleperf())
    recording.sample("a", tid=101)
    recording.write()
    assert scorch.folded("--exclude-thread-name", "other") == {"app;a": 1}


@pytest.mark.parametrize("command", ["report", "stackcollapse", "script"])
@pytest.mark.parametrize("flags, present", [("--comm rendr", "render"), ("--pids 5", "200")])
def test_a_filter_that_matches_nothing_names_what_is_there(scorch, command, flags, present):
    random_recording(1).write()
    assert present in scorch(command, *flags.split()).err


def test_a_row_filter_that_matches_nothing_names_what_is_there(scorch):
    small_app(Simpleperf(), {"a": 1}).write()
    assert "/lib/libapp.so" in scorch("report", "--dsos", "libapp").err


def test_threads_are_aggregated_by_the_first_expression_that_matches_a_whole_name(scorch):
    recording = small_app(Simpleperf())
    for tid, name in [(102, "pool-2"), (101, "pool-1"), (103, "my-pool-3")]:
        recording.comm(100, name, tid=tid)
        recording.sample("a", tid=tid)
    recording.write()
    folded = scorch.folded("--tid", "--aggregate-threads", "pool-.", "pool.*")
    assert folded == {"pool-.-100/102;a": 2, "my-pool-3-100/103;a": 1}


def test_removed_methods_leave_their_weight_to_the_rest(scorch):
    small_app(Simpleperf(), {"main;work;a": 1, "main;work": 2, "work": 4}).write()
    assert scorch.folded("--remove-method", "^wor") == {"app;main;a": 1, "app;main": 2}


@pytest.fixture
def ten_seconds():
    """Threads 100 and 101 take turns. The sample at second n weighs 2**n."""
    recording = small_app(Simpleperf())
    for second in range(11):
        recording.sample(
            "a", tid=100 + second % 2, time=(100 + second) * 10**9, period=2**second
        )
    recording.write()


def seconds_kept(scorch, *arguments):
    weight = sum(scorch.folded(*arguments).values())
    return [second for second in range(11) if weight >> second & 1]


def at(second):
    return (100 + second) * 10**9


@pytest.mark.parametrize(
    "window, kept",
    [("1.5-4.5", [2, 3, 4]), ("7.5-", [8, 9, 10]), ("0-25%", [0, 1, 2]), ("85%-100%", [9, 10])],
)
def test_a_time_window_counts_from_the_first_sample(scorch, ten_seconds, window, kept):
    assert seconds_kept(scorch, "--time", window) == kept


FILTER_FILES = {
    "half-open": (f"GLOBAL_BEGIN {at(2)}\nGLOBAL_END {at(4)}\n", [2, 3]),
    "hexadecimal": (f"CLOCK monotonic\nGLOBAL_BEGIN 0\nGLOBAL_END {at(1):#x}\n", [0]),
    "never closed": (f"GLOBAL_BEGIN {at(9)}\n", [9, 10]),
    "thread never closed": (f"THREAD_BEGIN 101 {at(6)}\n", [7, 9]),
    "unsorted": (
        f"GLOBAL_BEGIN {at(8)}\nGLOBAL_END {at(9)}\nGLOBAL_BEGIN {at(1)}\nGLOBAL_END {at(2)}\n",
        [1, 8],
    ),
    "nested": (
        f"GLOBAL_BEGIN {at(1)}\nGLOBAL_END {at(5)}\nGLOBAL_BEGIN {at(2)}\nGLOBAL_END {at(3)}\n",
        [1, 2, 3, 4],
    ),
    "commented out": (f"# GLOBAL_BEGIN {at(1)}\nGLOBAL_BEGIN {at(10)}\n", [10]),
    "all scopes": (
        f"GLOBAL_BEGIN {at(1)}\nPROCESS_BEGIN 100 0\nPROCESS_END 100 {at(7)}\nTHREAD_BEGIN 100 0\n",
        [2, 4, 6],
    ),
}


@pytest.mark.parametrize("name", FILTER_FILES)
def test_a_filter_file_keeps_its_ranges(scorch, ten_seconds, name):
    text, kept = FILTER_FILES[name]
    Path("filter").write_text(text)
    assert seconds_kept(scorch, "--filter-file", "filter") == kept


@pytest.mark.parametrize(
    "line", ["GLOBAL_END", "GLOBAL_END soon", "GLOBAL_END 5", "THREAD_BEGIN 7", "GLOBAL_END 9 9"]
)
def test_a_bad_line_of_a_filter_file_is_named_by_its_number(scorch, ten_seconds, line):
    Path("filter").write_text(f"GLOBAL_BEGIN 5\n\n{line}\n")
    message = scorch.refuses("report", "--filter-file", "filter")
    assert "filter:3" in message or "line 3" in message


def test_a_filter_file_on_another_clock_is_refused(scorch, ten_seconds):
    Path("filter").write_text("CLOCK realtime\nGLOBAL_BEGIN 5\n")
    message = scorch.refuses("report", "--filter-file", "filter")
    assert "realtime" in message and "monotonic" in message


@pytest.mark.parametrize(
    "flags", ["--pids 2,bogus", "--pids 1,,2", "--cpu 3-1", "--time 5-2", "--time soon", "--comm ("]
)
def test_a_malformed_filter_is_a_usage_error(scorch, ten_seconds, flags):
    assert scorch.refuses("report", *flags.split(), status=2).count("\n") == 1
