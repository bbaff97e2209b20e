"""The smallest x86-64 shared object that gives names to addresses."""

import struct
from typing import Sequence

from .encoding import cstring, pad, u32, u64
from .recording import FIRST_FUNCTION, Symbol

PROGBITS, SYMTAB, STRTAB, NOTE = 1, 2, 3, 7
GLOBAL_FUNCTION = 0x12


def symbol_table(symbols: Sequence[Symbol], section: int) -> tuple[bytes, bytes]:
    entries, names = bytearray(24), bytearray(1)
    for vaddr, size, name in symbols:
        entries += struct.pack("<IBBHQQ", len(names), GLOBAL_FUNCTION, 0, section, vaddr, size)
        names += cstring(name)
    return bytes(entries), bytes(names)


def elf_file(symbols: Sequence[Symbol], build_id: bytes = b"") -> bytes:
    """Addresses equal file offsets, and the code starts at FIRST_FUNCTION."""
    end = max((symbol.vaddr + symbol.size for symbol in symbols), default=FIRST_FUNCTION)
    entries, strings = symbol_table(symbols, section=1)
    # Name, type, flags, link, info, entry size, content.
    sections = [
        (".text", PROGBITS, 6, 0, 0, 0, bytes(end - FIRST_FUNCTION)),
        (".symtab", SYMTAB, 0, 3, 1, 24, entries),
        (".strtab", STRTAB, 0, 0, 0, 0, strings),
    ]
    if build_id:
        note = u32(4, len(build_id), 3) + b"GNU\0" + pad(build_id, 4)
        sections.append((".note.gnu.build-id", NOTE, 0, 0, 0, 0, note))
    names = b"\0" + b"".join(cstring(section[0]) for section in sections) + cstring(".shstrtab")
    sections.append((".shstrtab", STRTAB, 0, 0, 0, 0, names))

    table, body = bytes(64), b""
    for name, kind, flags, link, info, entry_size, content in sections:
        at = FIRST_FUNCTION + len(body)
        table += u32(names.index(cstring(name)), kind) + u64(flags, at if flags else 0, at)
        table += u64(len(content)) + u32(link, info) + u64(4, entry_size)
        body += pad(content, 8)

    header = b"\x7fELF\2\1\1".ljust(16, b"\0") + struct.pack("<HHI", 3, 62, 1)
    header += u64(0, 64, FIRST_FUNCTION + len(body)) + u32(0)
    header += struct.pack("<6H", 64, 56, 1, 64, len(sections) + 1, len(sections))
    segment = u32(1, 5) + u64(0, 0, 0, end, end, 0x1000)
    return (header + segment).ljust(FIRST_FUNCTION, b"\0") + body + table
