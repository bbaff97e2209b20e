"""Which file names a binary's frames, and what `scorch symbols` says when none does."""

import functools
import http.server
import os
import struct
import threading
import zipfile
from pathlib import Path

import pytest
from support import FileType, LinuxPerf, Simpleperf, Symbol, elf_file

RIGHT, WRONG = bytes(range(1, 21)), bytes(range(101, 121))
LIBRARY = "/system/lib64/libapp.so"
START = 0x70000000


def library(name="work", build_id=RIGHT):
    return elf_file([Symbol(0x1000, 0x100, name)], build_id)


def stripped(build_id=RIGHT):
    return library("exported", build_id).replace(b".symtab", b".dynsym")


def put(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path.absolute()


def record(kind=Simpleperf, path=LIBRARY, build_id=RIGHT, to="perf.data"):
    recording = kind()
    recording.comm(100, "app")
    recording.mmap(str(path), START, 0x2000)
    if build_id:
        recording.build_ids[str(path)] = build_id
    recording.sample([START + 0x1010])
    recording.write(to)
    return recording


def name(scorch, *options, env=None):
    report = scorch("report", "--sort", "symbol", "--no-show-ip", *options, env=env)
    return report.rows[0][1]


@pytest.mark.parametrize("kind", [Simpleperf, LinuxPerf])
@pytest.mark.parametrize(
    "place, options",
    [
        (f"root{LIBRARY}", ["--symfs", "root"]),
        ("root/libapp.so", ["--symfs", "root/"]),
        (f"root/usr/lib/debug{LIBRARY}", ["--symfs", "root"]),
        (f"root/usr/lib/debug/.build-id/01/{RIGHT.hex()[2:]}.debug", ["--symfs", "root"]),
        ("root/deep/down/any name", ["--symdir", "root"]),
        (f"binary_cache{LIBRARY}", []),
        (f"home/.debug/.build-id/01/{RIGHT.hex()[2:]}/elf", []),
        (f"home/.debug/.build-id/01/{RIGHT.hex()[2:]}", []),
    ],
)
def test_only_the_recorded_build_serves(scorch, kind, place, options):
    record(kind)
    home = {"HOME": str(Path("home").absolute())}
    put(place, library())
    assert name(scorch, *options, env=home) == "work"
    put(place, library(build_id=WRONG))
    assert name(scorch, *options, env=home) == "unknown"


@pytest.mark.parametrize("full, bare", [("a", "b"), ("b", "a")])
def test_the_richest_match_wins(scorch, full, bare):
    record()
    put(f"root{LIBRARY}", stripped())
    put(f"more/{bare}", stripped())
    assert name(scorch, "--symfs", "root", "--symdir", "more") == "exported"
    put(f"more/{full}", library())
    assert name(scorch, "--symfs", "root", "--symdir", "more") == "work"


@pytest.mark.parametrize("form", ["{}\n", "{}", "\ufeff{}\r\n", "\n\n {}  \r\n\r\n"])
def test_build_id_list_as_people_save_it(scorch, form):
    record()
    put("root/a=b/é x.so", library())
    put("root/build_id_list", form.format(f"0x{RIGHT.hex()}=a=b/é x.so").encode())
    assert name(scorch, "--symfs", "root") == "work"


def test_a_bad_line_of_build_id_list_is_named(scorch):
    record()
    put("root/x.so", library())
    put("root/build_id_list", f"\nnonsense\n0x{RIGHT.hex()}=x.so\n".encode())
    result = scorch("stackcollapse", "--symfs", "root")
    assert "build_id_list: line 2" in result.err and result.out == "app;work 1\n"


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_library_inside_an_apk(scorch, method):
    record(path="/base.apk!/lib/libapp.so")
    with zipfile.ZipFile(put("root/base.apk", b""), "w", method) as apk:
        apk.writestr("odd", b"x")
        apk.writestr("lib/libapp.so", library())
    assert name(scorch, "--symfs", "root") == "work"


def dex_image():
    """The method a.B.run, with 8 bytes of instructions at offset 0x110."""
    tables = struct.pack("<3I2HI", 0xC0, 0xD0, 0, 0, 0, 1) + struct.pack("<8I", *[0] * 6, 0xE0, 0)
    counts_and_offsets = struct.pack("<12I", 2, 0x70, 1, 0x78, 0, 0, 0, 0, 1, 0x7C, 1, 0x84)
    parts = {
        0: b"dex\n035\0",
        0x20: struct.pack("<3I", 0x118, 0x70, 0x12345678),
        0x38: counts_and_offsets,
        0x70: tables,
        0xC0: b"\5La/B;",
        0xD0: b"\3run",
        0xE0: bytes([0, 0, 1, 0, 0, 1, 0x80, 2]),
        0x10C: struct.pack("<I", 4),
    }
    image = bytearray(0x118)
    for at, part in parts.items():
        image[at : at + len(part)] = part
    return bytes(image)


@pytest.mark.parametrize(
    "stored, expected", [([], "a.B.run"), ([Symbol(0x50, 2, "of.another.version")], "unknown")]
)
def test_a_dex_file_below_symfs(scorch, stored, expected):
    path = "/base.apk!/classes.dex"
    recording = Simpleperf()
    recording.mmap(path, START, 0x1000)
    recording.store_symbols(path, stored, FileType.DEX)
    recording.sample([START + 0x114])
    recording.write()
    with zipfile.ZipFile(put("root/base.apk", b""), "w", zipfile.ZIP_DEFLATED) as apk:
        apk.writestr("classes.dex", dex_image())
    assert name(scorch, "--symfs", "root") == expected


def test_each_recording_of_a_fleet_has_its_own_binary_cache(scorch):
    for folder, build_id in [("a", RIGHT), ("b", RIGHT), ("c", WRONG)]:
        record(build_id=build_id, to=f"{folder}/perf.data")
        put(f"{folder}/binary_cache{LIBRARY}", library(f"build{build_id[0]}", build_id))
    inputs = [f"{folder}/perf.data" for folder in "abc"]
    assert scorch.folded("-i", *inputs) == {"app;build1": 2, "app;build101": 1}


def test_without_a_recorded_id_symfs_vouches_but_the_host_does_not(scorch):
    on_host = put("libapp.so", library("host"))
    record(path=on_host, build_id=None)
    assert name(scorch) == "unknown"
    assert "changed, or from another machine" in scorch("symbols").out
    put(f"root{on_host}", library())
    assert name(scorch, "--symfs", "root") == "work"


def test_the_id_in_a_mapping_tells_two_builds_at_one_path_apart(scorch):
    recording = LinuxPerf()
    for pid, build_id in [(1, RIGHT), (2, WRONG)]:
        recording.comm(pid, f"run{pid}")
        recording.mmap(LIBRARY, START, 0x2000, build_id=build_id)
        recording.sample([START + 0x1010])
        put(f"builds/{pid}", library(f"work{pid}", build_id))
    recording.write()
    assert scorch.folded("--symdir", "builds") == {"run1;work1": 1, "run2;work2": 1}


def test_the_recorded_name_beats_an_alias_in_the_file(scorch):
    recording = record()
    recording.store_symbols(LIBRARY, [Symbol(0x1000, 0x100, "recorded")])
    recording.write()
    put("root/x.so", elf_file([Symbol(0x1000, 0x100, alias) for alias in "ab"], RIGHT))
    assert name(scorch, "--symdir", "root") == "recorded"


def test_fifos_and_link_cycles_do_not_block(scorch):
    os.mkfifo("fifo")
    record(path=Path("fifo").absolute())
    put("root/a/b/x.so", library())
    os.mkfifo("root/a/pipe")
    os.mkfifo("root/build_id_list")
    for link, target in [("a/b/up", ".."), ("a/top", ".."), ("self", "self")]:
        os.symlink(target, f"root/{link}")
    assert name(scorch, "--symdir", "root", "--symfs", "root") == "work"


@pytest.mark.parametrize("option", ["--symfs", "--symdir", "--vmlinux", "--kallsyms"])
def test_a_missing_source_is_an_error(scorch, option):
    record()
    message = scorch.refuses("report", option, "nowhere")
    assert "nowhere" in message and option in message


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def debuginfod(tmp_path):
    """The environment for a server, on loopback, of the files in ./served."""
    handler = functools.partial(QuietFiles, directory=tmp_path / "served")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield {
            "DEBUGINFOD_URLS": f"http://127.0.0.1:{server.server_port}",
            "DEBUGINFOD_CACHE_PATH": str(tmp_path / "cache"),
            "no_proxy": "127.0.0.1",
        }
        server.shutdown()


@pytest.mark.parametrize("build_id", [RIGHT, RIGHT[:8]])
def test_debuginfod_supplies_what_the_machine_lacks(scorch, debuginfod, build_id):
    record(LinuxPerf, build_id=build_id)
    put(f"binary_cache{LIBRARY}", stripped(build_id))
    put(f"served/buildid/{build_id.hex()}/debuginfo", library(build_id=build_id))
    assert name(scorch) == "exported"
    assert name(scorch, env=debuginfod) == "work"


def test_debuginfod_is_checked_like_any_source(scorch, debuginfod):
    record(LinuxPerf)
    put(f"served/buildid/{RIGHT.hex()}/debuginfo", library(build_id=WRONG))
    assert name(scorch, env=debuginfod) == "unknown"


def test_symbols_gives_shares_heaviest_first(scorch):
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/named.so", ["main"])
    recording.mmap("/light.so", 0x1000, 0x1000)
    recording.mmap("/heavy.so", 0x2000, 0x1000)
    recording.sample(["main", 0x1010], period=10)
    recording.sample([0x2010, 0x2020, "main"], period=30)
    recording.sample("main", period=60)
    recording.write()
    blocks = [block.splitlines() for block in scorch("symbols").out.split("\n\n")]
    assert blocks[0] == [
        "40.00% of the weight has an unnamed frame; in 10.00% it is the sampled function."
    ]
    assert [block[:2] for block in blocks[1:]] == [
        ["/heavy.so", "  unnamed   30.00% anywhere in the stack, 0.00% as the sampled function"],
        ["/light.so", "  unnamed   10.00% anywhere in the stack, 10.00% as the sampled function"],
    ]


@pytest.mark.parametrize(
    "content, cause, outcome",
    [
        (None, "not found", "not there"),
        (b"<html>", "unreadable", "unreadable"),
        (library(build_id=WRONG), "other build id", f"build id {WRONG.hex()}"),
        (elf_file([], RIGHT).replace(b".symtab", b".dynsym"), "stripped", "matches, stripped"),
        (elf_file([Symbol(0x1080, 8, "f")], RIGHT), "no symbol at the address", "matches"),
    ],
    ids=["absent", "unreadable", "other", "stripped", "gap"],
)
def test_symbols_names_the_cause_and_the_paths(scorch, content, cause, outcome):
    record()
    put(f"root{LIBRARY if content else '/other'}", content or b"")
    text = scorch("symbols", "--symfs", "root").out
    assert f"  cause     {cause}\n  wanted    build id {RIGHT.hex()}\n" in text
    assert f" root{LIBRARY}: {outcome}\n" in text
    assert "\n  fix       " in text


def test_symbols_tells_an_unmapped_address(scorch):
    recording = Simpleperf()
    recording.sample([0x1234])
    recording.write()
    assert "\nunknown\n" in (text := scorch("symbols").out) and "cause     no mapping" in text


def test_symbols_all_shows_what_served(scorch):
    recording = record()
    recording.library("/stored.so", ["main"])
    recording.sample("main", period=3)
    recording.write()
    put("root/x.so", library())
    assert scorch("symbols", "--symdir", "root").out == "Every frame has a name.\n"
    assert scorch("symbols", "--symdir", "root", "--all").out.split("\n\n")[1:] == [
        "/stored.so\n  share     75.00% anywhere in the stack\n  from      the recording",
        f"{LIBRARY}\n  share     25.00% anywhere in the stack\n  from      root/x.so\n",
    ]


def test_other_commands_point_to_symbols_in_one_line(scorch):
    record()
    lines = scorch("report").err.splitlines()
    assert len(lines) == 1 and "scorch symbols" in lines[0]
    assert "scorch symbols" not in scorch("symbols").err
