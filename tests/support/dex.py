"""Builds dex images whose methods are all nop, with tables of lines, and APKs that hold them."""

import zipfile
from pathlib import Path
from typing import NamedTuple, Sequence

from .encoding import pad, u32, varint
from .recording import Symbol

HEADER_SIZE, NO_INDEX = 112, 0xFFFFFFFF
ADVANCE_PC, ADVANCE_LINE, START_LOCAL, SAME_PLACE = 1, 2, 3, 0x0E
SOURCE_MAP = "Ldalvik/annotation/SourceDebugExtension;"


class Method(NamedTuple):
    name: str
    lines: Sequence[tuple[int, int]] = ()  # Each a 16-bit unit of the code, and its line.
    units: int = 16


class Class(NamedTuple):
    name: str
    file: str | None
    methods: Sequence[Method]
    source_map: str = ""  # Kotlin's.


class Dex(NamedTuple):
    image: bytes
    symbols: list[Symbol]


def signed(value: int) -> bytes:
    low, rest = value & 0x7F, value >> 7
    return bytes([low]) if rest == -(low >> 6) else bytes([low | 0x80]) + signed(rest)


def line_program(lines: Sequence[tuple[int, int]]) -> bytes:
    program = bytes([1, 1, 0, START_LOCAL, 0, 0, 0])  # Line 1, a parameter and a local.
    unit, line = 0, 1
    for next_unit, next_line in lines:
        units, down = next_unit - unit, next_line - line
        if units < 15 and -4 <= down <= 10:
            program += bytes([SAME_PLACE + down + 15 * units])
        else:
            program += bytes([ADVANCE_PC]) + varint(units) + bytes([ADVANCE_LINE]) + signed(down)
            program += bytes([SAME_PLACE])
        unit, line = next_unit, next_line
    return program + b"\0"


def dex_file(classes: Sequence[Class], marker: str = "") -> Dex:
    types = [f"L{owner.name.replace('.', '/')};" for owner in classes] + [SOURCE_MAP]
    methods = [(number, method) for number, owner in enumerate(classes) for method in owner.methods]
    texts = {marker, *types, *(method.name for _, method in methods)}
    strings = sorted(texts | {text for c in classes for text in (c.file or "", c.source_map)})
    types_at = HEADER_SIZE + 4 * len(strings)
    methods_at = types_at + 4 * len(types)
    classes_at = methods_at + 8 * len(methods)
    data = bytearray(classes_at + 32 * len(classes))

    def put(item: bytes) -> int:
        data.extend(pad(item, 4))
        return len(data) - len(pad(item, 4))

    symbols: list[Symbol] = []
    definitions = b""
    for number, owner in enumerate(classes):
        members = bytes([0, 0, len(owner.methods), 0])
        for at, method in enumerate(owner.methods):
            table = put(line_program(method.lines)) if method.lines else 0
            code = put(u32(0, 0, table, method.units) + bytes(2 * method.units))
            members += varint(1 if at else len(symbols)) + b"\1" + varint(code)
            symbols.append(Symbol(code + 16, 2 * method.units, f"{owner.name}.{method.name}"))
        value = bytes([1, 0, 0x17, strings.index(owner.source_map)])
        annotations = put(u32(put(u32(1, put(bytes([2, len(classes)]) + value))), 0, 0, 0))
        file = NO_INDEX if owner.file is None else strings.index(owner.file)
        definitions += u32(number, 0, 0, 0, file, annotations * bool(owner.source_map))
        definitions += u32(put(members), 0)

    header = b"dex\n035".ljust(36, b"\0") + u32(HEADER_SIZE, 0, 0, 0, 0)
    header += u32(len(strings), HEADER_SIZE, len(types), types_at, 0, 0, 0, 0)
    header += u32(len(methods), methods_at, len(classes), classes_at, 0, 0)
    header += u32(*(put(varint(len(text)) + text.encode() + b"\0") for text in strings))
    header += u32(*map(strings.index, types))
    header += b"".join(u32(number, strings.index(method.name)) for number, method in methods)
    data[: len(header + definitions)] = header + definitions
    return Dex(bytes(data), symbols)


def write_zip(path: str | Path, entries: dict[str, bytes]) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
