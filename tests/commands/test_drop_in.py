"""libsimpleperf_report.so, called through ctypes as upstream's wrapper calls it."""

import ctypes
import struct
from ctypes import POINTER, c_bool, c_char, c_char_p, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

import pytest
from support import SCHED_SWITCH, Event, Field, LinuxPerf, ReadFormat, Simpleperf
from support import random_recording, small_app
from support.encoding import u64
from support.events import FILLER, tracepoint_format
from support.scheduling import MS, Schedule

NO_END = 2**64 - 1


def layout(**fields):
    return type("Layout", (ctypes.Structure,), {"_fields_": list(fields.items())})


Sample = layout(
    ip=c_uint64,
    pid=c_uint32,
    tid=c_uint32,
    thread=c_char_p,
    time=c_uint64,
    in_kernel=c_uint32,
    cpu=c_uint32,
    period=c_uint64,
    address=c_uint64,
)
TraceField = layout(
    name=c_char_p, offset=c_uint32, size=c_uint32, count=c_uint32, signed=c_uint32, dynamic=c_uint32
)
EventType = layout(name=c_char_p, size=c_uint32, count=c_uint32, fields=POINTER(TraceField))
Mapping = layout(start=c_uint64, end=c_uint64, offset=c_uint64)
Symbol = layout(
    binary=c_char_p,
    vaddr=c_uint64,
    name=c_char_p,
    start=c_uint64,
    size=c_uint64,
    mapping=POINTER(Mapping),
)
Callers = layout(count=c_uint32, items=POINTER(layout(ip=c_uint64, symbol=Symbol)))
Counters = layout(count=c_size_t, items=POINTER(layout(name=c_char_p, id=c_uint64, total=c_uint64)))
# The rest are read as whole ints, as the wrapper reads some of them.
RESULTS = {
    "CreateReportLib": c_void_p,
    "GetSupportedTraceOffCpuModes": c_char_p,
    "GetNextSample": POINTER(Sample),
    "GetEventOfCurrentSample": POINTER(EventType),
    "GetSymbolOfCurrentSample": POINTER(Symbol),
    "GetCallChainOfCurrentSample": POINTER(Callers),
    "GetEventCountersOfCurrentSample": POINTER(Counters),
    "GetTracingDataOfCurrentSample": POINTER(c_char),
    "GetProcessNameOfCurrentSample": c_char_p,
    "GetBuildIdForPath": c_char_p,
    "GetFeatureSection": POINTER(layout(data=POINTER(c_char), size=c_uint32)),
    "GetAllBuildIds": POINTER(layout(bytes=POINTER(c_char), path=c_char_p)),
    "GetThread": layout(pid=c_int, tid=c_int, name=c_char_p),
    "ReadSymbolsForPath": POINTER(Symbol),
    "ConvertPerfTimeToHWTime": c_uint64,
    "ConvertHWTimeToPerfTime": c_uint64,
    "ConvertETMAddressToVaddrInFile": layout(path=c_char_p, vaddr=c_uint64),
    "ReportUtils_Create": c_void_p,
    "ReportUtils_DeObfuscateJavaMethods": c_bool,
}


class Handle:
    """Each attribute is the library's function of that name, with the handle filled in."""

    def __init__(self, library, create="CreateReportLib"):
        self.library = library
        self.handle = c_void_p(getattr(library, create)())

    def __getattr__(self, name):
        return lambda *arguments: getattr(self.library, name)(self.handle, *arguments)

    def stack(self):
        callers = self.GetCallChainOfCurrentSample()[0]
        outwards = [entry.symbol for entry in callers.items[: callers.count]]
        return [*reversed(outwards), self.GetSymbolOfCurrentSample()[0]]

    def folded(self):
        stacks = {}
        while sample := self.GetNextSample():
            stack = b";".join([sample[0].thread, *(frame.name for frame in self.stack())]).decode()
            stacks[stack] = stacks.get(stack, 0) + sample[0].period
        return stacks

    def feature(self, name):
        section = self.GetFeatureSection(name)
        return section[0].data[: section[0].size] if section else None


def words(*texts):
    return (c_char_p * len(texts))(*texts), len(texts)


@pytest.fixture(scope="module")
def library(scorch):
    if scorch.is_sanitized:
        pytest.skip("Python cannot load a library with sanitizers")
    loaded = ctypes.CDLL(str(scorch.path.parent / "libsimpleperf_report.so"))
    for name, result in RESULTS.items():
        getattr(loaded, name).restype = result
    return loaded


