"""An event (perf_event_attr), and the layout that it gives to its records."""

from dataclasses import dataclass
from enum import IntFlag
from typing import Mapping, Sequence

from .encoding import cstring, pad, sized, u32, u64


class Field(IntFlag):
    """The bits of sample_type, declared in the order in which a sample stores them."""

    IDENTIFIER = 1 << 16
    IP = 1 << 0
    TID = 1 << 1
    TIME = 1 << 2
    ADDR = 1 << 3
    ID = 1 << 6
    STREAM_ID = 1 << 9
    CPU = 1 << 7
    PERIOD = 1 << 8
    READ = 1 << 4
    CALLCHAIN = 1 << 5
    RAW = 1 << 10
    BRANCH_STACK = 1 << 11
    REGS_USER = 1 << 12
    STACK_USER = 1 << 13
    WEIGHT = 1 << 14
    WEIGHT_STRUCT = 1 << 24
    DATA_SRC = 1 << 15
    TRANSACTION = 1 << 17
    REGS_INTR = 1 << 18
    PHYS_ADDR = 1 << 19
    CGROUP = 1 << 21
    DATA_PAGE_SIZE = 1 << 22
    CODE_PAGE_SIZE = 1 << 23
    AUX = 1 << 20

    PLAIN = IP | TID | TIME | ID | CPU | PERIOD
    USUAL = PLAIN | CALLCHAIN


class ReadFormat(IntFlag):
    TIME_ENABLED = 1
    TIME_RUNNING = 2
    ID = 4
    GROUP = 8
    LOST = 16


HARDWARE, SOFTWARE, TRACEPOINT = 0, 1, 2
BRANCH_HW_INDEX = 1 << 17
SCHED_SWITCH = "sched:sched_switch"
SCHED_WAKING = "sched:sched_waking"
KNOWN_EVENTS = {
    "cpu-cycles": (HARDWARE, 0),
    "cycles": (HARDWARE, 0),
    "instructions": (HARDWARE, 1),
    "cache-misses": (HARDWARE, 3),
    "cpu-clock": (SOFTWARE, 0),
    "task-clock": (SOFTWARE, 1),
    "page-faults": (SOFTWARE, 2),
    "context-switches": (SOFTWARE, 3),
    "dummy": (SOFTWARE, 9),
    "offcpu-time": (SOFTWARE, 10),
    SCHED_WAKING: (TRACEPOINT, 92),
    SCHED_SWITCH: (TRACEPOINT, 91),
}
SAMPLE_ORDER = [field for field in Field if field.bit_count() == 1]
SAMPLE_ID_ORDER = [Field.TID, Field.TIME, Field.ID, Field.STREAM_ID, Field.CPU, Field.IDENTIFIER]
# What a field that no test has set holds: a reader that loses its place shows it.
FILLER = 0x5A5A5A5A5A5A5A5A


