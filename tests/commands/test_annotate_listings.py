"""scorch annotate on the screen: --symbol, --asm, and code that has no lines."""

import os
import pty
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from support import FileType, LinuxPerf, Simpleperf, Symbol
from support.lined_program import add_lined_program
from support.real_perf import build, perf_record, run

SOURCE = "int before;\nvoid work(void)\n{\n\tspin();\n\tnever();\n} // \x1b[2J\nint other;\n"
INLINING = """\
#include <time.h>
static volatile long sink;
static inline __attribute__((always_inline)) void churn(void)
{
    for (long i = 0; i < 1000000; i++) sink += i;
}
int main(void)
{
    while (clock() < CLOCKS_PER_SEC / 20)
        churn();
    return 0;
}
"""
WORK = ["annotate", "--source-map", "/s=.", "--symbol", "^work"]


@pytest.fixture
def app():
    Path("a.c").write_text(SOURCE)
    recording = Simpleperf()
    recording.comm(100, "app")
    work = [f"/s/a.c:{line}" for line in (3, 4, 5, 6)]
    add_lined_program(recording, {"work": work, "leaf": ["/s/b.c:1"]})
    recording.sample("work.1", period=1)
    recording.sample("work.1;leaf.0", period=2)
    recording.sample("leaf.0", period=1)
    recording.write()
    return recording


def test_the_whole_function_is_printed(scorch, app):
    assert scorch(*WORK).out == (
        "   Self    Total\n"
        " 25.00%   75.00%  work in /app\n"
        "                  ./a.c\n"
        "                      2  void work(void)\n"
        "                      3  {\n"
        " 25.00%   75.00%      4          spin();\n"
        "                      5          never();\n"
        "                      6  } // \\x1b[2J\n"
    )
    assert not Path("annotated_files").exists()
    assert "no sampled function matches" in scorch.refuses("annotate", "--symbol", "absent")


def test_a_long_function_shows_the_lines_around_its_costs(scorch):
    Path("a.c").write_text("x\n" * 400)
    recording = Simpleperf()
    recording.comm(100, "app")
    add_lined_program(recording, {"work": ["/s/a.c:2", "/s/a.c:200", "/s/a.c:390", "/s/a.c:500"]})
    recording.sample("work.1")
    recording.sample("work.3")
    recording.write()
    numbers = " ".join(line[18:23].strip() for line in scorch(*WORK).lines[3:])
    assert numbers == "1 2 ... 197 198 199 200 201 202 203 ... 500"


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_on_a_terminal(scorch, app, no_color):
    screen, terminal = pty.openpty()
    env = scorch.env | {"TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([scorch.path, *WORK], stdout=terminal, env=env, check=True)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"spin();" in shown and (b"\x1b[31m" in shown) == (not no_color)


def only_in_path(program):
    Path("bin").mkdir()
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    Path("bin", program).symlink_to(shutil.which(program))
    return {"PATH": str(Path("bin").absolute())}


@pytest.mark.parametrize("program", ["llvm-objdump", "objdump"])
def test_instructions_follow_their_lines(scorch, app, program):
    listing = scorch(*WORK, "--asm", env=only_in_path(program)).out
    assert re.search(r" a\.c:4  spin\(\);\n 25\.00%   75\.00% +\w+:  nop\n", listing)
    assert listing.count("75.00%") == 2


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf])
def test_a_recursive_call_instruction_counts_a_sample_once(scorch, recorder):
    recording = recorder()
    recording.comm(100, "app")
    add_lined_program(recording, {"work": ["/s/a.c:3", "/s/a.c:4"]})
    # What pads a slot is longer than a byte, as a call is.
    listing = run("objdump", "-d", "--insn-width=16", "binary_cache/app").decode()
    starts = [int(vaddr, 16) for vaddr in re.findall(r"^ +(\w+):\t", listing, re.M)]
    call, after = (recording.addresses["work.0"] + start - starts[0] for start in starts[1:3])
    caller = after if recorder is LinuxPerf else after - 1
    recording.sample([caller, caller, call], period=1)
    recording.sample([caller, "work.1"], period=2)
    recording.sample([call], period=4)
    recording.write()
    printed = scorch(*WORK, "--asm", "--raw-period").out
    assert re.search(f"^ +5 +7 +{starts[1]:x}:", printed, re.M)


def test_instructions_need_no_debug_information(scorch, app):
    run("strip", "--strip-debug", "binary_cache/app")
    assert "No line table was found" in scorch(*WORK).out
    assert re.search(r"^ 25\.00%   75\.00% +\w+:  nop$", scorch(*WORK, "--asm").out, re.M)


def test_the_disassembler_of_an_ndk(scorch, app):
    nowhere = {"PATH": "/nowhere"}
    assert "install llvm or binutils" in scorch(*WORK, "--asm", env=nowhere, status=1).err
    tool = Path("ndk/toolchains/llvm/prebuilt/linux-x86_64/bin/llvm-objdump")
    tool.parent.mkdir(parents=True)
    tool.symlink_to(shutil.which("objdump"))
    result = scorch(*WORK, "--asm", "--ndk_path", "ndk", env=nowhere)
    assert ":  nop" in result.out and "--ndk-path" not in result.err


def test_a_folder_that_is_no_ndk_gets_a_warning(scorch, app):
    result = scorch(*WORK, "--asm", "--ndk-path", "typo")
    assert result.out == scorch(*WORK, "--asm").out
    assert result.err.count("warning: typo: has no llvm-objdump") == 1


def test_an_inlined_function_has_its_own_cost(scorch, tmp_path):
    perf_record("-o", "perf.data", "-N", "-g", build(INLINING, "-g"), home=tmp_path)
    listing = scorch("annotate", "--symbol", "^main$").out
    share = re.search(r"([\d.]+%)  churn, inlined, from .*source\.c$", listing, re.M)[1]
    assert float(share[:-1]) > 50
    assert re.search(f"{share} +10 +churn", listing) and re.search(f"{share} +5 +for", listing)
    assert f"{share}  churn in " in scorch("annotate", "--symbol", "churn").out
    assert "source.c:5 in churn  for (" in scorch("annotate", "--symbol", "main", "--asm").out


def test_java_is_ranked_by_method(scorch):
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.mmap("/base.vdex", 0x10000, 0x1000)
    methods = [Symbol(0x100, 0x10, "a.B.light"), Symbol(0x200, 0x10, "a.B.heavy")]
    recording.store_symbols("/base.vdex", methods, type=FileType.DEX)
    recording.sample([0x10100], period=1)
    recording.sample([0x10100, 0x10200], period=3)
    recording.write()
    assert scorch("annotate").lines[2:] == [
        "Java and JIT code that has no line is ranked by method.",
        "   Self    Total  Method",
        " 75.00%   75.00%  a.B.heavy  (base.vdex)",
        " 25.00%  100.00%  a.B.light  (base.vdex)",
        "100.00%  100.00%  No line: the APK that ran was not found; "
        "give it with --symdir or --symfs.",
    ]


def test_instructions_of_a_library_inside_an_apk(scorch):
    recording = Simpleperf()
    recording.comm(100, "app")
    library = add_lined_program(recording, {"work": ["/s/a.c:1"]}, "base.apk!/libwork.so")
    with zipfile.ZipFile("binary_cache/base.apk", "w") as apk:
        apk.writestr("libwork.so", library.read_bytes())
    library.unlink()
    recording.sample("work.0")
    recording.write()
    assert re.search(r"^100\.00%  100\.00% +\w+:  nop$", scorch(*WORK, "--asm").out, re.M)
