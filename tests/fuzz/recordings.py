"""Small recordings that between them use every part of the format."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Iterable

from support import KERNEL_CONTEXT, ROOT, Event, Field, LinuxPerf, ReadFormat, Recording, Simpleperf
from support.encoding import u32, u64
from support.events import tracepoint_format
from support.recording import Record
from support.simpleperf import PROT_JIT
from support.small_app import small_app

DEFERRED_CONTEXT = 2**64 - 640
SAVED_STACK = Field.USUAL | Field.REGS_USER | Field.STACK_USER


def small_library(*flags: str) -> bytes:
    source = ROOT / "tests" / "clients" / "unwind" / "workload.c"
    small = ["-Os", "-g1", "-shared", "-fPIC", "-nostdlib", "-Wl,-z,noseparate-code,-z,norelro"]
    with TemporaryDirectory() as folder:
        subprocess.run(["cc", *small, *flags, source, "-o", "library"], cwd=folder, check=True)
        return Path(folder, "library").read_bytes()


def with_tasks(recording: Recording) -> Recording:
    recording.kernel(["syscall", "schedule"])
    small_app(recording, {"main;a;b;a": 3, "main;syscall": 2})
    recording.fork(100, 200)
    recording.comm(200, "child", exec=True)
    recording.mmap("//anon", 0x7000_0800, 0x1000, pid=100)
    recording.lost(2)
    recording.sample(["main", 0x7000_0900, 0x10], pid=100, tid=101)
    recording.exit(200)
    recording.build_ids["/lib/other.so"] = bytes(range(20))
    return recording


def java() -> Recording:
    recording = small_app(Simpleperf())
    recording.library("/apex/lib64/libart.so", ["art::Invoke", "art_jni_trampoline"])
    recording.library("/data/base.vdex", ["a.B.run"])
    recording.library("/data/perf.data_jit_app_cache:0-9", ["a.B.hot"], prot=PROT_JIT | 5)
    recording.library("/data/base.apk!/lib/libgame.so", ["_Z4drawIiEvv"])
    recording.kallsyms("ffffffff81000000 T _stext\n")
    recording.sample("main;art::Invoke;a.B.run;a.B.hot;art_jni_trampoline;_Z4drawIiEvv")
    recording.old_file_feature = True
    return recording


def off_cpu() -> Recording:
    recording = small_app(Simpleperf.off_cpu(), {"main;work": 5})
    recording.sample("main;idle", event=1)
    recording.switch(out=True)
    recording.switch(out=False)
    recording.sample("main;work")
    return recording


def tracepoint(recording: Simpleperf | LinuxPerf) -> Recording:
    fields = [("char comm[4]", 4, True), ("__data_loc char[] name", 4, True)]
    recording.tracepoints([("sched", tracepoint_format("sched_switch", 91, fields))])
    small_app(recording).sample("main", raw=bytes(8) + b"app\0" + u32(2 << 16 | 16) + b"x\0")
    return recording


def every_field() -> Recording:
    fields = Field(sum(set(Field) - {Field.WEIGHT_STRUCT, Field.PLAIN, Field.USUAL}))
    group = ReadFormat.GROUP | ReadFormat.ID | ReadFormat.LOST
    names = ["cpu_core/cycles/", "cpu_atom/cycles/"]
    events = [Event(name, fields, kind=(0, 0), read_format=group) for name in names]
    recording = small_app(LinuxPerf(*events))
    recording.sample("main;a", counts=[5, 7], branches=[("main", "a"), ("a", "b")])
    recording.finish_round()
    recording.sample("main;b", counts=[9, 9], time=5)
    recording.sample("main", chain=[KERNEL_CONTEXT, 2**63, DEFERRED_CONTEXT, 77])
    recording.add_with_id(Record.CALLCHAIN_DEFERRED, u64(77, 1, 0x7000_1010), 0, 100, 100, None)
    return recording


def saved_stack(recording: Recording) -> Recording:
    library, stack = 0x10000, 0x7FF000
    Path("binary_cache").mkdir(exist_ok=True)
    Path("binary_cache", "library.so").write_bytes(small_library())
    recording.comm(100, "app")
    recording.mmap("/library.so", library, 0x1000)
    recording.mmap("[vdso]", 0x20000, 0x1000)
    words = [value for n in range(6) for value in (stack + 16 * (n + 1), library + 0x500 + 64 * n)]
    pc = library + 0x580
    registers = [pc] + [stack] * 7 + [pc] + [stack] * 21 + [pc, stack, pc]
    recording.sample([pc], chain=[], registers=registers, user_stack=u64(*words))
    return recording


def recordings() -> Iterable[bytes]:
    """Also writes the binaries that they name below the current folder."""
    traced = Event("sched:sched_switch", Field.USUAL | Field.RAW)
    unwound = Event(fields=SAVED_STACK, user_registers=2**33 - 1)
    for recording in (
        with_tasks(Simpleperf()),
        with_tasks(Simpleperf(compressed=True)),
        with_tasks(LinuxPerf()),
        with_tasks(LinuxPerf(pipe=True)),
        with_tasks(LinuxPerf(compressed=True)),
        java(),
        off_cpu(),
        tracepoint(Simpleperf(traced)),
        tracepoint(LinuxPerf(traced, pipe=True)),
        every_field(),
        saved_stack(LinuxPerf(unwound)),
        saved_stack(Simpleperf(unwound)),
    ):
        yield recording.write().read_bytes()
    # As a killed simpleperf leaves it.
    yield bytes(104) + with_tasks(Simpleperf()).to_bytes()[104:]