@pytest.fixture
def lib(library):
    handle = Handle(library)
    yield handle
    handle.DestroyReportLib()


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf])
def test_perf_data_is_read_as_stackcollapse_reads_it(scorch, lib, recorder):
    random_recording(1, into=recorder()).write()
    assert lib.folded() == scorch.folded()
    assert not lib.GetNextSample()


def test_every_field_of_a_sample(lib):
    recording = small_app(Simpleperf(Event(fields=Field.USUAL | Field.ADDR)))
    recording.library("/lib/libc.so", ["open", "pread"], start=0x5000_0000)
    recording.kernel(["vfs_read"])
    recording.comm(100, b"cut \xe2", tid=101)
    recording.sample([0x50, "pread", "vfs_read"], tid=101, cpu=2, period=9, time=5_000_000_000)
    recording.write()
    sample = lib.GetNextSample()[0]
    assert (sample.ip, sample.in_kernel) == (recording.address("vfs_read"), 1)
    assert (sample.pid, sample.tid, sample.thread.decode()) == (100, 101, "cut \ufffd")
    assert (sample.time, sample.cpu, sample.period, sample.address) == (5_000_000_000, 2, 9, FILLER)
    assert lib.GetProcessNameOfCurrentSample() == b"app"
    assert lib.GetEventOfCurrentSample()[0].name == b"cpu-clock"
    assert lib.GetCallChainOfCurrentSample()[0].items[0].ip == recording.address("pread")
    assert [
        (s.binary, s.vaddr, s.name, s.start, s.size, s.mapping[0].start, s.mapping[0].end)
        for s in lib.stack()[:2]
    ] == [
        (b"unknown", 0x50, b"unknown", 0, NO_END, 0, NO_END),
        (b"/lib/libc.so", 0x1110, b"pread", 0x1100, 0x100, 0x5000_0000, 0x5000_1200),
    ]


def test_generated_code_has_the_mapping_of_its_time(lib):
    recording = LinuxPerf()
    recording.comm(4_900_001, "vm")
    for size in (0x1000, 0x3000):
        recording.mmap("//anon", 0x7000_0000, size)
        recording.sample([0x7000_0010])
    recording.write()
    for end in (0x7000_1000, 0x7000_3000):
        assert lib.GetNextSample()
        assert lib.stack()[0].mapping[0].end == end


def test_options_may_follow_the_recording_but_not_its_first_sample(lib, capfd):
    recording = small_app(Simpleperf(), {"main;work": 1})
    start = recording.library("/lib/libjob.so", ["_Z3jobv"])
    recording.comm(100, "pool-1", tid=101)
    recording.sample(["main", "_Z3jobv", start + 0x10], tid=101)
    recording.write("app.data")
    assert lib.SetRecordFile(b"app.data") == 1
    assert lib.feature(b"arch")
    lib.ShowIpForUnknownSymbol()
    lib.DisableDemangle()
    assert lib.RemoveMethod(b"^main$") == 1
    assert lib.AggregateThreads(*words(rb"pool-\d")) == 1
    assert lib.SetSampleFilter(*words(b"--exclude-tid", b"100,7", b"--cpu", b"0-1")) == 1
    assert lib.folded() == {r"pool-\d;_Z3jobv;libjob.so[+10]": 1}
    assert (lib.stack()[-1].start, lib.stack()[-1].size) == (0x10, 1)
    assert lib.RemoveMethod(b"work") == 0
    assert "before the first sample" in capfd.readouterr().err


@pytest.mark.parametrize(
    "call, arguments, cause",
    [
        ("SetRecordFile", [b"missing.data"], "missing.data"),
        ("SetSymfs", [b"missing"], "missing"),
        ("SetKallsymsFile", [b"missing"], "missing"),
        ("AddProguardMappingFile", [b"missing"], "missing"),
        ("RemoveMethod", [b"work("], "work("),
        ("SetLogSeverity", [b"loud"], "loud"),
        ("SetTraceOffCpuMode", [b"on-cpu"], "--trace-offcpu"),
        ("AggregateThreads", words(b"ap.", b"bad("), "bad("),
        ("SetSampleFilter", words(b"--exclude-pid", b"100", b"--cpu"), "--cpu"),
        ("SetSampleFilter", words(b"--include-pid", b"many"), "many"),
        ("SetSampleFilter", words(b"--include-uid", b"1"), "--include-uid"),
    ],
)
def test_a_bad_call_fails_at_once_and_changes_nothing(lib, capfd, call, arguments, cause):
    small_app(Simpleperf(), {"main;work": 1}).write()
    assert getattr(lib, call)(*arguments) == 0
    assert cause in capfd.readouterr().err
    assert lib.folded() == {"app;main;work": 1}


