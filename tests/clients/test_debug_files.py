"""Debug information that is spread over several files, or is in a kernel module."""

import os
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from support import KERNEL_PID, LinuxPerf
from support.real_perf import run
from test_source_lines import COMPILERS, SOURCES, build, check, record, symbolize

SAME_ID = "-O2 -Wl,--build-id=0x" + "ab" * 20
DWZ_LINK = "/usr/lib/debug/.dwz/apps.debug"
MODULE = """
static inline __attribute__((always_inline)) void wait(volatile int *port) { *port = 1; }
void run(volatile int *port) { *port = 0;
    wait(port); *port = 2; }
__attribute__((section(".init.text"))) void start(volatile int *port) { *port = 3; }
__attribute__((section(".text.unlikely"), aligned(256))) void recover(volatile int *port) {
    wait(port); *port = 4; }
"""


def build_id_of(path):
    return re.search(r"Build ID: (\w+)", run("readelf", "-n", path).decode())[1]


def inlined(scorch, *options, **keywords):
    """The inlined frames at each address."""
    lines = scorch("stackcollapse", "--inline", *options, **keywords).lines
    stacks = [line.rpartition(" ")[0].split(";") for line in lines]
    return {int(stack[0], 16): stack[2:] for stack in stacks}


def record_twin():
    """Records the addresses of `twin`, and returns its inlined frames."""
    truth = {
        address: [level["FunctionName"] for level in reversed(levels[:-1])]
        for address, levels in symbolize("twin").items()
        if levels[0]["Line"]
    }
    assert any(truth.values())
    record("twin", truth)
    return truth


def move(source, target):
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)


def share_with_dwz(*link):
    """Leaves root/app and the file `shared`."""
    build("gcc", "-O2")
    shutil.copy("app", "twin")
    shutil.copy("app", "other")
    run("dwz", "-m", "shared", *link, "app", "other")
    move("app", "root/app")
    return record_twin()


@pytest.mark.parametrize("standard", [[], ["--dwarf-5"]], ids=["gnu", "dwarf-5"])
def test_dwz_by_a_link_relative_to_where_the_file_really_is(scorch, standard):
    truth = share_with_dwz("-M", "../../dwz/apps", *standard)
    move("shared", "real/dwz/apps")
    move("root/app", "real/usr/bin/app")
    os.symlink(os.path.abspath("real/usr/bin/app"), "root/app")
    assert inlined(scorch, "--symfs", "root") == truth


@pytest.mark.parametrize("option, place", [("--symfs", DWZ_LINK), ("--symdir", "/any/name")])
def test_dwz_below_a_folder(scorch, option, place):
    truth = share_with_dwz("-M", DWZ_LINK)
    move("shared", "root" + place)
    assert inlined(scorch, option, "root") == truth
    assert scorch("symbols", option, "root").lines == ["Every frame has a name."]


def test_dwz_from_debuginfod(scorch):
    truth = share_with_dwz("-M", DWZ_LINK)
    move("shared", f"served/buildid/{build_id_of('shared')}/debuginfo")
    server = {
        "DEBUGINFOD_URLS": "file://" + os.path.abspath("served"),
        "DEBUGINFOD_CACHE_PATH": os.path.abspath("cache"),
    }
    assert inlined(scorch, "--symfs", "root", env=server) == truth


def test_dwz_of_another_build_is_not_used_and_symbols_names_the_right_one(scorch):
    share_with_dwz("-M", DWZ_LINK)
    wanted = build_id_of("shared")
    other = Path("shared").read_bytes().replace(bytes.fromhex(wanted), bytes(range(20)))
    Path("shared").write_bytes(other)
    move("shared", "root" + DWZ_LINK)
    assert not any("square" in names for names in inlined(scorch, "--symfs", "root").values())
    assert (
        f"  wanted    {DWZ_LINK}, build id {wanted}" in scorch("symbols", "--symfs", "root").lines
    )


def split(compiler, flags):
    """Leaves root/app, main.dwo and library.dwo."""
    shutil.copytree(SOURCES, "src")
    words = f"{COMPILERS[compiler]} -g -no-pie -fno-pie -w {SAME_ID} {flags}".split()
    for program, extra in (("twin", []), ("app", ["-gsplit-dwarf"])):
        run(*words, *extra, "-c", "src/main.c", "src/library.c")
        run(*words, "main.o", "library.o", "-o", program)
    move("app", "root/app")
    return record_twin()


