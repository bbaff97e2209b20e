"""`scorch export`, read back by the tests' own readers. tests/clients has the real ones."""

import gzip
import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from support import DEMO, SCHED_SWITCH, Event, LinuxPerf, Simpleperf, random_recording, small_app
from support.exports import READERS, csv_rows, fold_export, gecko_rows, json_rows, message
from support.exports import trace_records

every_format = pytest.mark.parametrize("format", READERS)
EVENTS = ["cpu-clock", "page-faults"]


@pytest.fixture
def export(scorch):
    return lambda format, *options: scorch("export", "--format", format, *options).stdout


def write_one_sample(thread, function):
    recording = Simpleperf()
    recording.comm(100, thread)
    recording.library("/lib/libapp.so", [function])
    recording.sample([function], period=3)
    recording.write()


def write_waiting_app():
    """Works for 500 ns, and waits for 2 ms."""
    recording = small_app(Simpleperf.off_cpu())
    recording.sample("main;work", period=500, time=2_000_000_000)
    recording.sample("main;idle", event=1, time=2_001_000_000)
    recording.switch(out=True, time=2_001_000_001)
    recording.switch(out=False, time=2_003_000_000)
    recording.write()


def write_kernel_app(path="perf.data"):
    recording = small_app(Simpleperf())
    recording.kernel(["vfs_read"])
    read = recording.address("vfs_read")
    recording.sample(["main", read], period=5, cpu=3, time=2_000_000_000)
    recording.sample(["main", read + 1], period=6)
    recording.write(path)


@every_format
@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf])
def test_each_event_has_the_stacks_of_stackcollapse(scorch, export, format, recorder):
    random_recording(7, into=recorder(*map(Event, EVENTS))).write()
    expected = {event: scorch.folded("--event", event) for event in EVENTS}
    assert all(expected.values())
    assert fold_export(format, export(format)) == expected


@every_format
def test_any_number_of_jobs_gives_the_same_bytes(export, format):
    random_recording(8, samples=5000).write()
    assert export(format, "--jobs", 1) == export(format, "--jobs", 8)


@every_format
def test_hostile_names_stay_valid_text(export, format):
    name = 'say("</script>\\", \t\x01)'
    write_one_sample(b"cut \xe2\x82", name)
    assert fold_export(format, export(format)) == {"cpu-clock": {f"cut \ufffd\ufffd;{name}": 3}}


@every_format
def test_a_filter_that_leaves_nothing_gives_an_empty_export(export, format):
    assert fold_export(format, export(format, DEMO, "--include-pid", 1)) == {}


@every_format
def test_a_name_that_ends_in_gz_is_compressed_once(export, format):
    export(format, DEMO, "-o", "out.gz")
    written = Path("out.gz").read_bytes()
    assert (written if format == "pprof" else gzip.decompress(written)) == export(format, DEMO)


@every_format
def test_a_full_disk_is_an_error(scorch, format):
    assert "space" in scorch.refuses("export", "--format", format, DEMO, "-o", "/dev/full")


@every_format
def test_a_failure_leaves_the_old_output(scorch, format):
    Path("out").write_text("old")
    scorch.refuses("export", "--format", format, "missing.data", "-o", "out")
    assert Path("out").read_text() == "old"


@pytest.mark.parametrize("format", ["pprof", "speedscope", "jsonl", "csv"])
def test_size_follows_distinct_stacks(export, format):
    sizes = []
    for samples in (1, 2000):
        recording = small_app(Simpleperf())
        for _ in range(samples):
            recording.sample("main;work")
        recording.write()
        sizes.append(len(export(format)))
    assert sizes[1] < sizes[0] + 20


@pytest.mark.parametrize("format", sorted(set(READERS) - {"android-studio"}))
def test_a_wait_weighs_its_duration(export, format):
    write_waiting_app()
    stacks = {"app;main;work": 500, "app;main;idle": 2_000_000}
    assert fold_export(format, export(format)) == {"cpu-clock": stacks}


def test_a_trace_keeps_recorded_periods_and_switches(export):
    write_waiting_app()
    trace = export("android-studio")
    assert fold_export("android-studio", trace) == {
        "cpu-clock": {"app;main;work": 500},
        SCHED_SWITCH: {"app;main;idle": 1},
    }
    assert trace_records(trace)[6] == [
        {1: [0], 2: [2_001_000_001], 3: [100]},
        {1: [1], 2: [2_003_000_000], 3: [100]},
    ]


def test_a_trace_ends_chains_at_an_unmapped_caller_and_counts_losses(export):
    recording = small_app(Simpleperf())
    recording.sample(["main", 0x10, "work"])
    recording.lost(4)
    recording.write()
    trace = export("android-studio")
    assert fold_export("android-studio", trace) == {"cpu-clock": {"app;work": 1}}
    assert trace_records(trace)[2] == [{1: [1], 2: [4]}]


