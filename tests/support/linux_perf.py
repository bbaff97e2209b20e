"""Builds a recording as Linux perf writes it, to a file or to a pipe."""

from pathlib import Path
from typing import Sequence

from .elf import elf_file
from .encoding import cstring, feature_string, pad, pieces, record, u32, u64, zstd
from .events import Event, tracing_data
from .recording import KERNEL_PATH, KERNEL_PID, KERNEL_START, Feature, Record, Recording, Symbol


class LinuxPerf(Recording):
    """perf stores no symbols, so write() puts the libraries in a binary_cache beside the file."""

    def __init__(
        self, *events: Event, arch: str = "x86_64", compressed: bool = False, pipe: bool = False
    ) -> None:
        super().__init__(*events, arch=arch)
        self.cmdline[0] = "perf"
        self.pipe = pipe
        self.compressed = compressed
        self.compressed_type = Record.COMPRESSED
        self.piece_size = 60000  # Of the zstd stream, in each compressed record.
        self.binaries: dict[str, bytes] = {}
        self._tracing_data = b""

    def finish_round(self) -> None:
        self.add(Record.FINISHED_ROUND)

    def ksymbol(self, name: str, start: int, size: int, *, unregister: bool = False) -> None:
        bpf_program = 1
        body = u64(start) + u32(size, bpf_program | unregister << 16) + cstring(name, 8)
        self.add_with_id(Record.KSYMBOL, body, 0, 0, 0, None)

    def tracepoints(self, formats: Sequence[tuple[str, str]]) -> None:
        self._tracing_data = tracing_data(formats, "0.6")

    def provide_symbols(self, path: str, symbols: Sequence[Symbol]) -> None:
        self.binaries[path] = elf_file(symbols)

    def provide_kernel(self, size: int, symbols: Sequence[Symbol]) -> None:
        """Each function is a KSYMBOL record, the only symbols that perf's files can hold."""
        path = KERNEL_PATH + "_text"
        self.mmap(path, KERNEL_START, 0x100, offset=KERNEL_START, pid=KERNEL_PID, old=True)
        for symbol in symbols:
            self.ksymbol(str(symbol.name), symbol.vaddr, symbol.size)

    def data(self) -> bytes:
        data = b"".join(self.records)
        if not self.compressed:
            return data
        return b"".join(map(self._compressed_record, pieces(zstd(data), self.piece_size)))

    def usual_features(self) -> dict[int, bytes]:
        features = super().usual_features()
        features[Feature.HOSTNAME] = feature_string("testhost")
        features[Feature.VERSION] = feature_string("6.1")
        features[Feature.EVENT_DESC] = u32(len(self.events), self.attr_size) + b"".join(
            e.attr(self.attr_size) + u32(len(e.ids or [])) + feature_string(e.name) + ids_of(e)
            for e in self.events
        )
        if self._tracing_data:
            features[Feature.TRACING_DATA] = self._tracing_data
        if self.compressed:
            version, zstd_type, level, ratio, buffer_size = 0, 1, 1, 4, 1 << 24
            features[Feature.COMPRESSED] = u32(version, zstd_type, level, ratio, buffer_size)
        return features

    def to_bytes(self) -> bytes:
        if not self.pipe:
            return super().to_bytes()
        parts = [b"PERFILE2" + u64(16)]
        parts += [record(Record.ATTR, e.attr(self.attr_size) + ids_of(e)) for e in self.events]
        for number, body in self.all_features().items():
            if number == Feature.TRACING_DATA:
                parts += [record(Record.TRACING_DATA, u32(len(pad(body, 8)), 0)), pad(body, 8)]
            elif number == Feature.BUILD_ID:
                parts.append(body)
            else:
                parts.append(record(Record.FEATURE, u64(number) + body))
        return b"".join(parts) + self.data()

    def write(self, path: str | Path = "perf.data") -> Path:
        path = super().write(path)
        for name, content in self.binaries.items():
            binary = path.parent / "binary_cache" / name.lstrip("/")
            binary.parent.mkdir(parents=True, exist_ok=True)
            binary.write_bytes(content)
        return path

    def _compressed_record(self, piece: bytes) -> bytes:
        if self.compressed_type == Record.COMPRESSED2:
            piece = u64(len(piece)) + pad(piece, 8)
        return record(self.compressed_type, piece)


def ids_of(event: Event) -> bytes:
    return u64(*event.ids or [])
