"""The lines and the instructions in a jitdump."""

import re
from pathlib import Path

import pytest
from support import Event, LinuxPerf, jitdump
from support.source_lines import NO_LINE, lines_of

PID, CODE = 4_900_002, 0x7F0000000000
NOPS = b"\x90" * 0x100


def record(records, *samples, padding=0, clock=1):
    """Each sample is a time and an offset. They weigh 1, 10, 100..."""
    Path(f"jit-{PID}.dump").write_bytes(jitdump.header(padding) + records)
    recording = LinuxPerf(Event(clock_id=clock))
    recording.comm(PID, "vm", time=1)
    recording.mmap(f"/gone/jit-{PID}.dump", 0x1000, 0x1000, time=2)
    recording.mmap("//anon", CODE, 0x10000, time=3)
    for number, (time, offset) in enumerate(samples):
        recording.sample([CODE + offset], time=time, period=10**number)
    recording.write()


@pytest.mark.parametrize("clock", [1, None])
@pytest.mark.parametrize(
    "padding, first, added",
    [(0, 2, 0), (jitdump.V8_PADDING, 2, 0x40), (0, 0, 0x40)],
    ids=["plain", "V8", "LLVM"],
)
def test_lines_start_where_the_runtime_meant(scorch, clock, padding, first, added):
    table = jitdump.lines(CODE, [(first + added, "/a.js", 7), (0x20 + added, b"\xff", 9)])
    samples = (20, 0x1F), (21, 0x20), (22, 0xFF)
    record(table + jitdump.load(10, CODE, "f", NOPS), *samples, padding=padding, clock=clock)
    assert lines_of(scorch) == {("f", "/a.js:7"): 1, ("f", "/a.js:9"): 110}


def test_replaced_and_moved_code_keeps_its_own_lines(scorch):
    records = jitdump.lines(CODE, [(0, "a.js", 1)]) + jitdump.load(10, CODE, "f", NOPS)
    records += jitdump.move(30, CODE + 0x1000, 0x100)
    records += jitdump.lines(CODE, [(0, "a.js", 2)]) + jitdump.load(30, CODE, "f", NOPS, 1)
    records += jitdump.load(50, CODE, "f", NOPS, 2)
    record(records, (20, 8), (40, 8), (41, 0x1008), (60, 8))
    assert lines_of(scorch) == {("f", "a.js:1"): 101, ("f", "a.js:2"): 10, ("f", NO_LINE): 1000}
    rows = [line.split() for line in scorch("annotate", "--symbol", "f", "--raw-period").lines]
    assert ["101", "101", "1"] in rows and ["10", "10", "2"] in rows


@pytest.mark.parametrize("stray", [b"\xb0\x17\xc2\x55", b"Q\0\0\0", b"AB\0D", b"\1bcd"])
def test_a_damaged_line_record_gives_no_line(scorch, stray):
    path = stray + b"/project/module.js"
    table = jitdump.lines(CODE, [(0, path, 1), (8, path, 2)])
    record(table + jitdump.load(10, CODE, "f", NOPS), (20, 0), (21, 9))
    assert lines_of(scorch) == {("f", NO_LINE): 11}
    assert "its record in the jitdump is damaged" in scorch("annotate").out


def v8_code(time, address, name, path, lines):
    """An entry for every 16 bytes."""
    table = jitdump.lines(address, [(0x40 + 16 * i, path, line) for i, line in enumerate(lines)])
    return table + jitdump.load(time, address, name, NOPS, time)


@pytest.mark.parametrize("path", [b"/my app/a.js", b"\xf1\xaf\2\0\0\0\0\0a.js"])
@pytest.mark.parametrize(
    "baseline, inlined, expected",
    [
        ([6, 8], 20, {"/my app/a.js:6": 1, NO_LINE: 10, "/my app/a.js:8": 100}),
        ([6, 8], 7, {NO_LINE: 111}),
        ([], 20, {NO_LINE: 111}),
    ],
    ids=["inlined from afar", "inlined among its own lines", "no baseline code"],
)
def test_optimised_v8_code_has_only_lines_of_its_own(scorch, path, baseline, inlined, expected):
    name = "get f /my app/a.js:5:3"
    records = v8_code(10, CODE + 0x1000, f"JS:^{name}", path, baseline) if baseline else b""
    records += v8_code(11, CODE, f"JS:*{name}", path, [6, inlined, 8])
    record(records, (20, 0), (21, 16), (22, 32), padding=jitdump.V8_PADDING)
    assert {at: weight for (_, at), weight in lines_of(scorch).items()} == expected
    assert "V8 may have inlined it" in scorch("annotate", "--symbol", "get f").out


def test_a_v8_that_names_inlined_files_is_believed(scorch):
    table = jitdump.lines(CODE, [(0x40, "/a.js", 6), (0x50, "/b.js", 7)])
    records = table + jitdump.load(10, CODE, "JS:*f /a.js:5:3", NOPS)
    record(records, (20, 0), (21, 16), padding=jitdump.V8_PADDING)
    assert {at for _, at in lines_of(scorch)} == {"/a.js:6", "/b.js:7"}


def test_annotate_shows_the_logged_instructions(scorch):
    multiply = b"\x90\x69\xc0\x37\x9e\x00\x00\xc3"
    records = jitdump.lines(CODE, [(1, "a.js", 1)]) + jitdump.unwinding(bytes(8), bytes(20))
    record(records + jitdump.load(10, CODE, "f", multiply), (20, 1))
    Path("a.js").write_text("x *= 40503;\n")
    listing = scorch("annotate", "--asm").out
    assert re.search(r"x \*= 40503;\n.*100.00%.*7f0000000001:\s+imul.*(40503|0x9e37)", listing)