def test_a_message_has_no_control_characters(lib, capfd):
    recording = small_app(Simpleperf())
    recording.comm(100, "red\x1b[31m\n")
    recording.sample("main")
    recording.write()
    assert lib.SetSampleFilter(*words(b"--include-pid", b"1")) == 1 and not lib.GetNextSample()
    assert "red?[31m?" in capfd.readouterr().err


def test_without_a_recording_there_are_no_results(lib, capfd):
    assert lib.SetLogSeverity(b"fatal") == 1
    assert lib.GetSupportedTraceOffCpuModes() is None
    assert not lib.GetNextSample() and not lib.GetAllBuildIds() and not lib.feature(b"arch")
    assert lib.GetBuildIdForPath(b"/lib/libapp.so") == b""
    assert capfd.readouterr().err == ""


def test_handles_that_are_open_together_keep_apart(scorch, library, lib):
    other = Handle(library)
    for handle, seed in [(lib, 1), (other, 2)]:
        assert handle.SetRecordFile(bytes(random_recording(seed).write(f"{seed}.data"))) == 1
    assert lib.SetRecordFile(b"2.data") == 0
    assert other.RemoveMethod(b"lib1") == 1
    assert other.folded() == scorch.folded("2.data", "--remove-method", "lib1")
    other.DestroyReportLib()
    assert lib.folded() == scorch.folded("1.data")


def test_off_cpu_modes(lib):
    recording = small_app(Simpleperf.off_cpu(), {"work": 1})
    recording.sample("idle", event=1)
    recording.switch(out=False, time=recording.time + 7000)
    recording.write()
    assert lib.GetSupportedTraceOffCpuModes() == b"mixed-on-off-cpu,on-off-cpu,on-cpu,off-cpu"
    assert lib.SetTraceOffCpuMode(b"sideways") == 0
    assert lib.SetTraceOffCpuMode(b"off-cpu") == 1
    assert lib.folded() == {"app;idle": 7000}


@pytest.mark.parametrize("mode", ["mixed-on-off-cpu", "on-off-cpu", "on-cpu", "off-cpu"])
def test_off_cpu_modes_of_a_linux_recording(lib, mode):
    recording = Schedule()
    recording.run("main;work", 0, 3)
    recording.wait("main;idle", 3, 10)
    recording.write()
    assert mode in lib.GetSupportedTraceOffCpuModes().decode().split(",")
    assert lib.SetTraceOffCpuMode(mode.encode()) == 1
    expected = {} if mode == "off-cpu" else {"app;main;work": 3 * MS}
    assert lib.folded() == expected | ({} if mode == "on-cpu" else {"app;main;idle": 7 * MS})


def test_switches_of_unknown_length_have_no_modes(lib):
    recording = Schedule("context-switches", records=False)
    recording.leave("main;idle", 3)
    recording.write()
    assert lib.GetSupportedTraceOffCpuModes() == b""


def test_tracing_data_comes_only_whole(lib):
    recording = small_app(Simpleperf(Event(SCHED_SWITCH, fields=Field.USUAL | Field.RAW)))
    declared = [("char comm[16]", 16, False), ("int prio", 4, True)]
    recording.tracepoints([("sched", tracepoint_format("sched_switch", 91, declared))])
    raw = bytes(8) + b"next".ljust(16, b"\0") + struct.pack("<i", -5)
    recording.sample("main", raw=raw)
    recording.sample("main", raw=raw[:12])
    recording.write()
    assert lib.GetNextSample()
    event = lib.GetEventOfCurrentSample()[0]
    fields = [(f.name, f.offset, f.size, f.count, f.signed) for f in event.fields[4 : event.count]]
    assert (event.size, fields) == (28, [(b"comm", 8, 1, 16, 0), (b"prio", 24, 4, 1, 1)])
    assert lib.GetTracingDataOfCurrentSample()[:28] == raw
    assert lib.GetNextSample() and not lib.GetTracingDataOfCurrentSample()


