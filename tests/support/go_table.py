"""A stripped Go program in miniature, as each release of Go would describe it.

main.run has 32 bytes at TEXT. The first half is line 10 of /app/main.go; the second is line 5 of
/app/mix.go, in main.mix, which is inlined there.
"""

import struct

from .encoding import pad, u32, u64

TEXT, TABLE, MODULE, TREE, END = 0x100, 0x200, 0x400, 0x600, 0x640
MAGICS = {16: 0xFFFFFFFA, 18: 0xFFFFFFF0, 20: 0xFFFFFFF1}


def halves(first: int, second: int) -> bytes:
    changes = (first + 1, second - first)
    return b"".join(bytes([2 * c if c >= 0 else -2 * c - 1, 16]) for c in changes) + b"\0"


def table(release: int) -> bytes:
    names, files = b"main.run\0main.mix\0", b"/app/main.go\0/app/mix.go\0"
    values = b"\0" + halves(0, 1) + halves(10, 5) + halves(-1, 0)
    fields = u32(0, 0, 0, 0, 1, 6, 3, 0) + u32(9) * (release == 20) + bytes([0, 0, 0, 4])
    fields += u32(0, 0, 11)
    if release == 16:
        functions = u64(TEXT, 24, TEXT + 32) + pad(u64(TEXT) + fields, 8) + u64(0, 0, 0, TREE)
    else:
        functions = u32(0, 12, 32, 0) + fields + u32(*[0xFFFFFFFF] * 3, 8)
    head = u32(MAGICS[release]) + bytes([0, 0, 1, 8]) + u64(1, 2) + u64(0) * (release > 16)
    body = b""
    for part in (names, u32(0, 13), files, values, functions):
        head += u64(72 + len(body))
        body += pad(part, 8)
    return head.ljust(72, b"\0") + body


def go_program(release: int, data_word: int = 40) -> bytes:
    """`data_word` is where the module points to the functions' data, which releases move."""
    module = [TABLE, TABLE + 72] + [0] * 48
    module[22], module[data_word] = TEXT, TREE - 8
    tree = u32(0, 9, 0, 4) if release == 20 else u32(0xFFFF, 0, 10, 9, 0)
    names = b"\0.gopclntab\0.shstrtab\0"
    image = b"\x7fELF\2\1\1".ljust(16, b"\0") + struct.pack("<HHI", 2, 62, 1) + u64(0, 64, END)
    image += u32(0) + struct.pack("<6H", 64, 56, 2, 64, 3, 2)
    image += u32(1, 5) + u64(0, 0, 0, MODULE, MODULE, 8)
    image += u32(1, 6) + u64(MODULE, MODULE, 0, END - MODULE, END - MODULE, 8)
    for at, part in (
        (TABLE, table(release)),
        (MODULE, u64(*module)),
        (TREE, tree.ljust(32) + names),
    ):
        image = image.ljust(at, b"\0") + part
    image = image.ljust(END + 64, b"\0")
    image += u32(1, 1) + u64(2, TABLE, TABLE, MODULE - TABLE, 0, 8, 0)
    return image + u32(12, 3) + u64(0, 0, TREE + 32, len(names), 0, 1, 0)
