"""The same names whichever compiler, linker and page size made the binary."""

import re
import shutil
from pathlib import Path

import pytest
from support import LinuxPerf
from support.real_perf import SPINNER, build, perf_record, run

CALLER = """
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int (*volatile taken)(const char *);
int main(int count, char **words)
{
    taken = puts;
    return puts(words[0]) + getpid() + !getenv(words[count - 1]);
}
"""
START = 0x7F0000000000


@pytest.mark.parametrize("page", [4096, 16384])
@pytest.mark.parametrize("position", ["-pie", "-no-pie"])
@pytest.mark.parametrize(
    "compiler, linker", [("gcc", "bfd"), ("clang", "lld"), ("gcc", "mold"), ("clang", "gold")]
)
def test_a_binary_and_its_debug_file(scorch, tmp_path, compiler, linker, position, page):
    flags = [f"-fuse-ld={linker}", position, f"-Wl,--build-id,-z,max-page-size={page}", "-g"]
    app = build(SPINNER, *flags, compiler=compiler)
    perf_record("-N", "-g", app, home=tmp_path)

    def hottest(*options):
        return scorch("report", "--sort", "symbol", "--no-show-ip", *options).rows[0][1]

    assert hottest() == "hot"
    Path("debug").mkdir()
    run("objcopy", "--only-keep-debug", app, "debug/app")
    run("strip", app)
    assert hottest() == "unknown"
    assert hottest("--symdir", "debug") == "hot"
    app.unlink()
    assert hottest("--symdir", "debug") == "hot"


def stubs_that_main_calls(app, objdump):
    """The file offset of each, in the order of the calls."""
    listing = run(objdump, "--disassemble=main", "--file-offsets", app).decode()
    call = r"\t(?:call|blx?|jal)\s.*<(?!__x86)[^>]*> \(File Offset: 0x(\w+)\)"
    return [int(offset, 16) for offset in re.findall(call, listing)]


@pytest.mark.parametrize(
    "triple, flags",
    [
        *(
            ("x86_64-linux-gnu", f"-fuse-ld={linker} {more}")
            for linker in ("bfd", "lld", "mold")
            for more in ("-pie", "-Wl,-z,now")
        ),
        ("x86_64-linux-gnu", "-fcf-protection -Wl,-z,ibtplt"),
        ("i686-linux-gnu", "-pie"),
        ("aarch64-linux-gnu", "-pie"),
        ("aarch64-linux-gnu", "-no-pie -Wl,-z,force-bti,-z,pac-plt"),
        ("arm-linux-gnueabihf", "-pie"),
        ("riscv64-linux-gnu", "-pie"),
    ],
)
def test_stubs_are_named_after_their_targets(scorch, triple, flags):
    app = build(CALLER, *flags.split(), compiler=f"{triple}-gcc")
    Path("binary_cache").mkdir()
    shutil.copy(app, "binary_cache/app")
    recording = LinuxPerf()
    recording.comm(100, "app")
    recording.mmap("/app", START, app.stat().st_size)
    recording.sample([START + at + 4 for at in stubs_that_main_calls(app, f"{triple}-objdump")])
    recording.write()
    assert scorch.folded() == {"app;puts@plt;getpid@plt;getenv@plt": 1}