def test_counters_are_running_totals(lib):
    group = {"fields": Field.USUAL | Field.READ, "read_format": ReadFormat.ID | ReadFormat.GROUP}
    recording = small_app(Simpleperf(Event("cpu-cycles", **group), Event("instructions", **group)))
    recording.sample("main", counts=[10, 20])
    recording.sample("main", counts=[15, 50])
    recording.write()
    assert lib.GetNextSample() and lib.GetNextSample()
    counters = lib.GetEventCountersOfCurrentSample()[0]
    found = [(c.name, c.id, c.total) for c in counters.items[: counters.count]]
    assert found == [(b"cpu-cycles", 100, 15), (b"instructions", 101, 50)]


def test_features_are_as_recorded_but_for_bytes_that_the_wrapper_cannot_decode(lib):
    recording = small_app(Simpleperf(), {"main": 1})
    recording.cmdline.append("café")
    recording.write()
    recording.cmdline[-1] = "caf??"
    stored = recording.all_features()
    for name, number in {b"osrelease": 4, b"arch": 6, b"cmdline": 11, b"meta_info": 129}.items():
        assert lib.feature(name) == stored[number]
    assert lib.feature(b"hostname") is None and lib.feature(b"nonsense") is None


def test_build_ids_threads_and_symbols(lib):
    recording = small_app(Simpleperf())
    recording.library("/lib/libc.so", ["open", "close"])
    recording.build_ids["/lib/libc.so"] = build_id = bytes(range(20))
    recording.comm(100, "never sampled", tid=101)
    recording.sample("main")
    recording.write()
    assert lib.GetBuildIdForPath(b"/lib/libc.so") == b"0x" + build_id.hex().encode()
    assert lib.GetBuildIdForPath(b"/lib/other.so") == b""
    first, end = lib.GetAllBuildIds()[:2]
    assert (first.path, first.bytes[:20], end.path) == (b"/lib/libc.so", build_id, None)

    assert lib.folded()
    thread = lib.GetThread(101)
    assert (thread.pid, thread.tid, thread.name) == (100, 101, b"never sampled")
    assert lib.GetThread(102).pid == -1
    symbols = [(s.name, s.start, s.size) for s in lib.ReadSymbolsForPath(b"/lib/libc.so")[:3]]
    assert symbols == [(b"open", 0x1000, 0x100), (b"close", 0x1100, 0x100), (None, 0, 0)]
    assert not lib.ReadSymbolsForPath(b"/lib/other.so")


def test_the_thread_of_the_current_sample_is_known_though_it_has_since_gone(lib):
    recording = small_app(Simpleperf(), {"main": 1})
    recording.exit(100)
    recording.write()
    assert lib.GetNextSample() and lib.GetThread(100).name == b"app"


def test_time_conversion_follows_the_recorded_clock(lib):
    time_conv, shift, multiplier, zero = 79, 22, 5 << 20, 1000
    recording = LinuxPerf()
    recording.add(time_conv, u64(shift, multiplier, zero))
    small_app(recording, {"main": 1}).write()
    assert lib.folded()
    cycles = 4 << 50
    assert lib.ConvertHWTimeToPerfTime(c_uint64(cycles)) == cycles // 4 * 5 + zero
    assert lib.ConvertPerfTimeToHWTime(c_uint64(cycles // 4 * 5 + zero)) == cycles


def test_what_is_unsupported_says_so(lib, capfd):
    small_app(Simpleperf(), {"main": 1}).write()
    lib.SetETMCallback(None)
    assert lib.ConvertETMAddressToVaddrInFile(1, c_uint64(2)).path is None
    assert lib.ConvertPerfTimeToHWTime(c_uint64(5)) == 0
    messages = capfd.readouterr().err
    assert messages.count("ETM traces are unsupported") == 2 and "hardware's counter" in messages


def test_names_can_be_deobfuscated_without_a_recording(library):
    Path("mapping.txt").write_text("com.App -> a.a:\n    void run() -> b\n")
    utils = Handle(library, "ReportUtils_Create")
    rename, name = utils.ReportUtils_DeObfuscateJavaMethods, ctypes.create_string_buffer(12)
    assert not rename(b"a.a.b", name, c_size_t(12))
    assert utils.ReportUtils_AddProguardMappingFile(b"mapping.txt") == 1
    assert not rename(b"a.a.b", name, c_size_t(11)) and not rename(b"c.c.d", name, c_size_t(12))
    assert rename(b"a.a.b", name, c_size_t(12)) and name.value == b"com.App.run"
    utils.ReportUtils_Destroy()
