"""Unwinding against known truth: unwind/probe.c saves its own state, under qemu-user."""

import lzma
import re
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from support import Event, Field, LinuxPerf, Simpleperf

PROBE = Path(__file__).parent / "unwind" / "probe.c"
CALLS = (
    "main;recursive;recursive;recursive;with_aligned_frame;with_large_frame;with_doubles;innermost"
)
HANDLER_CALLS = "handler;with_doubles;innermost"
SAVED_STACK = Field.USUAL | Field.REGS_USER | Field.STACK_USER
# The escape says that x0 is "DEX1", dropped, and then x22.
ART_INTERPRETER = """
.type interpret, %function
interpret:
    .cfi_startproc
    .cfi_escape 0x16, 0, 9, 0x0c, 0x44, 0x45, 0x58, 0x31, 0x13, 0x92, 22, 0
    ret
    .cfi_endproc
.size interpret, 4
.type entry, %function
entry:
    .cfi_startproc
    .cfi_undefined x30
    bl interpret
    brk 0
    .cfi_endproc
.size entry, 8
"""


@dataclass
class Machine:
    triple: str
    qemu: str
    uname: str
    abi: int

    def run(self, tool, *arguments):
        subprocess.run([f"{self.triple}-{tool}", *arguments], check=True)

    def build(self, *flags):
        self.run("gcc", "-O2", "-fno-optimize-sibling-calls", *flags, PROBE, "-o", "probe")


MACHINES = {
    "x86_64": Machine("x86_64-linux-gnu", "x86_64", "x86_64", 2),
    "x86": Machine("i686-linux-gnu", "i386", "x86_64", 1),
    "arm64": Machine("aarch64-linux-gnu", "aarch64", "aarch64", 2),
    "arm": Machine("arm-linux-gnueabihf", "arm", "armv7l", 1),
    "riscv64": Machine("riscv64-linux-gnu", "riscv64", "riscv64", 2),
}
TABLES = "-fasynchronous-unwind-tables"
NO_TABLES = ["-fno-asynchronous-unwind-tables", "-fno-unwind-tables"]
TRUST_FILES = ["--symfs", "/"]  # These recordings have no build ids.
every_machine = pytest.mark.parametrize("machine", MACHINES.values(), ids=MACHINES)


def saved_samples(data):
    at = 0
    while at < len(data):
        (mask,) = struct.unpack_from("<Q", data, at)
        *registers, size = struct.unpack_from(f"<{mask.bit_count() + 1}Q", data, at + 8)
        at += 8 * (len(registers) + 2) + size
        yield mask, registers, data[at - size : at]


def mappings(text):
    for line in text.splitlines():
        span, permissions, offset, _, _, *path = line.split()
        start, end = (int(address, 16) for address in span.split("-"))
        if not path and "x" in permissions:  # qemu's stand-in for the kernel's trampolines.
            yield "[vdso]", start, end - start, 0
        elif path and path[0].startswith("/"):  # It does not tell which parts of x86 files run.
            yield path[0], start, end - start, int(offset, 16)


def record(machine, *arguments, recorder=LinuxPerf, qemu=()):
    command = [f"qemu-{machine.qemu}", "-L", f"/usr/{machine.triple}", *qemu, "./probe", *arguments]
    probe = subprocess.run(command, capture_output=True, check=True, timeout=60)
    samples = list(saved_samples(probe.stdout))
    recording = recorder(
        Event(fields=SAVED_STACK, user_registers=samples[0][0]), arch=machine.uname
    )
    recording.comm(100, "probe")
    for path, start, size, offset in mappings(probe.stderr.decode()):
        recording.mmap(path, start, size, offset=offset)
    pc = {"x86_64": 8, "i386": 8, "riscv64": 0}.get(machine.qemu, -1)
    for _, registers, stack in samples:
        recording.sample(
            [registers[pc]], chain=[], registers=registers, abi=machine.abi, user_stack=stack
        )
    recording.write()
    return recording


def stacks(scorch):
    """Each stack from main on, without the suffixes of GCC's clones."""
    result = []
    for stack in scorch.folded(*TRUST_FILES):
        names = [name.split(".")[0] for name in stack.split(";")]
        assert "main" in names, stack
        result.append(";".join(names[names.index("main") :]))
    return result


@every_machine
@pytest.mark.parametrize("recorder", [LinuxPerf, Simpleperf])
def test_tables_lead_back_to_the_entry_point(scorch, machine, recorder):
    machine.build(TABLES)
    record(machine, "trap", recorder=recorder)
    assert stacks(scorch) == [CALLS]
    (stack,) = scorch.folded(*TRUST_FILES)
    assert stack.startswith("probe;_start;")