def test_a_trace_names_the_temporary_file_of_jit_code(export):
    recording = small_app(Simpleperf())
    recording.library("./TemporaryFile-ab12", ["void App.run()"])
    recording.sample("void App.run()")
    recording.write()
    (file,) = trace_records(export("android-studio"))[3]
    assert file[2] == [b"./TemporaryFile-ab12"]
    assert json_rows(export("jsonl"))[0]["binary"] == "[JIT cache]"


def test_firefox_has_a_marker_for_each_wait(export):
    write_waiting_app()
    (thread,) = json.loads(export("firefox"))["threads"]
    (marker,) = gecko_rows(thread["markers"])
    assert thread["stringTable"][marker["name"]] == "Off-CPU"
    assert (marker["startTime"], marker["endTime"]) == (2001, 2003)
    (cause,) = gecko_rows(marker["data"]["stack"]["samples"])
    assert cause["stack"] == gecko_rows(thread["samples"])[1]["stack"]


def test_firefox_orders_samples_by_time_and_gives_frames_categories(export):
    recording = small_app(Simpleperf())
    recording.kernel(["vfs_read"])
    recording.library("/app/base.vdex", ["com.App.run"])
    recording.library("/app/base.odex", ["com.App.compiled"])
    recording.library("/bin/app", ["start"])
    recording.sample("start;com.App.run;com.App.compiled;work;vfs_read", time=3_000_000_123)
    recording.comm(100, "renamed")
    recording.sample("start", time=2_000_000_000)
    recording.write()
    profile = json.loads(export("firefox"))
    (thread,) = profile["threads"]
    assert thread["name"] == "renamed"
    assert [row["time"] for row in gecko_rows(thread["samples"])] == [2000, 3000.000123]
    names = [category["name"] for category in profile["meta"]["categories"]]
    found = [names[frame["category"]] for frame in gecko_rows(thread["frameTable"])]
    assert found == ["User", "DEX", "OAT", "Native", "Kernel"]
    assert thread["stringTable"][0] == "start (in /bin/app)"


def test_firefox_warns_that_it_mixes_events(scorch):
    random_recording(1, into=Simpleperf(*map(Event, EVENTS))).write()
    assert "Firefox" in scorch("export", "--format", "firefox").err
    assert "Firefox" not in scorch("export", "--format=firefox", "--event=cpu-clock").err


@pytest.mark.parametrize("size", [8, 16, 20])
def test_pprof_has_build_ids_as_the_binary_has_them(export, size):
    recording = small_app(Simpleperf(), {"main": 1})
    recording.build_ids["/lib/libapp.so"] = bytes(range(1, size + 1))
    recording.write()
    profile = message(gzip.decompress(export("pprof")))
    (mapping,) = map(message, profile[3])
    assert profile[6][mapping[6][0]].decode() == bytes(range(1, size + 1)).hex()


def test_pprof_refuses_a_total_that_it_would_show_as_negative(scorch):
    Path("huge.folded").write_text(f"a;b {2**63}\n")
    assert "63 bits" in scorch.refuses("export", "--format", "pprof", "huge.folded")


def test_speedscope_opens_on_the_heaviest_thread_and_can_keep_time_order(export):
    recording = small_app(Simpleperf())
    recording.sample("main", tid=101)
    for stack, time in [("main", 10), ("main", 30), ("work", 20)]:
        recording.sample(stack, period=time, time=2_000_000_000 + time)
    recording.write()
    first, _ = json.loads(export("speedscope"))["profiles"]
    assert (first["name"], first["unit"]) == ("app (100/100) cpu-clock", "nanoseconds")
    assert first["weights"] == [40, 20]
    assert json.loads(export("speedscope", "--samples"))["profiles"][0]["weights"] == [10, 20, 30]


def test_a_row_sums_a_stack_in_one_recording(export):
    write_kernel_app("fleet/a.data")
    write_kernel_app("fleet/b.data")
    row = {
        "recording": "fleet/a.data",
        "event": "cpu-clock",
        "pid": 100,
        "tid": 100,
        "thread": "app",
        "off_cpu": False,
        "samples": 2,
        "weight": 11,
        "function": "vfs_read",
        "binary": "[kernel.kallsyms]",
        "address": "0xffffffff81001000",
        "stack": ["main", "vfs_read"],
        "binaries": ["/lib/libapp.so", "[kernel.kallsyms]"],
        "addresses": ["0x1000", "0xffffffff81001000"],
    }
    assert json_rows(export("jsonl", "-i", "fleet")) == [row, row | {"recording": "fleet/b.data"}]