@pytest.mark.parametrize(
    "compiler, version, packer",
    [("gcc", 4, "dwp"), ("clang", 4, "llvm-dwp"), ("clang", 5, "llvm-dwp")],
)
@pytest.mark.parametrize("sections", ["", "-ffunction-sections"])
def test_dwp(scorch, compiler, version, packer, sections):
    truth = split(compiler, f"-gdwarf-{version} {sections}")
    run(packer, "main.dwo", "library.dwo", "-o", "root/app.dwp")
    os.remove("main.dwo")
    os.remove("library.dwo")
    assert inlined(scorch, "--symdir", "root") == truth
    assert "wanted    /" not in scorch("symbols", "--symdir", "root").out


def test_dwp_beside_another_copy_of_the_program(scorch):
    truth = split("gcc", "-gdwarf-4")
    shutil.copytree("root", "store/deep")
    run("dwp", "main.dwo", "library.dwo", "-o", "store/deep/app.dwp")
    os.remove("main.dwo")
    os.remove("library.dwo")
    assert inlined(scorch, "--symfs", "root", "--symdir", "store") == truth


@pytest.mark.parametrize("flags", ["-gdwarf-4", "-gdwarf-5 -fdebug-types-section", "-gdwarf64"])
def test_dwo_files_that_moved_with_the_program(scorch, flags):
    truth = split("gcc", flags)
    for name in ("main.dwo", "library.dwo"):
        move(name, f"root/{name}")
    assert inlined(scorch, "--symfs", "root") == truth


def test_dwo_of_another_unit_is_not_used_and_symbols_names_the_right_one(scorch):
    split("gcc", "")
    shutil.copy("library.dwo", "main.dwo")
    said = scorch("symbols", "--symfs", "root").lines
    assert f"  wanted    {os.path.abspath('main.dwo')}" in said


@pytest.mark.parametrize("companion", ["dwz", "dwo"])
@pytest.mark.parametrize("order", [("whole", "bare"), ("bare", "whole")])
def test_each_copy_of_a_build_has_its_own_companions(scorch, companion, order):
    is_dwz = companion == "dwz"
    truth = share_with_dwz("-M", "shared") if is_dwz else split("gcc", "")
    for name in ["shared"] if is_dwz else ["main.dwo", "library.dwo"]:
        move(name, f"whole/binary_cache/{name}")
    alone = Counter()
    for folder in order:
        os.makedirs(f"{folder}/binary_cache", exist_ok=True)
        shutil.copy("root/app", f"{folder}/binary_cache")
        shutil.copy("perf.data", folder)
        alone.update(scorch.folded("--inline", f"{folder}/perf.data"))
    assert inlined(scorch, "whole/perf.data") == truth != inlined(scorch, "bare/perf.data")
    assert scorch.folded("--inline", *(f"{folder}/perf.data" for folder in order)) == alone


@pytest.mark.parametrize(
    "flags, section, start",
    [
        ("-gz", ".debug_info", 40),
        ("-gz", ".debug_str", 40),
        ("-gz", ".debug_line", 40),
        ("", ".debug_info", 0),
        ("", ".debug_info", 4),
        ("", ".debug_info", 100),
        ("", ".debug_line", 0),
    ],
)
def test_damaged_dwarf_is_reported(scorch, flags, section, start):
    build("gcc", f"-O2 {flags}")
    record("app", symbolize("app"))
    move("app", "root/app")
    assert "damaged" not in scorch("symbols", "--symfs", "root").out
    scorch("stackcollapse", "--inline", "--strict", "--symfs", "root")

    headers = run("readelf", "-SW", "root/app").decode()
    with open("root/app", "r+b") as file:
        file.seek(int(re.search(rf"{section} +PROGBITS +\w+ (\w+)", headers)[1], 16) + start)
        file.write(b"\x7f" * 40)
    assert f"  in        root/app: {section}" in scorch("symbols", "--symfs", "root").lines
    said = scorch("stackcollapse", "--inline", "--symfs", "root").err
    assert said.count("root/app: its debug information is damaged") == 1
    scorch("stackcollapse", "--inline", "--strict", "--symfs", "root", status=1)


def test_a_large_file_is_read_through_copies(scorch):
    build("g++", "-O2")
    Path("large").mkdir()
    truth = symbolize("app")
    record("app", truth)
    usual = scorch("script", "--inline", "--symdir", ".").out
    move("app", "large/app")
    os.truncate("large/app", 100 << 20)
    assert scorch("script", "--inline", "--symdir", "large").out == usual
    assert "::{lambda:23}::operator()" in usual


