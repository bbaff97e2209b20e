"""The file, line and inlined calls of every instruction are those that llvm-symbolizer gives."""

import json
import os
import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from support import Simpleperf
from support.real_perf import run

SOURCES = Path(__file__).with_name("annotate")
COMPILERS = {
    "gcc": "gcc",
    "g++": "g++ -x c++",
    "clang": "clang -fuse-ld=lld",
    "clang++": "clang -x c++ -fuse-ld=lld",
    "gcc-arm64": "aarch64-linux-gnu-gcc",
    "clang++-arm64": "clang -x c++ -nostdinc++ --target=aarch64-linux-gnu -fuse-ld=lld",
}
LAMBDA_OWNER = re.compile(r".*\{lambda:\d+\}::")
START = 0x7000_0000


def build(compiler, flags):
    """By relative paths, which the debug information has to join with its folder."""
    shutil.copytree(SOURCES, "src", dirs_exist_ok=True)
    words = f"{COMPILERS[compiler]} -g -no-pie -fno-pie -Wl,--build-id {flags}".split()
    run(*words, "src/main.c", "src/library.c", "-o", "app")


def symbolize(binary):
    """The levels of each instruction, innermost first."""
    listing = run("llvm-objdump", "-d", "-j", ".text", binary).decode()
    addresses = ["0x" + digits for digits in re.findall(r"^ *([0-9a-f]+):", listing, re.M)]
    answers = json.loads(run("llvm-symbolizer", "--output-style=JSON", "--obj", binary, *addresses))
    return {int(a["Address"], 16): a["Symbol"] for a in answers}


def record(binary, addresses):
    """A thread for each address, with a weight that no sum of the others' has."""
    headers = run("llvm-readelf", "-lnW", binary).decode()
    offset, vaddr = (int(n, 16) for n in re.search(r"LOAD +(\w+) +(\w+).* R E", headers).groups())
    recording = Simpleperf(arch="x86_64")
    recording.build_ids["/app"] = bytes.fromhex(re.search(r"Build ID: (\w+)", headers)[1])
    recording.comm(1, "app")
    recording.mmap("/app", START, 0x100000, offset=offset)
    draw = random.Random(1)
    weights = {address: draw.getrandbits(40) for address in addresses}
    for address, weight in weights.items():
        recording.comm(1, f"{address:x}", tid=address)
        recording.sample([START + address - vaddr], tid=address, period=weight)
    recording.write()
    return weights


def line_totals(summary):
    totals, file = {}, None
    for total, subject in re.findall(r"^\| (\w+) +\| \w+ +\| (.*?) *\|$", summary, re.M):
        if subject.startswith("Function/Line in "):
            file = os.path.normpath(subject.split(" in ", 1)[1])
        elif subject.startswith("line "):
            totals[file, int(subject.split()[1])] = int(total)
    return totals


def check_lines(scorch, truth, weights, folder):
    expected = Counter()
    for address, levels in truth.items():
        places = {(os.path.normpath(at["FileName"]), at["Line"]) for at in levels if at["Line"]}
        expected.update(dict.fromkeys(places, weights[address]))
    summary = scorch("annotate", "--symdir", folder, "--raw-period", "--summary-width=0", "-o", "-")
    assert line_totals(summary.out) == expected


def check(scorch, served=("app",), reference="app"):
    truth = {at: levels for at, levels in symbolize(reference).items() if levels[0]["Line"]}
    assert any(len(levels) > 1 for levels in truth.values())
    weights = record(reference, truth)
    Path("symbols").mkdir()
    for name in served:
        shutil.copy(name, "symbols")

    check_lines(scorch, truth, weights, "symbols")

    stacks = [stack.split(";") for stack in scorch.folded("--symdir", "symbols", "--inline")]
    # llvm-symbolizer does not say whose a lambda is.
    chains = {int(s[0], 16): [LAMBDA_OWNER.sub("", name) for name in s[2:]] for s in stacks}
    # llvm-symbolizer 14 demangles with a space between closing brackets.
    assert chains == {
        address: [at["FunctionName"].replace("> >", ">>") for at in reversed(levels[:-1])]
        for address, levels in truth.items()
    }


def check_against_twin(scorch, compiler, flags, difference):
    """For a difference that leaves the code as it is."""
    flags += " -Wl,--build-id=0x" + "ab" * 20
    build(compiler, flags)
    os.rename("app", "twin")
    build(compiler, f"{flags} {difference}")
    check(scorch, reference="twin")


@pytest.mark.parametrize("version", [4, 5])
@pytest.mark.parametrize("level", ["-O0", "-O2", "-O2 -flto"])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_compilers_and_versions(scorch, compiler, level, version):
    build(compiler, f"{level} -gdwarf-{version}")
    check(scorch)


@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
def test_discarded_functions(scorch, compiler):
    flags = "-O2 -pie -fpie -ffunction-sections -Wl,--gc-sections"
    check_against_twin(scorch, compiler, flags, "-DWITH_UNUSED_CODE")


@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
def test_split_dwarf(scorch, compiler):
    """llvm-symbolizer 14 misses the inlined calls in clang's .dwo files, so it gets a twin."""
    check_against_twin(scorch, compiler, "-O2", "-gsplit-dwarf")


@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
@pytest.mark.parametrize(
    "change",
    [
        "--remove-section=.debug_aranges",
        "--compress-debug-sections=zlib",
        "--compress-debug-sections=zlib-gnu",
        "--compress-debug-sections=zstd",
    ],
)
def test_changed_sections(scorch, compiler, change):
    build(compiler, "-O2")
    run("objcopy", change, "app", "changed")
    check(scorch, served=["changed"])


@pytest.mark.parametrize("compiler", ["gcc", "clang++", "gcc-arm64"])
def test_a_separate_debug_file(scorch, compiler):
    build(compiler, "-O2")
    run("llvm-objcopy", "--only-keep-debug", "app", "app.debug")
    run("llvm-objcopy", "--strip-all", "app", "stripped")
    check(scorch, served=["stripped", "app.debug"])


@pytest.mark.parametrize("compiler", ["clang++", "clang++-arm64"])
def test_code_without_a_line_takes_the_nearest_earlier_one(scorch, compiler):
    build(compiler, "-O2")
    truth, earlier = {}, None
    for address, levels in symbolize("app").items():
        if levels[0]["Line"]:
            earlier = levels
        elif levels[0]["StartLine"]:
            truth[address] = earlier
    assert truth
    check_lines(scorch, truth, record("app", truth), ".")