@pytest.mark.parametrize("options", [[], ["--samples"], ["--addrs"]])
def test_csv_has_the_columns_of_jsonl(export, options):
    def as_cell(value):
        return ";".join(value) if isinstance(value, list) else json.dumps(value).strip('"')

    write_kernel_app()
    rows = json_rows(export("jsonl", *options))
    assert csv_rows(export("csv", *options)) == [
        {column: as_cell(value) for column, value in row.items()} for row in rows
    ]
    if options:
        assert [row["address"] for row in rows] == ["0xffffffff81001010", "0xffffffff81001011"]
    if options == ["--samples"]:
        assert (rows[0]["time_ns"], rows[0]["cpu"], rows[0]["weight"]) == (2_000_000_000, 3, 5)


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-[View draw]", "@SUM(A1)", "\t=1", "\r=1"])
def test_csv_keeps_a_formula_as_text(export, formula):
    write_one_sample(formula, formula)
    (row,) = csv_rows(export("csv"))
    assert row["thread"] == row["function"] == row["stack"] == "'" + formula


@pytest.mark.parametrize(
    "arguments, remedy",
    [
        ([], "--format pprof|"),
        (["--format", "pproff"], "pprof"),
        (["--format", "pprof", "--samples"], "--samples"),
        (["--format", "android-studio", DEMO], "one recording"),
    ],
)
def test_usage_errors(scorch, arguments, remedy):
    assert remedy in scorch.refuses("export", DEMO, *arguments, status=2)


def test_binary_output_stays_off_a_terminal(scorch):
    controller, terminal = pty.openpty()
    command = [scorch.path, "export", "--format", "pprof", DEMO]
    done = subprocess.run(command, stdout=terminal, stderr=subprocess.PIPE, timeout=60)
    os.close(terminal)
    os.close(controller)
    assert done.returncode == 2 and b"-o" in done.stderr


@pytest.mark.parametrize("format", ["firefox", "android-studio"])
@pytest.mark.parametrize("longest, kept", [(0, 255), (1, 126), (2, 114), (3, 2)])
def test_short_runs_of_broken_stacks_can_be_removed(scorch, format, longest, kept):
    """Each period is a bit. Another thread's whole stacks end no gap."""
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libc.so", ["__start_thread", "work", "idle"])
    recording.fork(100, 100, tid=101)
    for bit, stack in enumerate("work __start_thread;work work work".split()):
        recording.sample(stack, period=1 << bit, tid=100)
    recording.sample("__start_thread;idle", period=1, tid=100)
    for bit in 4, 5, 6:
        recording.sample("work", period=1 << bit, tid=100)
        recording.sample("__start_thread;idle", period=1, tid=101)
    recording.sample("__start_thread;idle", period=1, tid=100)
    recording.sample("work", period=128, tid=100)
    recording.write()
    result = scorch("export", "--format", format, "--remove-gaps", longest)
    (stacks,) = fold_export(format, result.stdout).values()
    assert sum(weight for stack, weight in stacks.items() if stack.endswith("work")) == kept
    assert stacks["app;__start_thread;idle"] == 5
    assert ("left out" in result.err) == bool(longest)


@pytest.mark.parametrize("option", ["--remove-gaps=3", "--plain-types"])
def test_an_option_of_another_format_is_refused(scorch, option):
    scorch.refuses("export", "--format", "csv", option, DEMO, status=2)


@pytest.mark.parametrize("format", ["pprof", "firefox", "speedscope", "android-studio", "csv"])
def test_addrs_gets_a_warning_where_it_changes_nothing(scorch, format):
    plain = scorch("export", "--format", format, DEMO)
    result = scorch("export", "--format", format, "--addrs", DEMO)
    assert ("--addrs" in result.err) == (result.stdout == plain.stdout) == (format != "csv")


@pytest.mark.parametrize("options, separator", [([], ":"), (["--plain-types"], "_")])
def test_pprof_types(export, options, separator):
    names = ["task-clock:u", "task-clock:k"]
    recording = small_app(LinuxPerf(*(Event(name, kind=(1, 1)) for name in names)))
    for event in 0, 0, 1:
        recording.sample("main;work", event=event, period=700)
    recording.write()
    profile = message(gzip.decompress(export("pprof", *options)))

    def types(field):
        return [profile[6][message(kind)[1][0]].decode() for kind in profile[field]]

    assert types(1) == [name.replace(":", separator) for name in names]
    assert (types(11), profile[12]) == (types(1)[:1], [700])
    assert len(profile[2]) == 1, "the events of one stack share a sample"
