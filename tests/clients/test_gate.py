"""`diff` on real builds that differ in what is inlined, recorded by their frame pointers."""

import json
import shutil
from pathlib import Path

import pytest
from support.real_perf import perf_record, run

PROGRAMS = Path(__file__).absolute().parent / "gate"
PASSES, FAILS = 0, 3
C = ["-O2", "-fno-omit-frame-pointer", PROGRAMS / "stages.c"]

BUILDS = {
    "c": (["gcc", *C], "-DINLINED"),
    "c++": (["g++", "-xc++", *C], "-DINLINED"),
    "clang": (["clang", "-momit-leaf-frame-pointer", *C], "-DINLINED"),
    "rust": (["rustc", "-O", "-Cforce-frame-pointers", PROGRAMS / "stages.rs"], "--cfg=inlined"),
}


def record(build, lexing=1, emitting=1):
    program = Path(build, "stages")
    perf_record("-N", "-g", "--user-callchains", program, lexing, emitting, home=Path.cwd())
    return Path("perf.data").rename(f"{build}-{lexing}-{emitting}.data")


def verdicts(scorch, name, *words):
    functions = json.loads(scorch("diff", "--json", *words).out)["functions"]
    own = [row for row in functions if row["library"] == "stages" and name in row["name"]]
    return {row["verdict"] for row in own} - {"noise"}


@pytest.mark.parametrize("language", BUILDS)
def test_inlining_passes_and_a_slower_function_fails(scorch, language):
    """Shares are compared, since a busy machine changes the speed from run to run."""
    command, inlining = BUILDS[language]
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    for build, flags in ("apart", []), ("inlined", [inlining]):
        Path(build).mkdir()
        run(*command, *flags, "-o", f"{build}/stages")
    plain = {build: record(build) for build in ("apart", "inlined")}

    def gate(*files):
        return scorch("diff", *files, "--normalize", "--fail-above", 15, status=None).status

    for old, new in ("apart", "inlined"), ("inlined", "apart"):
        assert gate(plain[old], plain[new]) == PASSES
        assert verdicts(scorch, "lex", plain[old], plain[new], "--normalize") == {"moved"}
        slower = record(new, emitting=5)
        assert gate(plain[old], slower) == FAILS
        assert verdicts(scorch, "emit", plain[old], slower) == {"slower"}
        slower = record(new, lexing=6)
        assert scorch("diff", plain[old], slower, "--fail-above", 50, status=None).status == FAILS
