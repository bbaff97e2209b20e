"""Builds a recording as simpleperf writes it, with its symbols stored inside."""

import struct
from enum import IntEnum
from typing import NamedTuple, Sequence

from .encoding import Text, cstring, encode, pad, pieces, protobuf_field, record, sized, u32, u64
from .encoding import varint, zstd
from .events import SCHED_SWITCH, Event, tracing_data
from .recording import KERNEL_PATH, KERNEL_PID, KERNEL_START, Feature, Record, Recording, Symbol

PROT_JIT = 0x4000
LARGEST_RECORD = 65535


class FileType(IntEnum):
    KERNEL = 0
    MODULE = 1
    ELF = 2
    DEX = 3
    SYMBOL_MAP = 4
    UNKNOWN = 5


class StoredFile(NamedTuple):
    path: Text
    type: FileType
    symbols: Sequence[Symbol]
    min_vaddr: int
    offset: int | None  # Of min_vaddr in the file or the module, or of the dex image.

    def as_file(self) -> bytes:
        data = cstring(self.path) + u32(self.type) + u64(self.min_vaddr) + u32(len(self.symbols))
        data += b"".join(u64(s.vaddr) + u32(s.size) + cstring(s.name) for s in self.symbols)
        if self.offset is None or self.type not in (FileType.DEX, FileType.ELF, FileType.MODULE):
            return data
        return data + (u32(1) if self.type == FileType.DEX else b"") + u64(self.offset)

    def as_file2(self) -> bytes:
        field = protobuf_field
        data = field(1, encode(self.path)) + field(2, self.type) + field(3, self.min_vaddr)
        data += b"".join(
            field(4, field(1, vaddr) + field(2, size) + field(3, encode(name)))
            for vaddr, size, name in self.symbols
        )
        offset = 2**64 - 1 if self.offset is None else self.offset
        details = {
            FileType.DEX: field(5, field(1, varint(offset))),
            FileType.ELF: field(6, field(1, offset)),
            FileType.MODULE: field(7, field(1, offset)),
        }
        return data + details.get(self.type, b"")


class Simpleperf(Recording):
    def __init__(self, *events: Event, arch: str = "aarch64", compressed: bool = False) -> None:
        super().__init__(*events, arch=arch)
        self.cmdline[0] = "simpleperf"
        self.compressed = compressed
        self.piece_size = 65520  # Of the zstd stream, in each COMPRESSED record.
        self.old_file_feature = False
        self.files: dict[Text, StoredFile] = {}
        types = ("{},{},{}".format(event.name, *event.type_and_config) for event in self.events)
        self.meta: dict[str, Text] = {
            "event_type_info": "\n".join(types),
            "trace_offcpu": "false",
            "clockid": "monotonic",
        }

    @classmethod
    def off_cpu(cls, on_cpu: str = "cpu-clock") -> "Simpleperf":
        """As `record --trace-offcpu`: event 0 runs, event 1 is sampled on leaving the CPU."""
        recording = cls(Event(on_cpu, context_switch=True), Event(SCHED_SWITCH, fixed_period=1))
        recording.meta["trace_offcpu"] = "true"
        return recording

    def store_symbols(
        self,
        path: Text,
        symbols: Sequence[Symbol],
        type: FileType = FileType.ELF,
        min_vaddr: int = 0,
        offset: int | None = 0,
    ) -> None:
        self.files[path] = StoredFile(path, type, symbols, min_vaddr, offset)

    def add_large(self, kind: int, body: bytes) -> None:
        """Adds one of simpleperf's own records, in SPLIT pieces if it needs them."""
        size = 8 + len(body)
        whole = struct.pack("<IHH", kind, size >> 16, size & 0xFFFF) + body
        if size <= LARGEST_RECORD:
            self.records.append(whole)
            return
        for piece in pieces(whole, LARGEST_RECORD - 8):
            self.add(Record.SPLIT, piece)
        self.add(Record.SPLIT_END)

    def kallsyms(self, text: str) -> None:
        self.add_large(Record.KERNEL_SYMBOL, u32(len(text)) + pad(text.encode(), 8))

    def tracepoints(self, formats: Sequence[tuple[str, str]]) -> None:
        data = tracing_data(formats)
        self.add_large(Record.SIMPLEPERF_TRACING_DATA, u32(len(data)) + pad(data, 64))

    def provide_symbols(self, path: str, symbols: Sequence[Symbol]) -> None:
        is_dex = path.endswith((".dex", ".vdex", ".jar"))
        self.store_symbols(path, symbols, FileType.DEX if is_dex else FileType.ELF)

    def provide_kernel(self, size: int, symbols: Sequence[Symbol]) -> None:
        self.mmap(KERNEL_PATH, KERNEL_START, size, pid=KERNEL_PID, old=True)
        self.store_symbols(KERNEL_PATH, symbols, FileType.KERNEL)

    def data(self) -> bytes:
        data = b"".join(self.records)
        if not self.compressed:
            return data
        return b"".join(record(Record.COMPRESSED, p) for p in pieces(zstd(data), self.piece_size))

    def usual_features(self) -> dict[int, bytes]:
        features = super().usual_features()
        if self.meta:
            pairs = (cstring(key) + cstring(value) for key, value in self.meta.items())
            features[Feature.META_INFO] = b"".join(pairs)
        if self.files and self.old_file_feature:
            features[Feature.FILE] = b"".join(sized(f.as_file()) for f in self.files.values())
        elif self.files:
            features[Feature.FILE2] = b"".join(sized(f.as_file2()) for f in self.files.values())
        return features
