"""The scalars and strings that recordings are made of, all little-endian."""

import struct
import subprocess

Text = str | bytes  # Bytes are for names that are not UTF-8.


def u32(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *(value % 2**32 for value in values))


def u64(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}Q", *(value % 2**64 for value in values))


def encode(text: Text) -> bytes:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def pad(data: bytes, multiple: int) -> bytes:
    return data + bytes(-len(data) % multiple)


def cstring(text: Text, multiple: int = 1) -> bytes:
    return pad(encode(text) + b"\0", multiple)


def sized(data: bytes) -> bytes:
    return u32(len(data)) + data


def feature_string(text: Text) -> bytes:
    return sized(cstring(text, 64))


def record(kind: int, body: bytes = b"", misc: int = 0) -> bytes:
    return struct.pack("<IHH", kind, misc, 8 + len(body)) + body


def pieces(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def varint(value: int) -> bytes:
    result = bytearray()
    while value > 0x7F:
        result.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes(result + bytes([value]))


def protobuf_field(number: int, value: int | bytes) -> bytes:
    if isinstance(value, bytes):
        return varint(number << 3 | 2) + varint(len(value)) + value
    return varint(number << 3) + varint(value) if value else b""


def zstd(data: bytes) -> bytes:
    return subprocess.run(["zstd", "-qc"], input=data, stdout=subprocess.PIPE, check=True).stdout