@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
@pytest.mark.parametrize(
    "flags",
    ["-gdwarf-2 -gstrict-dwarf -O2", "-gdwarf-3 -O2", "-gdwarf-4 -gdwarf64 -O2", "-gdwarf64 -O2"],
)
def test_old_and_wide_dwarf(scorch, compiler, flags):
    build(compiler, f"{flags} -ffunction-sections")
    check(scorch)


@pytest.mark.parametrize(
    "triple, packer, suffix",
    [
        ("x86_64-linux-gnu", "xz", "xz"),
        ("aarch64-linux-gnu", "zstd", "zst"),
        ("riscv64-linux-gnu", "gzip", "gz"),
        ("i686-linux-gnu", "xz", "xz"),
        ("arm-linux-gnueabihf", "zstd", "zst"),
    ],
)
def test_a_kernel_module(scorch, triple, packer, suffix):
    Path("pump.c").write_text(MODULE)
    flags = ["-O1", "-g", "-gz", "-fno-pie", "-fno-toplevel-reorder", "-r", "-nostdlib"]
    run(f"{triple}-gcc", *flags, "-Wl,--build-id", "pump.c", "-o", "pump.ko")
    start, path = 0xFFFF_FFFF_C000_0000, f"/lib/modules/pump.ko.{suffix}"
    recording = LinuxPerf()
    recording.mmap("[kernel.kallsyms]_text", start - 0x1000, 0x1000, pid=KERNEL_PID)
    recording.build_ids[path] = bytes.fromhex(build_id_of("pump.ko"))
    recording.mmap(path, start, 0x1000, pid=KERNEL_PID)
    recording.comm(100, "app")
    for offset in range(0, 0x240, 2):
        recording.sample([start + offset])
    recording.write()
    shutil.copy("pump.ko", "plain")
    move("plain", "debug/usr/lib/debug/lib/modules/pump.ko")
    run(packer, "pump.ko")
    move(f"pump.ko.{suffix}", "root" + path)
    assert scorch.folded("--symfs", "debug") == scorch.folded("--symdir", "root")

    stacks = set(scorch.folded("--symfs", "root", "--inline")) - {"app;unknown"}
    assert stacks == {"app;run", "app;run;wait", "app;recover", "app;recover;wait"}
    report = scorch("report", "--symfs", "root", "--sort", "symbol,srcline").out
    assert set(re.findall(r"(\w+) +\S*pump\.c:(\d+)", report)) - {("recover", "6")} == {
        *(("run", line) for line in "234"),
        *(("recover", line) for line in "27"),
    }
    if triple.startswith("x86_64"):
        listing = scorch("annotate", "--symfs", "root", "--symbol", "recover", "--asm").out
        assert re.findall(r"movl\s+\$(?:0x)?(\d),", listing) == ["1", "4"]


@pytest.mark.parametrize("jobs", [1, 2, 8])
def test_a_kernel_that_is_mapped_late_changes_no_earlier_sample(scorch, jobs):
    """The list is of another boot, which only the kernel's own mapping can reveal."""
    kernel, module = 0xFFFF_FFFF_8100_0000, 0xFFFF_FFFF_C000_0000
    listed = (
        f"{kernel + 0x1000:x} T _text\n{module:x} t probe\t[wifi]\n{module + 64:x} t next\t[wifi]\n"
    )
    Path("kallsyms").write_text(listed)
    recording = LinuxPerf()
    recording.comm(100, "app", time=1)
    recording.mmap("/lib/modules/wifi.ko", module, 0x1000, pid=KERNEL_PID, time=2)
    recording.sample([module + 8], time=3)
    recording.mmap("[kernel.kallsyms]_text", kernel, 0x1000, offset=kernel, pid=KERNEL_PID, time=4)
    recording.sample([kernel + 8], time=5)
    recording.write()
    stacks = scorch.folded("--kallsyms", "kallsyms", "--jobs", jobs)
    assert stacks == {"app;probe": 1, "app;_text": 1}


def test_without_a_build_id_symbols_says_where_the_file_belongs(scorch):
    build("gcc", "-O2")
    move("app", "copies/app")
    recording = LinuxPerf()
    recording.mmap("/srv/bin/app", 0x400000, 0x2000)
    recording.sample([0x401100])
    recording.write()
    said = scorch("symbols", "--symfs", "copies").lines
    assert "  cause     not found" in said
    assert "  place     copies/srv/bin/app" in said
    assert "  place     DIR/srv/bin/app" in scorch("symbols").lines