@dataclass
class Event:
    name: str = "cpu-clock"
    fields: Field = Field.USUAL
    kind: tuple[int, int] | None = None  # Type and config, for a name not in KNOWN_EVENTS.
    fixed_period: int | None = None  # Otherwise it is sampled at 4000 Hz.
    read_format: ReadFormat = ReadFormat(0)
    branch_type: int = 0
    user_registers: int = 0
    interrupt_registers: int = 0
    exclude_kernel: bool = False
    sample_id_all: bool = True
    context_switch: bool = False
    clock_id: int | None = None
    more_flags: int = 0
    ids: Sequence[int] | None = None  # A recording gives it one if there are none.

    @property
    def type_and_config(self) -> tuple[int, int]:
        return self.kind or KNOWN_EVENTS[self.name]

    @property
    def id(self) -> int:
        return self.ids[0] if self.ids else 0

    def attr(self, size: int) -> bytes:
        kind, config = self.type_and_config
        flags = (
            self.exclude_kernel << 5
            | (self.fixed_period is None) << 10
            | self.sample_id_all << 18
            | (self.clock_id is not None) << 25
            | self.context_switch << 26
            | self.more_flags
        )
        stack_size = 8192 if self.fields & Field.STACK_USER else 0
        data = u32(kind, size)
        data += u64(config, self.fixed_period or 4000, self.fields, self.read_format, flags)
        data += bytes(24) + u64(self.branch_type, self.user_registers)
        data += u32(stack_size, self.clock_id or 0)
        data += u64(self.interrupt_registers)
        return data[:size].ljust(size, b"\0")

    def identity(self, pid: int, tid: int, time: int, cpu: int) -> dict[Field, bytes]:
        """The fields that samples share with the trailer of other records."""
        return {
            Field.TID: u32(pid, tid),
            Field.TIME: u64(time),
            Field.CPU: u32(cpu, 0),
            Field.ID: u64(self.id),
            Field.STREAM_ID: u64(self.id),
            Field.IDENTIFIER: u64(self.id),
        }

    def sample_id(self, values: Mapping[Field, bytes]) -> bytes:
        order = SAMPLE_ID_ORDER if self.sample_id_all else []
        return b"".join(values[field] for field in order if field & self.fields)

    def sample_body(self, values: Mapping[Field, bytes]) -> bytes:
        count = self.interrupt_registers.bit_count()
        values = {
            Field.REGS_INTR: u64(2, *[FILLER] * count),
            Field.AUX: u64(8, FILLER),
            **values,
        }
        present = (field for field in SAMPLE_ORDER if field.value & self.fields.value)
        return b"".join(values.get(field, u64(FILLER)) for field in present)

    def read_field(self, counts: Sequence[tuple[int, int]]) -> bytes:
        """Encodes running totals, given as (event id, value)."""

        def optional(flag: ReadFormat, value: int) -> bytes:
            return u64(value) if self.read_format & flag else b""

        times = optional(ReadFormat.TIME_ENABLED, FILLER)
        times += optional(ReadFormat.TIME_RUNNING, FILLER)
        members = [
            (u64(value), optional(ReadFormat.ID, event_id) + optional(ReadFormat.LOST, 0))
            for event_id, value in counts
        ]
        if self.read_format & ReadFormat.GROUP:
            return u64(len(members)) + times + b"".join(value + rest for value, rest in members)
        value, rest = members[0]
        return value + times + rest

    def branch_field(self, branches: Sequence[tuple[int, int]]) -> bytes:
        index = u64(0) if self.branch_type & BRANCH_HW_INDEX else b""
        return u64(len(branches)) + index + b"".join(u64(*branch, 0) for branch in branches)


def raw_field(data: bytes) -> bytes:
    return sized(pad(bytes(4) + data, 8)[4:])


def stack_field(stack: bytes) -> bytes:
    padded = pad(stack, 8)
    return u64(len(padded)) + padded + u64(len(stack)) if stack else u64(0)


def tracepoint_format(name: str, event_id: int, fields: Sequence[tuple[str, int, bool]]) -> str:
    """A tracefs format file. Each field is (declaration, size, signed); the first is at 8."""
    common = [
        ("unsigned short common_type", 2, False),
        ("unsigned char common_flags", 1, False),
        ("unsigned char common_preempt_count", 1, False),
        ("int common_pid", 4, True),
    ]
    text, offset = f"name: {name}\nID: {event_id}\nformat:\n", 0
    for group in (common, fields):
        for declaration, size, signed in group:
            text += f"\tfield:{declaration};\toffset:{offset};\tsize:{size};\tsigned:{signed:d};\n"
            offset += size
        text += "\n"
    return text + 'print fmt: "event"\n'


def tracing_data(formats: Sequence[tuple[str, str]], version: str = "0.5") -> bytes:
    """The tracing section for (system, format file) pairs. Linux perf writes version 0.6."""
    data = b"\x17\x08\x44tracing" + cstring(version) + b"\0\x08" + u32(4096)
    data += cstring("header_page") + u64(0) + cstring("header_event") + u64(0)
    data += u32(0, len(formats))
    for system, text in formats:
        data += cstring(system) + u32(1) + u64(len(text)) + text.encode()
    return data + u32(0, 0) + (u64(0) if version == "0.6" else b"")
