"""Names for code that a runtime compiled while it ran."""

import struct
from pathlib import Path

import pytest
from support import Event, FileType, LinuxPerf, Simpleperf, Symbol, elf_file

PID = 4_900_001  # Above the kernel's largest, so no running process has left a map for it.
CODE = 0x7F0000000000


def runtime(memory="//anon"):
    recording = LinuxPerf()
    recording.comm(PID, "vm")
    recording.mmap(memory, CODE, 0x10000)
    return recording


def jitdump(*loads):
    """Each load is (time, address, size, name)."""
    dump = struct.pack("<6I2Q", 0x4A695444, 1, 40, 62, 0, PID, 0, 0)
    for index, (time, address, size, name) in enumerate(loads):
        body = struct.pack("<2I4Q", PID, PID, address, address, size, index)
        body += name.encode() + bytes(1 + size)
        dump += struct.pack("<2IQ", 0, 16 + len(body), time) + body
    return dump


@pytest.mark.parametrize("memory", ["//anon", "[anon:v8]", "/memfd:doublemapper (deleted)"])
def test_a_perf_map_beside_the_recording(scorch, memory):
    recording = runtime(memory)
    recording.sample([CODE + 0x10, CODE + 0x110])
    recording.write()
    assert "cause     no JIT map" in scorch("symbols").out
    Path(f"perf-{PID}.map").write_text(f"{CODE:x} 100 outer\r\n{CODE + 0x100:x} 20 JS:*hot a.js")
    assert scorch.folded() == {"vm;outer;JS:*hot a.js": 1}
    assert scorch("report", "--sort", "dso").rows[0][1] == f"/tmp/perf-{PID}.map"


def test_a_later_line_replaces_an_earlier_and_a_bad_one_is_named(scorch):
    recording = runtime()
    recording.sample([CODE + 0x48])
    recording.sample([CODE + 0x900])
    recording.write()
    Path(f"perf-{PID}.map").write_text(f"{CODE + 0x40:x} 10 old\nbroken\n{CODE:x} 100 new\n")
    result = scorch("stackcollapse")
    assert "vm;new 1" in result.lines and f"perf-{PID}.map: line 2" in result.err
    assert "cause     not in the JIT map" in scorch("symbols").out


def test_a_jitdump_is_found_through_its_mapping(scorch):
    dump = Path("out", f"jit-{PID}.dump").absolute()
    dump.parent.mkdir()
    dump.write_bytes(jitdump((1, CODE, 0x20, "compiled")))
    recording = runtime()
    recording.mmap(str(dump), 0x1000, 0x1000)
    recording.sample([CODE + 0x10])
    recording.write()
    assert scorch.folded() == {"vm;compiled": 1}


def test_simpleperf_maps_a_stored_symbol_map_by_itself(scorch):
    recording = Simpleperf()
    symbols = [Symbol(CODE + 0xFF0, 0x20, "first"), Symbol(CODE + 0x9000, 8, "second")]
    recording.store_symbols(f"perf-{PID}.map", symbols, FileType.SYMBOL_MAP)
    recording.comm(PID, "vm")
    recording.sample([CODE + 0x1008, CODE + 0x9004])
    recording.write()
    assert scorch.folded() == {"vm;first;second": 1}


def test_a_range_of_a_kept_jit_cache(scorch):
    image = elf_file([Symbol(0x1000, 0x20, "a.B.hot")])
    Path("root").mkdir()
    Path("root/x_jit_app_cache").write_bytes(bytes(40) + image)
    recording = Simpleperf()
    recording.comm(PID, "vm")
    recording.mmap(f"/x_jit_app_cache:40-{40 + len(image)}", 0x1000, 0x20, prot=0x4005)
    recording.sample([0x1010])
    recording.write()
    report = scorch("report", "--sort", "dso,symbol", "--symfs", "root")
    assert report.rows[0][1:] == ["[JIT app cache]", "a.B.hot"]


def test_each_range_of_a_jit_cache_keeps_its_own_names(scorch):
    recording = Simpleperf()
    recording.comm(PID, "vm")
    for path, name in [
        ("/x_jit_app_cache:0-40", "a.B.first"),
        ("/x_jit_app_cache:40-80", "a.B.second"),
        ("/x_jit_zygote_cache:0-40", "a.B.third"),
    ]:
        recording.store_symbols(path, [Symbol(0x1000, 0x10, name)], FileType.ELF)
        recording.mmap(path, 0x1000, 0x20, prot=0x4005)
        recording.sample([0x1008])
        recording.sample([0x1018])
    recording.write()
    assert sorted(row[1:] for row in scorch("report", "--sort", "dso,symbol").rows) == [
        ["[JIT app cache]", "a.B.first"],
        ["[JIT app cache]", "a.B.second"],
        ["[JIT app cache]", "x_jit_app_cache:0-40[+1018]"],
        ["[JIT app cache]", "x_jit_app_cache:40-80[+1018]"],
        ["[JIT zygote cache]", "a.B.third"],
        ["[JIT zygote cache]", "x_jit_zygote_cache:0-40[+1018]"],
    ]


@pytest.mark.parametrize(
    "clock, expected", [(1, {"vm;first": 1, "vm;second": 2}), (None, {"vm;second": 3})]
)
def test_replaced_code_keeps_its_name_on_the_monotonic_clock(scorch, clock, expected):
    Path(f"jit-{PID}.dump").write_bytes(
        jitdump((100, CODE, 0x20, "first"), (300, CODE, 0x20, "second"))
    )
    recording = LinuxPerf(Event(clock_id=clock))
    recording.comm(PID, "vm", time=1)
    recording.mmap(f"/gone/jit-{PID}.dump", 0x1000, 0x1000, time=2)
    recording.mmap("//anon", CODE, 0x1000, time=150)
    recording.sample([CODE + 8], time=200)
    recording.sample([CODE + 8], time=400, period=2)
    recording.write()
    assert scorch.folded() == expected


@pytest.mark.parametrize("clock", [1, None])
@pytest.mark.parametrize("jobs", [1, 2, 8])
def test_a_jitdump_names_only_the_samples_after_its_mapping(scorch, clock, jobs):
    Path(f"jit-{PID}.dump").write_bytes(jitdump((1, CODE, 0x20, "compiled")))
    recording = LinuxPerf(Event(clock_id=clock))
    recording.comm(PID, "vm", time=1)
    recording.mmap("//anon", CODE, 0x1000, time=2)
    for time in range(10, 3010):
        recording.sample([CODE + 8], time=time)
    recording.mmap(f"/gone/jit-{PID}.dump", 0x1000, 0x1000, time=4000)
    for time in range(5000, 5007):
        recording.sample([CODE + 8], time=time)
    recording.write()
    assert scorch.folded("--jobs", jobs) == {"vm;unknown": 3000, "vm;compiled": 7}
