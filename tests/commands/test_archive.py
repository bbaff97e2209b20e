"""`scorch archive`: the folder says what the recording said, once all else is gone."""

import os
import shutil
import stat
import struct
import zipfile
from pathlib import Path

import pytest
from support import KERNEL_PID, LinuxPerf, Simpleperf, Symbol, elf_file
from support.real_perf import perf_record, run

PID = 4_900_001  # Above the kernel's largest, so no running process has left a map for it.
KERNEL = 0xFFFFFFFF9A000000
BUILD_ID = bytes(range(1, 21))
SYMBOLS = [Symbol(0x1000, 0x100, "main"), Symbol(0x1100, 0x100, "work")]
SOURCES = {
    "shared.h": """
        struct shared { long a, b, c, d, e, f, g, h; };
        static volatile struct shared sink;
        static inline void step(long i) { sink.a += i; }""",
    "a/unit.c": """#include "../shared.h"
        void hot(void) { for (long i = 0; i < 1000000; i++) step(i); }""",
    "b/unit.c": """#include <time.h>
        #include "../shared.h"
        void hot(void);
        static inline void turn(void) { hot(); step(1); }
        int main(void) { while (clock() < CLOCKS_PER_SEC / 20) turn(); }""",
}
SPLIT_OFF = "objcopy --only-keep-debug app app.debug; objcopy -S --add-gnu-debuglink=app.debug app"
# The compiler's flags, and what is then done to the program.
BUILDS = {
    "plain": ("", ":"),
    "debug link": ("", SPLIT_OFF),
    "no build id": ("-Wl,--build-id=none", SPLIT_OFF),
    "dwz": ("", "cp app twin; dwz -m $PWD/common.debug app twin"),
    "dwo": ("-gsplit-dwarf", ":"),
    "dwp": (
        "-gsplit-dwarf -gdwarf-4",
        "$(command -v dwp || echo llvm-dwp) -e app -o app.dwp; rm */unit.dwo",
    ),
}


def answers(scorch, recording, *options, env=None):
    commands = [["stackcollapse", "--inline", "--addrs"], ["report", "--sort", "srcline", "--csv"]]
    outputs = [scorch(*command, recording, *options, env=env).out for command in commands]
    return [line for line in "".join(outputs).splitlines() if not line.startswith("Cmdline")]


def archived(scorch, *options, recording="here/perf.data"):
    """Archives what is in the folder `here`, removes that, and moves the archive."""
    scorch("archive", recording, "-o", "made", *options)
    shutil.rmtree("here")
    return Path("made").rename("moved")


def record_program(monkeypatch, flags="", afterwards=":", *perf_flags):
    for name, text in SOURCES.items():
        Path("here", name).parent.mkdir(parents=True, exist_ok=True)
        Path("here", name).write_text(text)
    with monkeypatch.context() as inside:
        inside.chdir("here")
        script = f"""for u in a b; do gcc -O1 -g {flags} -c $u/unit.c -o $u/unit.o; done
                     gcc {flags} a/unit.o b/unit.o -o app; {afterwards}"""
        run("sh", "-ec", script)
        perf_record(
            "-N",
            *perf_flags,
            "--call-graph=dwarf,2048",
            "--user-callchains",
            "./app",
            home=Path.cwd(),
        )


@pytest.mark.parametrize("build", BUILDS)
def test_names_lines_and_inlines_survive(scorch, monkeypatch, build):
    record_program(monkeypatch, *BUILDS[build])
    before = answers(scorch, "here/perf.data")
    assert all(any(word in line for line in before) for word in ("turn", "step", "shared.h:4"))
    folder = archived(scorch)
    assert answers(scorch, folder) == before
    assert sorted(os.listdir(folder)) == ["binary_cache", "perf.data"]
    assert not list(folder.rglob("*.[ch]"))
    assert stat.S_IMODE(os.stat(folder / "perf.data").st_mode) == 0o600


def test_every_command_takes_the_folder_and_finds_its_sources(scorch, monkeypatch):
    record_program(monkeypatch)
    folder = archived(scorch, "--source")
    listing = scorch("annotate", "-i", folder, "--symbol", "hot")
    assert "sink.a += i" in listing.out and "newer" not in listing.err
    for command in "summary", "report", "script", "stackcollapse":
        assert "hot" in scorch(command, folder).out
    scorch("flamegraph", folder, "-o", "page.svg")
    assert "hot" in Path("page.svg").read_text()
    scorch("export", folder, "--format", "pprof", "-o", "profile.pb.gz")
    scorch("diff", folder, folder)
    scorch("archive", folder, "-o", "again", "--source")
    shutil.rmtree(folder)
    assert "sink.a += i" in scorch("annotate", "-i", "again", "--symbol", "hot").out


def test_a_recording_in_parts(scorch, monkeypatch):
    record_program(monkeypatch, "", ":", "--threads")
    before = answers(scorch, "here/perf.data")
    assert answers(scorch, archived(scorch)) == before and "hot" in "".join(before)