@every_machine
@pytest.mark.parametrize("siginfo", [[], ["siginfo"]], ids=["plain", "siginfo"])
def test_a_signal_handler_is_shown_above_what_it_interrupted(scorch, machine, siginfo):
    machine.build(TABLES)
    record(machine, "signal", *siginfo)
    (stack,) = stacks(scorch)
    interrupted, _trampoline = stack.removesuffix(";" + HANDLER_CALLS).rsplit(";", 1)
    assert interrupted == CALLS


@every_machine
def test_prologues_and_epilogues(scorch, machine):
    machine.build(TABLES, "-g")
    record(machine, "timer", qemu=["-singlestep"])
    found = stacks(scorch)
    assert len(found) >= 4
    for stack in found:
        calls = stack.removesuffix(";__x86")  # The thunk that reads the program counter.
        assert CALLS.startswith(calls) or "setitimer" in calls, stack


@every_machine
@pytest.mark.parametrize("place", ["inside", "compressed", "debuglink", "gnu_debugdata"])
def test_debug_frame(scorch, machine, place):
    machine.build(*NO_TABLES, "-fomit-frame-pointer", "-g", *["-gz"] * (place == "compressed"))
    if place in ("debuglink", "gnu_debugdata"):
        machine.run("objcopy", "--only-keep-debug", "probe", "probe.debug")
        addition = ["--add-gnu-debuglink=probe.debug"]
        if place == "gnu_debugdata":
            Path("packed").write_bytes(lzma.compress(Path("probe.debug").read_bytes(), preset=0))
            Path("probe.debug").unlink()
            addition = ["--add-section", ".gnu_debugdata=packed"]
        machine.run("objcopy", "--strip-all", *addition, "probe")
    record(machine, "trap")
    assert stacks(scorch) == [CALLS]


@every_machine
def test_eh_frame_without_its_header(scorch, machine):
    machine.build(TABLES, "-fomit-frame-pointer", "-Wl,--no-eh-frame-hdr")
    record(machine, "trap")
    assert stacks(scorch) == [CALLS]


def as_sframe_version_2(table, counts_from_field):
    """Assemblers before binutils 2.41 write version 1, whose functions are three bytes shorter."""
    if table[2] == 2:
        return table
    count, _, _, _, rows_at = struct.unpack_from("<5I", table, 8)
    functions = b""
    for at in range(28, 28 + 17 * count, 17):
        start = struct.unpack_from("<i", table, at)[0]
        start -= (28 + len(functions)) * counts_from_field
        functions += struct.pack("<i", start) + table[at + 4 : at + 17] + bytes([16, 0, 0])
    head = table[:2] + bytes([2, table[3] | 4 * counts_from_field]) + table[4:20]
    return head + struct.pack("<2I", 0, len(functions)) + functions + table[28 + rows_at :]


@pytest.mark.parametrize("version", ["as written", "2", "2, from the field"])
@pytest.mark.parametrize("name", ["x86_64", "arm64"])
def test_sframe(scorch, name, version):
    machine = MACHINES[name]
    machine.build(TABLES, "-fomit-frame-pointer", "-Wa,--gsframe")
    record(machine, "trap")
    machine.run("objcopy", "--dump-section", ".sframe=table", "probe")
    if version != "as written":
        Path("table").write_bytes(as_sframe_version_2(Path("table").read_bytes(), version != "2"))
    sections = subprocess.check_output(["readelf", "-SW", "probe"], text=True)
    vaddr = re.search(r"\.sframe +\w+ +(\w+)", sections)[1]
    machine.run("objcopy", "-R", ".eh_frame", "-R", ".eh_frame_hdr", "-R", ".sframe", "probe")
    # The format cannot describe a realigned x86 frame.
    calls = "with_aligned_frame;with_large_frame;with_doubles;innermost"
    assert not any(calls in stack for stack in scorch.folded(*TRUST_FILES))
    place = ["--change-section-vma", f".sframe=0x{vaddr}"]
    machine.run("objcopy", "--add-section", ".sframe=table", *place, "probe")
    (stack,) = scorch.folded(*TRUST_FILES)
    assert (calls if name == "x86_64" else CALLS) in stack


def python_tables():
    """As CPython 3.13.0 logs them: the code is said to start 0x30 before that field."""
    common = struct.pack("<2I", 20, 0) + b"\1zR\0\1\x78\x10\1\x1b\x0c\7\x08\x90\1\0\0"
    function = struct.pack("<2IiI", 20, 28, -0x30, 11) + b"\0\x44\x0e\x10\x46\x0e\x08\0"
    return struct.pack("<3Q", 68, 20, 72) + common + function + bytes(20)


