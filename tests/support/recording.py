"""What both recorders write alike: the kernel's records and the file that holds them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, Sequence

from .encoding import Text, cstring, feature_string, record, u32, u64
from .events import Event, Field, raw_field, stack_field

KERNEL_CONTEXT, USER_CONTEXT = 2**64 - 128, 2**64 - 512
KERNEL_PID = -1
KERNEL_START = 0xFFFFFFFF81000000
KERNEL_PATH = "[kernel.kallsyms]"
FUNCTION_SIZE = 0x100
FIRST_FUNCTION = 0x1000
MISC_KERNEL, MISC_USER, MISC_EXEC, MISC_SWITCH_OUT, MISC_BUILD_ID = 1, 2, 0x2000, 0x2000, 0x4000
MISC_PREEMPTED = 0x4000
PROT_READ_EXEC = 5
HEADER_SIZE = 104


class Record(IntEnum):
    MMAP = 1
    LOST = 2
    COMM = 3
    EXIT = 4
    FORK = 7
    SAMPLE = 9
    MMAP2 = 10
    LOST_SAMPLES = 13
    SWITCH = 14
    KSYMBOL = 17
    CALLCHAIN_DEFERRED = 22
    ATTR = 64
    EVENT_TYPE = 65
    TRACING_DATA = 66
    BUILD_ID = 67
    FINISHED_ROUND = 68
    FEATURE = 80
    COMPRESSED = 81
    COMPRESSED2 = 83
    KERNEL_SYMBOL = 32769
    SPLIT = 32772
    SPLIT_END = 32773
    EVENT_ID = 32774
    SIMPLEPERF_TRACING_DATA = 32777


class Feature(IntEnum):
    TRACING_DATA = 1
    BUILD_ID = 2
    HOSTNAME = 3
    OSRELEASE = 4
    VERSION = 5
    ARCH = 6
    CMDLINE = 11
    EVENT_DESC = 12
    BRANCH_STACK = 15
    GROUP_DESC = 17
    COMPRESSED = 27
    FILE = 128
    META_INFO = 129
    FILE2 = 132


class Symbol(NamedTuple):
    vaddr: int
    size: int
    name: Text


@dataclass
class Sample:
    """What was recorded, for a test to work out what scorch should say."""

    event: int
    pid: int
    tid: int
    time: int
    cpu: int
    period: int
    stack: list[str | int]  # Outermost first.


def mode_of(address: int) -> int:
    return MISC_KERNEL if address >= 2**63 else MISC_USER


def lay_out(names: Sequence[str], first: int) -> list[Symbol]:
    return [Symbol(first + FUNCTION_SIZE * n, FUNCTION_SIZE, name) for n, name in enumerate(names)]


class Recording(ABC):
    """Each call adds a record, a microsecond after the last unless it is given a time.

    A call without a pid means the process last named by comm(), and a tid defaults to the pid.
    """

    def __init__(self, *events: Event, arch: str = "x86_64") -> None:
        self.events = [
            replace(event, ids=[100 + n]) if event.ids is None else event
            for n, event in enumerate(events or [Event()])
        ]
        self.arch = arch
        self.attr_size = 128
        self.cmdline = ["recorder", "record", "./app"]
        self.records: list[bytes] = []
        self.samples: list[Sample] = []
        self.build_ids: dict[Text, bytes] = {}
        self.features: dict[int, bytes | None] = {}  # Replaces a usual feature; None drops it.
        self.addresses: dict[str, int] = {}  # An address inside each function of library().
        self.time = 1_000_000_000
        self.pid = 100
        self._next_start = 0x7000_0000

    def add(self, kind: int, body: bytes = b"", misc: int = 0) -> None:
        self.records.append(record(kind, body, misc))

    def add_with_id(
        self, kind: int, body: bytes, misc: int, pid: int, tid: int, time: int | None, cpu: int = 0
    ) -> None:
        event = self.events[0]
        self.add(kind, body + event.sample_id(event.identity(pid, tid, self._at(time), cpu)), misc)

    def comm(
        self,
        pid: int,
        name: Text,
        *,
        tid: int | None = None,
        exec: bool = False,
        time: int | None = None,
    ) -> None:
        self.pid, tid = self._thread(pid, tid)
        body = u32(pid, tid) + cstring(name, 8)
        self.add_with_id(Record.COMM, body, MISC_EXEC if exec else 0, pid, tid, time)

    def fork(
        self, parent: int, pid: int, *, tid: int | None = None, time: int | None = None
    ) -> None:
        """A new process, or with `pid` equal to `parent` a new thread."""
        self._task(Record.FORK, parent, *self._thread(pid, tid), self._at(time))

    def exit(self, pid: int, *, tid: int | None = None, time: int | None = None) -> None:
        self._task(Record.EXIT, pid, *self._thread(pid, tid), self._at(time))

    def mmap(
        self,
        path: Text,
        start: int,
        size: int,
        *,
        offset: int = 0,
        pid: int | None = None,
        prot: int = PROT_READ_EXEC,
        build_id: bytes = b"",
        old: bool = False,
        time: int | None = None,
    ) -> None:
        """An MMAP2 record, or if `old` an MMAP. KERNEL_PID makes it the kernel's."""
        pid, tid = self._thread(pid, None)
        misc = MISC_KERNEL if pid == KERNEL_PID else MISC_USER
        body = u32(pid, tid) + u64(start, size, offset)
        if not old:
            body += (u32(len(build_id)) + build_id).ljust(24, b"\0") + u32(prot, 2)
            misc |= MISC_BUILD_ID if build_id else 0
        kind = Record.MMAP if old else Record.MMAP2
        self.add_with_id(kind, body + cstring(path, 8), misc, pid, tid, time)

    def switch(
        self,
        *,
        out: bool,
        preempted: bool = False,
        pid: int | None = None,
        tid: int | None = None,
        time: int | None = None,
    ) -> None:
        misc = out * MISC_SWITCH_OUT | preempted * MISC_PREEMPTED
        self.add_with_id(Record.SWITCH, b"", misc, *self._thread(pid, tid), time)

    def lost(self, count: int, *, time: int | None = None) -> None:
        self.add_with_id(Record.LOST, u64(self.events[0].id, count), 0, self.pid, self.pid, time)

    def library(
        self,
        path: str,
        functions: Sequence[str],
        *,
        pid: int | None = None,
        start: int | None = None,
        prot: int = PROT_READ_EXEC,
        time: int | None = None,
    ) -> int:
        """Maps a file of these functions, which sample() then knows by name. Returns its start."""
        symbols = lay_out(functions, FIRST_FUNCTION)
        size = FIRST_FUNCTION + FUNCTION_SIZE * len(functions)
        if start is None:
            start = self._next_start
            self._next_start += (size // 0x100000 + 1) * 0x100000
        self.mmap(path, start, size, pid=pid, prot=prot, time=time)
        self.provide_symbols(path, symbols)
        self._learn(functions, start + FIRST_FUNCTION)
        return start

    def kernel(self, functions: Sequence[str]) -> None:
        """As library(), for the kernel."""
        size = FIRST_FUNCTION + FUNCTION_SIZE * len(functions)
        self.provide_kernel(size, lay_out(functions, KERNEL_START + FIRST_FUNCTION))
        self._learn(functions, KERNEL_START + FIRST_FUNCTION)

    def sample(
        self,
        stack: str | Sequence[str | int],
        *,
        period: int = 1,
        event: int = 0,
        pid: int | None = None,
        tid: int | None = None,
        time: int | None = None,
        cpu: int = 0,
        chain: Sequence[int] | None = None,
        counts: Sequence[int] = (0,),
        raw: bytes = b"",
        branches: Sequence[tuple[str | int, str | int]] = (),
        registers: Sequence[int] = (),
        abi: int = 2,
        user_stack: bytes = b"",
    ) -> None:
        """`stack` is "main;work", or a list of names and addresses, outermost first.

        `chain` replaces the call chain made from it. `counts` are the running totals of this event
        and those after it. A value is written only if the event has its field.
        """
        frames: list[str | int] = list(stack.split(";") if isinstance(stack, str) else stack)
        ips = [self.address(frame) for frame in reversed(frames)]
        chain = self._with_contexts(ips) if chain is None else chain
        sample = Sample(event, *self._thread(pid, tid), self._at(time), cpu, period, frames)
        layout = self.events[event]
        values = layout.identity(sample.pid, sample.tid, sample.time, cpu) | {
            Field.IP: u64(ips[0]),
            Field.PERIOD: u64(period),
            Field.CALLCHAIN: u64(len(chain), *chain),
            Field.RAW: raw_field(raw),
            Field.REGS_USER: u64(abi, *registers) if registers else u64(0),
            Field.STACK_USER: stack_field(user_stack),
            Field.BRANCH_STACK: layout.branch_field(
                [(self.address(source), self.address(target)) for source, target in branches]
            ),
        }
        if layout.fields & Field.READ:
            members = (member.id for member in self.events[event:])
            values[Field.READ] = layout.read_field(list(zip(members, counts)))
        self.samples.append(sample)
        self.add(Record.SAMPLE, layout.sample_body(values), mode_of(ips[0]))

    def address(self, frame: str | int) -> int:
        return self.addresses[frame] if isinstance(frame, str) else frame

    def to_bytes(self) -> bytes:
        ids, attrs = bytearray(), bytearray()
        for event in self.events:
            own_ids = u64(*event.ids or [])
            attrs += event.attr(self.attr_size) + u64(HEADER_SIZE + len(ids), len(own_ids))
            ids += own_ids
        data, features = self.data(), self.all_features()
        data_at = self.data_offset()
        table, body_at = b"", data_at + len(data) + 16 * len(features)
        for body in features.values():
            table += u64(body_at, len(body))
            body_at += len(body)
        header = b"PERFILE2" + u64(HEADER_SIZE, self.attr_size + 16)
        header += u64(HEADER_SIZE + len(ids), len(attrs), data_at, len(data), 0, 0)
        header += sum(1 << number for number in features).to_bytes(32, "little")
        return b"".join([header, ids, attrs, data, table, *features.values()])

    def write(self, path: str | Path = "perf.data") -> Path:
        path = Path(path).absolute()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.to_bytes())
        return path

    def data_offset(self) -> int:
        return HEADER_SIZE + sum(self.attr_size + 16 + 8 * len(e.ids or []) for e in self.events)

    def all_features(self) -> dict[int, bytes]:
        features = self.usual_features() | self.features
        return {number: body for number, body in sorted(features.items()) if body is not None}

    def usual_features(self) -> dict[int, bytes]:
        features: dict[int, bytes] = {
            Feature.OSRELEASE: feature_string("6.1.0-test"),
            Feature.ARCH: feature_string(self.arch),
            Feature.CMDLINE: u32(len(self.cmdline)) + b"".join(map(feature_string, self.cmdline)),
        }
        if self.build_ids:
            features[Feature.BUILD_ID] = b"".join(self.build_id_records())
        if any(event.fields & Field.BRANCH_STACK for event in self.events):
            features[Feature.BRANCH_STACK] = b""
        return features

    def build_id_records(self) -> list[bytes]:
        return [
            record(
                Record.BUILD_ID,
                u32(KERNEL_PID) + build_id.ljust(24, b"\0") + cstring(path, 64),
                MISC_KERNEL if path == KERNEL_PATH else MISC_USER,
            )
            for path, build_id in self.build_ids.items()
        ]

    @abstractmethod
    def data(self) -> bytes:
        """The data section."""

    @abstractmethod
    def provide_symbols(self, path: str, symbols: Sequence[Symbol]) -> None:
        """Puts the symbols of a file where scorch finds them without a flag."""

    @abstractmethod
    def provide_kernel(self, size: int, symbols: Sequence[Symbol]) -> None:
        """Maps the kernel at KERNEL_START and does the same for it."""

    def _thread(self, pid: int | None, tid: int | None) -> tuple[int, int]:
        pid = self.pid if pid is None else pid
        return pid, pid if tid is None else tid

    def _at(self, time: int | None) -> int:
        self.time = self.time + 1000 if time is None else time
        return self.time

    def _task(self, kind: int, parent: int, pid: int, tid: int, time: int) -> None:
        self.add_with_id(kind, u32(pid, parent, tid, parent) + u64(time), 0, pid, tid, time)

    def _learn(self, functions: Sequence[str], first: int) -> None:
        for n, name in enumerate(functions):
            self.addresses[name] = first + FUNCTION_SIZE * n + 0x10

    @staticmethod
    def _with_contexts(ips: Sequence[int]) -> list[int]:
        chain, mode = [], None
        for ip in ips:
            if mode_of(ip) != mode:
                mode = mode_of(ip)
                chain.append(KERNEL_CONTEXT if mode == MISC_KERNEL else USER_CONTEXT)
            chain.append(ip)
        return chain
