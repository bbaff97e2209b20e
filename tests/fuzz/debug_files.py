"""Small files that between them have every kind of debug information and unwind table."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Iterable

from support.encoding import u32

SOURCE = """
namespace n {
struct S { int twice(int x) { return x > 9 ? x * x : x + x; } };
int run(int x, int (*f)(int)) {
    auto step = [&](int y) { return f(S().twice(y)) + x; };
    return step(x) + step(x + 1);
}
}
"""
SMALL = "-O2 -g -fno-exceptions -fno-ident"
LINKED = "-shared -nostdlib -Wl,-z,noseparate-code,-z,norelro,--build-id=0x" + "ab" * 8
ADD_SECTIONS = (
    "for s in info.dwo abbrev.dwo str.dwo str_offsets.dwo {}; do "
    "objcopy --dump-section .debug_$s=part {} && objcopy --add-section .debug_$s=part out; done"
)


def built(script: str) -> bytes:
    """Runs a script that turns a.cc into `out`."""
    with TemporaryDirectory() as folder:
        Path(folder, "a.cc").write_text(SOURCE)
        Path(folder, "link").write_bytes(b"shared\0" + b"\xab" * 8)
        subprocess.run(["sh", "-ec", script], cwd=folder, check=True)
        return Path(folder, "out").read_bytes()


def debug_files() -> Iterable[bytes]:
    for compiler in ("g++", "clang"):
        for flags in ("-gdwarf-2", "-gdwarf-4 -ffunction-sections", "-gdwarf-5 -gdwarf64", "-gz"):
            yield built(f"{compiler} {SMALL} {flags} {LINKED} a.cc -o out")
        for version in (4, 5):
            split = f"{compiler} {SMALL} -gdwarf-{version} -gsplit-dwarf -c a.cc; "
            split += f"{compiler} {LINKED} a.o -o out; "
            yield built(split + ADD_SECTIONS.format("", "a.dwo"))
            if (compiler, version) != ("g++", 5):
                packed = "llvm-dwp a.dwo -o a.dwp; " + ADD_SECTIONS.format("cu_index", "a.dwp")
                yield built(split + packed)
    for target in ("x86_64", "i686", "riscv64"):
        yield built(f"clang --target={target}-linux-gnu {SMALL} -c a.cc -o out")
    linked = f"g++ {SMALL} -flto {LINKED} a.cc -o out; "
    yield built(linked + "objcopy --add-section .gnu_debugaltlink=link out")


def frame_tables() -> Iterable[bytes]:
    for choice, target in ((0, "x86_64"), (2, "i686"), (4, "aarch64")):
        for name, flag in (("debug", "-fno-asynchronous-unwind-tables"), ("eh", "")):
            script = f"clang --target={target}-linux-gnu -fuse-ld=lld -fPIC {SMALL} {flag} -shared "
            script += f"-nostdlib a.cc; llvm-objcopy --dump-section .{name}_frame=out a.out"
            yield bytes([choice | (name == "eh")]) + built(script)


def sframe_table(version: int, is_arm64: bool) -> bytes:
    """One function of 0x80 bytes with two rows, 0x100 before the table."""
    function = u32(2**32 - 0x100, 0x80, 0, 2) + bytes(1 if version == 1 else 4)
    rows = bytes([0, 0x03, 8, 4, 0x06, 16, 0xF0, 0xF8])
    machine = [2, 0, 0] if is_arm64 else [3, 0, 0xF8]
    header = bytes([0xE2, 0xDE, version, 1, *machine, 0]) + u32(1, 2, len(rows), 0, len(function))
    return header + function + rows