@pytest.mark.parametrize("offset, pushed", [(0, 0), (4, 1), (6, 1), (10, 0)])
@pytest.mark.parametrize("log", ["jitdump", "perf map"])
def test_generated_code_without_a_frame_pointer(scorch, log, offset, pushed):
    code = {"py::inner": 0x5000, "py::middle": 0x5010, "py::outer": 0x5020}
    recording = LinuxPerf(Event(fields=SAVED_STACK, user_registers=0x1C0), arch="x86_64")
    recording.comm(100, "python")
    if log == "jitdump":
        code = {name.removeprefix("py::"): address for name, address in code.items()}
        dump = struct.pack("<6I2Q", 0x4A695444, 1, 40, 62, 0, 100, 0, 0)
        for index, (name, address) in enumerate(code.items()):
            load = struct.pack("<2I4Q", 100, 100, address, address, 11, index)
            for kind, body in ((4, python_tables()), (0, load + name.encode() + bytes(12))):
                dump += struct.pack("<2IQ", kind, 16 + len(body), 1) + body
        Path("jit-100.dump").write_bytes(dump)
        recording.mmap("/gone/jit-100.dump", 0x1000, 0x1000)
    else:
        Path("perf-100.map").write_text("".join(f"{at:x} b {name}\n" for name, at in code.items()))
    recording.mmap("//anon", 0x5000, 0x1000)
    stack = bytes(8 * pushed) + struct.pack("<5Q", 0x5016, 0, 0x5026, 0, 0)
    registers = [1, 0x7FF000, 0x5000 + offset]  # bp, sp, ip
    recording.sample([0x5000 + offset], chain=[], registers=registers, user_stack=stack)
    recording.write()
    assert scorch.folded() == {";".join(["python", *reversed(code)]): 1}


def test_entries_of_discarded_functions_hide_nothing(scorch):
    Path("unused.c").write_text('void unused(void) { __asm__(".skip 60000"); }')
    machine = MACHINES["arm"]
    machine.build(*NO_TABLES, "-g", "-ffunction-sections", "-Wl,--gc-sections", "unused.c")
    record(machine, "trap")
    assert stacks(scorch) == [CALLS]


@pytest.mark.parametrize("mode", ["-marm", "-mthumb"])
def test_exidx(scorch, mode):
    MACHINES["arm"].build("-funwind-tables", mode)
    record(MACHINES["arm"], "trap")
    assert stacks(scorch) == [CALLS]


@every_machine
def test_frame_pointers_serve_where_there_is_no_table(scorch, machine):
    # GCC keeps no chain of frames in Thumb code.
    machine.build(*NO_TABLES, "-fno-omit-frame-pointer", *["-marm"] * (machine.qemu == "arm"))
    record(machine, "trap")
    # A function that keeps no frame hides its caller from a walk of frame pointers.
    (stack,) = stacks(scorch)
    assert stack in (CALLS, CALLS.replace("with_doubles;", ""))


@pytest.mark.parametrize("protection", ["pac-ret+leaf", "pac-ret+b-key"])
def test_signed_return_addresses(scorch, protection):
    machine = MACHINES["arm64"]
    machine.build(f"-mbranch-protection={protection}")
    record(machine, "trap", qemu=["-cpu", "max"])
    assert stacks(scorch) == [CALLS]

    recording = record(machine, "trap", qemu=["-cpu", "max"], recorder=Simpleperf)
    recording.meta["arm64_pac_mask"] = "0xff7f000000000000"
    recording.write()
    assert stacks(scorch) == [CALLS]


def test_the_java_method_that_art_interprets_is_its_caller(scorch):
    Path("art.s").write_text(ART_INTERPRETER)
    MACHINES["arm64"].run(
        "gcc", "-shared", "-nostdlib", "-Wl,-Ttext=0x1000", "art.s", "-o", "art.so"
    )
    recording = Simpleperf(Event(fields=SAVED_STACK, user_registers=2**33 - 1))
    recording.comm(100, "app")
    recording.mmap("/art.so", 0x10000, 0x2000)
    recording.library("/app.vdex", ["a.B.run"])
    registers = [0] * 33
    registers[22] = recording.address("a.B.run")
    registers[30:] = [0x11008, 0x7FF000, 0x11000]  # lr, sp, pc
    recording.sample([0x11000], chain=[], registers=registers, user_stack=bytes(16))
    recording.write()
    assert scorch.folded("--symfs", ".") == {"app;entry;a.B.run;interpret": 1}
