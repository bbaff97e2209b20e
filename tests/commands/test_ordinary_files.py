"""Inputs as people keep them: compressed, in folders, or written by other tools."""

import gzip
import json
import os
from pathlib import Path

import pytest
from support import KERNEL_PID, Event, LinuxPerf, Simpleperf, random_recording, small_app
from support.encoding import zstd
from support.recording import KERNEL_PATH, KERNEL_START

GUEST_KERNEL, GUEST_USER = 4, 5


def put(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def recording_of(weight):
    return small_app(Simpleperf(), {"main": weight}).to_bytes()


def test_decimal_counts_keep_their_shares_also_across_files(scorch):
    put("a.folded", "a;b 0.25\na;c 1.5")
    put("b.folded", "a;b 2.125\n")
    assert scorch.folded("a.folded", "b.folded") == {"a;b": 2375000, "a;c": 1500000}


@pytest.mark.parametrize(
    "files", [["part.folded", "whole.folded"], ["whole.folded", "part.folded"]]
)
def test_decimal_and_whole_counts_are_summed_and_compared(scorch, files):
    put("part.folded", "a;b 0.5\na;c 1.5\n")
    put("whole.folded", "a;b 3\na;d 1\n")
    assert scorch.folded(*files) == {"a;b": 3500000, "a;c": 1500000, "a;d": 1000000}
    assert scorch("report", "--sort", "symbol", *files).rows[0] == ["58.33%", "b"]
    put("whole.folded", "a;b 1000\na;c 1000\n")
    for count, status in [("1010.5", 0), ("1500.5", 3), ("500.5", 3)]:
        put("part.folded", f"a;b {count}\na;c {2000 - float(count)}\n")
        scorch("diff", "--fail-above", "0.1", *files, status=status)


def test_counts_too_large_for_one_unit_stay_apart(scorch):
    files = put("part.folded", "a;b 0.5\n"), put("whole.folded", f"a;b {2**63}\n")
    assert "leaving out" in scorch("stackcollapse", *files).err


def test_an_empty_stack_counts(scorch):
    assert scorch.folded(put("in", " 4\na;b 3\n")) == {"unknown": 4, "a;b": 3}
    assert scorch("stackcollapse", "in", "--log", "warning").err == ""


def test_two_counts_in_every_line_are_a_diff(scorch):
    assert "scorch diff" in scorch.refuses("report", put("in", "a;b 1 2.5\n 3 4\nlog\na 0 7\n"))
    assert scorch.folded(put("in", "a;step 1 2\na;b 3\n")) == {"a;step 1": 2, "a;b": 3}


@pytest.mark.parametrize("pack", [gzip.compress, zstd])
def test_any_input_may_be_compressed(scorch, pack):
    random_recording(1).write()
    expected = scorch.folded()
    outputs = [["script"], ["stackcollapse"], ["export", "--format", "android-studio"]]
    for data in [Path("perf.data").read_bytes(), *(scorch(*words).stdout for words in outputs)]:
        assert scorch.folded(put("packed", pack(data))) == expected
        in_two_streams = pack(data[:999]) + pack(data[999:])
        assert scorch.folded("-i", "-", stdin=in_two_streams) == expected


@pytest.mark.parametrize("pack", [gzip.compress, zstd])
def test_a_cut_or_damaged_compressed_input_is_reported(scorch, pack):
    packed = pack(b"a;b 1\n")
    result = scorch("stackcollapse", put("cut", packed[:-2]))
    assert result.out == "a;b 1\n" and "cut short" in result.err
    scorch("stackcollapse", "cut", "--strict", status=1)
    assert "cut short" in scorch.refuses("stackcollapse", put("stub", packed[:5]))
    spoilt = packed[:-1] + bytes([packed[-1] ^ 1])
    assert "damaged" in scorch.refuses("stackcollapse", put("spoilt", spoilt))
    put("perf.data", recording_of(1))
    assert "cut short" in scorch.refuses("report", "--proguard-mapping-file", "cut")


def test_a_zstd_file_cannot_ask_for_any_amount_of_memory(scorch):
    gigabyte_window = b"\x28\xb5\x2f\xfd\x04\xa0"
    assert "--long" in scorch.refuses("report", put("in", gigabyte_window + bytes(8)))


def test_utf16_is_never_guessed_or_mended(scorch):
    assert scorch.folded(put("in", "a;\U0001f525 1\n".encode("utf-16"))) == {"a;\U0001f525": 1}
    scorch.refuses("report", put("bare", "a;b 1\n".encode("utf-16-le")))
    assert "UTF-16" in scorch.refuses("report", put("odd", "a;b 1\n".encode("utf-16") + b"x"))
    redirected = recording_of(1).decode("latin-1").encode("utf-16")
    assert "PowerShell" in scorch.refuses("report", put("perf.data", redirected))


@pytest.mark.parametrize("text", ["", "# Nothing yet\nCLOCK monotonic\n"])
def test_a_filter_file_without_a_range_gets_a_warning(scorch, text):
    put("perf.data", recording_of(1))
    result = scorch("stackcollapse", "--filter-file", put("ranges", text))
    assert result.out == "app;main 1\n" and "warning: ranges: " in result.err
    trace = scorch("export", "--format", "android-studio", "--filter-file", "ranges")
    assert "warning: ranges: " in trace.err


def test_a_file_reached_twice_through_a_folder_counts_once(scorch):
    put("runs/b.data", recording_of(1))
    put("runs/copy.data", recording_of(1))
    os.symlink("b.data", "runs/a.data")
    os.link("runs/b.data", "runs/hard.data")
    for inputs in (["runs"], ["runs", "runs/"], ["runs", "runs/b.data"], ["runs/b.data"] * 2):
        assert scorch.folded(*inputs) == {"app;main": 2}


def test_a_folder_has_compressed_recordings_but_not_their_leftovers(scorch):
    put("runs/a.data", recording_of(1))
    put("runs/a.data.gz", gzip.compress(recording_of(1)))
    put("runs/b.zst", zstd(recording_of(20)))
    put("runs/b.data.old.gz", gzip.compress(recording_of(300)))
    put("runs/notes.gz", gzip.compress(b"notes"))
    result = scorch("stackcollapse", "runs")
    assert (result.out, result.err) == ("app;main 21\n", "")


def test_mixed_kinds_in_a_folder_get_a_warning(scorch):
    put("runs/a.folded", "app;main 50\n")
    assert scorch.folded("runs") == {"app;main": 50}
    put("runs/b.data", recording_of(1))
    result = scorch("stackcollapse", "runs")
    assert result.out == "app;main 1\n" and "a.folded: folded stacks are left out" in result.err
    scorch("export", "--format", "android-studio", "runs/b.data", "-o", "runs/b.trace")
    assert "count twice" in scorch("stackcollapse", "runs").err


def test_nothing_in_a_binary_cache_is_a_recording(scorch):
    Path("kept").mkdir()
    small_app(LinuxPerf(), {"main": 7}).write("kept/perf.data")
    put("kept/binary_cache/src/test.data", recording_of(100))
    put("kept/binary_cache/src/test.trace", "no trace")
    result = scorch("stackcollapse", "kept")
    assert (result.out, result.err) == ("app;main 7\n", "")
    scorch("export", "--format", "android-studio", "kept", "-o", "app.trace")
    assert scorch.folded("app.trace") == {"app;main": 7}


@pytest.mark.parametrize(
    "command", [["report"], ["script"], ["flamegraph"], ["export", "--format", "jsonl"]]
)
def test_an_output_never_replaces_a_recording(scorch, command):
    put("perf.data", recording_of(1))
    for content in (recording_of(2), gzip.compress(recording_of(2))):
        assert "is a recording" in scorch.refuses(*command, "-o", put("precious", content))
        assert Path("precious").read_bytes() == content
    scorch(*command, "-o", put("earlier", "a;b 1\n"))


@pytest.mark.parametrize("kind", ["pid", "tid"])
def test_an_id_after_a_flag_of_stackcollapse_is_a_usage_error(scorch, kind):
    message = scorch.refuses("stackcollapse", f"--{kind}", "8380", status=2)
    assert f"--include-{kind} 8380" in message
    put("8380", recording_of(1))
    assert scorch("stackcollapse", f"--{kind}", "8380").lines


def test_an_input_that_names_no_architecture_has_none(scorch):
    put("perf.data", recording_of(1))
    scorch("export", "--format", "android-studio", "-o", "app.trace")
    for path in ("app.trace", put("in.folded", "a;b 1\n")):
        assert json.loads(scorch("report", "--json", path).out)["arch"] == "unknown"


@pytest.mark.parametrize("name", ["cpu-clock", "pmu/event=1,edge/"])
def test_event_type_info_may_have_more_fields(scorch, name):
    recording = small_app(Simpleperf(), {"main": 1})
    recording.meta["event_type_info"] = f"other,0,0,1,0,1,0\n{name},1,0,5,6,7,8"
    recording.write()
    assert f"Event: {name} (" in scorch("report").out


@pytest.mark.parametrize(
    "little, big, weight",
    [
        ("armv8_cortex_a55", "armv9_cortex_x2", 7),
        ("armv8_pmuv3_0", "armv8_pmuv3_1", 7),
        ("apple_icestorm_pmu", "apple_firestorm_pmu", 7),
        ("armv8_cortex_a55", "arm_dsu_0", 5),
        ("arm_dsu_0", "arm_dsu_1", 5),
    ],
)
def test_the_kinds_of_core_are_one_event_but_other_units_are_not(scorch, little, big, weight):
    events = [Event(f"{unit}/cycles/u", kind=(8 + n, 17)) for n, unit in enumerate([little, big])]
    recording = small_app(LinuxPerf(*events), {"a": 5})
    recording.sample("a", period=2, event=1)
    recording.write()
    assert scorch.folded() == {"app;a": weight}


def mark_last_record(recording, mode):
    record = bytearray(recording.records[-1])
    record[4] = record[4] & ~7 | mode
    recording.records[-1] = bytes(record)


def with_guests_mapping(**options):
    recording = LinuxPerf(**options)
    recording.comm(100, "app")
    start = recording.library("/opt/host.so", ["host"])
    recording.library("/opt/marked.so", ["marked"], start=start)
    mark_last_record(recording, GUEST_USER)
    recording.sample("host")
    recording.finish_round()
    return recording


@pytest.mark.parametrize("options", [{}, {"pipe": True}, {"compressed": True}])
def test_without_a_guest_its_mappings_are_the_hosts(scorch, options):
    data = with_guests_mapping(**options).write().read_bytes()
    assert scorch.folded() == {"app;marked": 1}
    assert scorch.folded("-i", "-", "--symfs", "binary_cache", stdin=data) == {"app;marked": 1}


@pytest.mark.parametrize("proof", ["kernel", "sample"])
def test_a_guest_may_show_itself_after_its_mappings(scorch, proof):
    recording = with_guests_mapping()
    if proof == "kernel":
        recording.mmap("[guest.kernel.kallsyms]", KERNEL_START, 0x1000, pid=KERNEL_PID)
    else:
        recording.sample([KERNEL_START])
    mark_last_record(recording, GUEST_KERNEL)
    recording.write()
    assert scorch.folded()["app;host"] == 1


@pytest.mark.parametrize("path", ["kept/run", "kept/run/data", "kept"])
def test_a_kcore_folder_names_the_kernel(scorch, path):
    symbols = f"{KERNEL_START:x} T _text\n{KERNEL_START + 0x100:x} t clear_pages\n"
    put("kept/run/kcore_dir/kallsyms", symbols)
    recording = small_app(LinuxPerf())
    recording.mmap(KERNEL_PATH + "_text", KERNEL_START, 0x1000, offset=KERNEL_START, pid=KERNEL_PID)
    recording.sample([KERNEL_START + 0x108])
    recording.write("kept/run/data")
    assert scorch.folded(path) == {"app;clear_pages": 1}


def test_the_kinds_of_core_are_one_event_also_when_their_names_are_lost(scorch):
    recording = small_app(LinuxPerf(*(Event("", kind=(0, pmu << 32)) for pmu in (8, 9))), {"a": 5})
    recording.sample("a", period=2, event=1)
    recording.write()
    assert scorch.folded() == {"app;a": 7}