def test_missing_sources_are_counted(scorch, monkeypatch):
    record_program(monkeypatch)
    Path("elsewhere").mkdir()
    Path("here/shared.h").rename("elsewhere/shared.h")
    assert "were not found" in scorch("archive", "here/perf.data", "-o", "one", "--source").err
    folder = archived(scorch, "--source", "-s", "elsewhere")
    assert not list(Path("one").rglob("shared.h"))
    assert (folder / f"binary_cache/source{Path.cwd()}/here/shared.h").exists()


@pytest.mark.parametrize("build_id, boot", [(BUILD_ID, KERNEL - 0x1500_0000), (None, KERNEL)])
def test_the_kernels_names(scorch, build_id, boot):
    recording = LinuxPerf()
    if build_id:
        recording.build_ids["[kernel.kallsyms]"] = build_id
    recording.mmap("[kernel.kallsyms]_text", KERNEL, 0x1000, offset=KERNEL, pid=KERNEL_PID)
    recording.comm(PID, "vm")
    recording.sample([KERNEL + 0x110])
    Path("here").mkdir()
    recording.write("here/perf.data")
    symbols = {"_text": 0, "schedule": 0x100, "_etext": 0x1000}
    Path("here/list").write_text(
        "".join(f"{boot + at:x} T {name}\n" for name, at in symbols.items())
    )
    assert scorch.folded(archived(scorch, "--kallsyms", "here/list")) == {"vm;schedule": 1}


def test_generated_code(scorch):
    code, dump = 0x7F0000000000, Path("here/out", f"jit-{PID}.dump").absolute()
    recording = LinuxPerf()
    recording.comm(PID, "vm")
    recording.mmap("//anon", code, 0x10000)
    recording.mmap(str(dump), 0x1000, 0x1000)
    recording.sample([code + 0x10, code + 0x210])
    dump.parent.mkdir(parents=True)
    recording.write("here/perf.data")
    Path(f"here/perf-{PID}.map").write_text(f"{code:x} 100 mapped\n")
    load = struct.pack("<2I4Q", PID, PID, code + 0x200, code + 0x200, 0x20, 0) + b"dumped"
    load += bytes(1 + 0x20)
    header = struct.pack("<6I2Q", 0x4A695444, 1, 40, 62, 0, PID, 0, 0)
    dump.write_bytes(header + struct.pack("<2IQ", 0, 16 + len(load), 1) + load)
    assert scorch.folded(archived(scorch)) == {"vm;mapped;dumped": 1}


def test_an_android_recording_with_libraries_from_symdir_and_an_apk(scorch):
    apk = "/data/app/base.apk"
    recording = Simpleperf()
    recording.comm(1, "app")
    recording.mmap("/data/app/libapp.so", 0x10000, 0x2000)
    recording.build_ids["/data/app/libapp.so"] = BUILD_ID
    recording.mmap(f"{apk}!/lib/libpacked.so", 0x20000, 0x2000)
    recording.sample([0x11010, 0x21110])
    for folder in "here/libs", "here/binary_cache/data/app":
        Path(folder).mkdir(parents=True)
    recording.write("here/perf.data")
    Path("here/libs/renamed").write_bytes(elf_file(SYMBOLS, BUILD_ID))
    with zipfile.ZipFile(f"here/binary_cache{apk}", "w") as packed:
        packed.writestr("lib/libpacked.so", elf_file(SYMBOLS))
    assert scorch.folded(archived(scorch, "--symdir", "here/libs")) == {"app;main;work": 1}


def test_a_recorded_path_never_leads_out_of_the_folder(scorch):
    recording = Simpleperf()
    recording.comm(1, "app")
    recording.mmap("/../../escape.so", 0x10000, 0x2000)
    recording.build_ids["/../../escape.so"] = BUILD_ID
    recording.sample([0x11010])
    Path("here").mkdir()
    recording.write("here/perf.data")
    Path("here/lib.so").write_bytes(elf_file(SYMBOLS, BUILD_ID))
    assert scorch.folded(archived(scorch, "--symdir", "here")) == {"app;main": 1}
    assert os.listdir() == ["moved"]


def test_mistakes(scorch):
    recording = Simpleperf()
    recording.sample([0x10])
    recording.write()
    recording.write("other.data")
    Path("used").mkdir()
    Path("used/notes").write_text("mine")
    assert "-o DIR" in scorch.refuses("archive", status=2)
    assert "--source" in scorch.refuses("archive", "-o", "new", "-s", "used", status=2)
    assert "one recording" in scorch.refuses(
        "archive", "perf.data", "other.data", "-o", "new", status=2
    )
    for taken in "used", "perf.data":
        assert "is in use" in scorch.refuses("archive", "-o", taken)
    assert sorted(os.listdir()) == ["other.data", "perf.data", "used"]
    assert os.listdir("used") == ["notes"]
