"""Builds the records of a jit-PID.dump."""

from typing import Sequence

from .encoding import Text, cstring, u32, u64

V8_PADDING = 0xDEADBEEF


def header(padding: int = 0, machine: int = 62) -> bytes:
    return u32(0x4A695444, 1, 40, machine, padding, 1) + u64(0, 0)


def record(kind: int, time: int, body: bytes) -> bytes:
    return u32(kind, 16 + len(body)) + u64(time) + body


def load(time: int, address: int, name: str, code: bytes, index: int = 0) -> bytes:
    return record(0, time, u64(0, address, address, len(code), index) + cstring(name) + code)


def move(time: int, address: int, size: int, index: int = 0) -> bytes:
    return record(1, time, u64(0, address, 0, address, size, index))


def lines(address: int, entries: Sequence[tuple[int, Text, int]]) -> bytes:
    """Each entry is an offset from the address, a file and a line."""
    body = b"".join(u64(address + at) + u32(line, 0) + cstring(file) for at, file, line in entries)
    return record(2, 0, u64(address, len(entries)) + body)


def unwinding(eh_frame: bytes, index: bytes) -> bytes:
    return record(4, 0, u64(len(eh_frame + index), len(index), 0) + eh_frame + index)
