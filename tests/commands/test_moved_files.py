"""Binaries that were deleted, moved onto huge pages, or packed by Gradle."""

from pathlib import Path

import pytest
from support import LinuxPerf, Simpleperf, Symbol, elf_file
from support.dex import write_zip

HUGE = 2 << 20
BASE, BUILD_ID = 64 * HUGE, bytes(range(20))
SERVE = Symbol(HUGE + 0x100, 0x100, "serve")


def place(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content)


@pytest.mark.parametrize("name", ["app", "app (deleted)"])
def test_a_deleted_program_is_found_with_or_without_the_suffix(scorch, name):
    place(f"root/srv/{name}", elf_file([Symbol(0x1000, 0x10, "serve")]))
    recording = LinuxPerf()
    recording.comm(100, "app")
    recording.mmap("/srv/app (deleted)", BASE, 0x2000)
    recording.sample([BASE + 0x1008])
    recording.write()
    report = scorch("report", "--sort", "dso,symbol", "--symfs", "root")
    assert report.rows[0][1:] == ["/srv/app (deleted)", "serve"]


def test_the_successor_of_a_deleted_program_is_not_used(scorch):
    place("app", elf_file([Symbol(0x1000, 0x10, "upgraded")], bytes(20 * [7])))
    recording = LinuxPerf()
    recording.comm(100, "app")
    recording.mmap(f"{Path.cwd()}/app (deleted)", BASE, 0x2000, build_id=BUILD_ID)
    recording.sample([BASE + 0x1008])
    recording.write()
    assert scorch.folded() == {"app;unknown": 1}


@pytest.mark.parametrize("memory", ["//anon", "/anon_hugepage (deleted)"])
@pytest.mark.parametrize(
    "file, mappings, expected",
    [
        ("/app", [(True, 0, 3 * HUGE), (False, HUGE, 0x1000)], "serve"),
        ("/lib.so", [(True, 0, 3 * HUGE), (False, HUGE, HUGE)], "serve"),
        ("/app", [(True, 0, HUGE + 0x1000), (False, HUGE, HUGE)], "serve"),
        ("/app", [(True, 0, HUGE), (False, HUGE, HUGE)], "serve"),
        ("/app", [(False, HUGE, HUGE), (True, 2 * HUGE, 0x1000)], "serve"),
        ("/lib.so", [(True, 0, 3 * HUGE), (False, HUGE, 0x1000)], "unknown"),
        ("/app", [(True, 0, HUGE), (False, HUGE, 0x1000)], "unknown"),
    ],
    ids=["program", "library", "rounded up", "after a head", "before a tail", "unloaded", "beside"],
)
def test_text_in_anonymous_memory(scorch, memory, file, mappings, expected):
    place("binary_cache" + file, elf_file([SERVE]))
    recording = LinuxPerf()
    recording.comm(4_900_003, "app")
    for is_file, offset, size in mappings:
        recording.mmap(file if is_file else memory, BASE + offset, size, offset=offset * is_file)
    recording.sample([BASE + SERVE.vaddr])
    recording.write()
    assert scorch.folded() == {f"app;{expected}": 1}


def record_app():
    recording = Simpleperf()
    recording.comm(100, "app")
    path = "/data/app/x/base.apk!/lib/arm64-v8a/libgame.so"
    recording.mmap(path, BASE, 0x2000)
    recording.build_ids[path] = BUILD_ID
    recording.sample([BASE + 0x1008])
    recording.write()


@pytest.mark.parametrize("suffix", ["", ".dbg", ".sym"])
def test_symdir_looks_in_gradles_archive_of_symbols(scorch, suffix):
    record_app()
    entries = {
        f"x86_64/libgame.so{suffix}": elf_file([Symbol(0x1000, 0x20, "other")], bytes(20 * [7])),
        f"arm64-v8a/libgame.so{suffix}": elf_file([Symbol(0x1000, 0x10, "draw")], BUILD_ID),
    }
    write_zip("app/build/outputs/native-debug-symbols/release/native-debug-symbols.zip", entries)
    place("app/build/intermediates/stripped_native_libs/libgame.so", elf_file([], BUILD_ID))
    assert scorch.folded("--symdir", "app") == {"app;draw": 1}


def test_symdir_points_to_a_mapping_until_one_is_given(scorch):
    record_app()
    mapping = "app/build/outputs/mapping/release/mapping.txt"
    place(mapping, b"com.shop.Cart -> a.a:\n")
    assert f"{mapping}: if it is from" in scorch("report", "--symdir", "app").err
    given = scorch("report", "--symdir", "app", "--proguard-mapping-file", mapping)
    assert "if it is from" not in given.err
