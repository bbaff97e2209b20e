"""`scorch script`."""

import struct

import pytest
from support import Event, Field, LinuxPerf, Simpleperf, random_recording, small_app
from support.events import TRACEPOINT, tracepoint_format


def test_the_layout_is_that_of_report_sample_py(scorch):
    recording = small_app(Simpleperf())
    recording.sample(["main", 0x999, "work"], tid=101, cpu=3, time=12_000_345_999, period=7)
    recording.write("old-style.data")
    assert scorch("script", "old-style.data").out == (
        "app\t100/101 [003] 12.000345: 7 cpu-clock:\n"
        "\t        70001110 work (/lib/libapp.so)\n"
        "\t             999 unknown[+999] (unknown)\n"
        "\t        70001010 main (/lib/libapp.so)\n"
        "\n"
    )


def test_every_sample_of_every_event_is_printed_in_order(scorch):
    recording = random_recording(1, into=Simpleperf(Event("cpu-cycles"), Event("page-faults")))
    recording.write()
    blocks = [block.splitlines() for block in scorch("script").out.split("\n\n")[:-1]]
    assert len(blocks) == len(recording.samples)
    for (head, *frames), sample in zip(blocks, recording.samples):
        assert head.endswith(f": {sample.period} {recording.events[sample.event].name}:")
        assert [frame.split()[1] for frame in reversed(frames)] == sample.stack


def test_the_header_quotes_arguments_and_keeps_each_value_on_one_line(scorch):
    recording = small_app(Simpleperf(), {"main": 1})
    recording.cmdline = ["simpleperf", "record", "my app"]
    recording.meta = {"notes": "two\nlines", "empty": "", "bytes": b"caf\xe9"}
    recording.write()
    assert scorch("script", "--header").stdout.splitlines()[:8] == [
        b"# ========",
        b'# cmdline : simpleperf record "my app"',
        b"# arch : aarch64",
        b"# notes : two lines",
        b"# empty : ",
        b"# bytes : caf\xe9",
        b"# ========",
        b"#",
    ]


def tracepoint_recording(recorder, raw):
    fields = [
        ("char comm[8]", 8, True),
        ("int delta", 4, True),
        ("__data_loc char[] path", 4, True),
        ("unsigned short pair[2]", 4, False),
    ]
    recording = recorder(Event("fs:open", Field.USUAL | Field.RAW, kind=(TRACEPOINT, 7)))
    recording.tracepoints([("fs", tracepoint_format("open", 7, fields))])
    small_app(recording).sample("main", raw=raw)
    return recording


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf, lambda e: LinuxPerf(e, pipe=True)])
def test_tracepoint_fields_are_shown_on_request(scorch, recorder):
    raw = struct.pack("<HBBi8siHHHH", 7, 1, 0, 100, b"app", -5, 28, 5, 1, 2) + b"/tmp\0"
    tracepoint_recording(recorder, raw).write()
    assert "tracing data" not in scorch("script").out
    assert scorch("script", "--show_tracing_data").lines[2:-1] == [
        "\ttracing data:",
        "\t\tcommon_type : 7",
        "\t\tcommon_flags : 1",
        "\t\tcommon_preempt_count : 0",
        "\t\tcommon_pid : 100",
        "\t\tcomm : app",
        "\t\tdelta : -5",
        "\t\tpath : /tmp",
        "\t\tpair : (1, 2)",
    ]


def test_raw_data_shorter_than_its_format_costs_only_the_missing_fields(scorch):
    tracepoint_recording(Simpleperf, struct.pack("<HBBi", 7, 1, 0, 100)).write()
    output = scorch("script", "--show_tracing_data").out
    assert "main" in output and "delta : 0" not in output


def test_the_strings_of_newer_kernels_are_text(scorch):
    fields = [("char comm[TASK_COMM_LEN]", 16, True), ("__rel_loc char[] path", 4, True)]
    recording = LinuxPerf(Event("fs:open", Field.USUAL | Field.RAW, kind=(TRACEPOINT, 7)))
    recording.tracepoints([("fs", tracepoint_format("open", 7, fields))])
    small_app(recording).sample("main", raw=struct.pack("<8x16sHH", b"app", 1, 5) + b"-/tmp\0")
    recording.write()
    lines = scorch("script", "--show_tracing_data").lines
    assert lines[-3:-1] == ["\t\tcomm : app", "\t\tpath : /tmp"]
