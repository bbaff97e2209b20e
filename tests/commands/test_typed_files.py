"""A file that a person typed or saved means the same however it was saved."""

import gzip
from pathlib import Path

import pytest
from support import KERNEL_PID, LinuxPerf, Simpleperf, Symbol, elf_file, small_app
from support.encoding import zstd
from support.recording import KERNEL_PATH, KERNEL_START

WAYS_TO_SAVE = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no final newline": lambda text: text.rstrip("\n"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "zstd around utf-16": lambda text: zstd(text.encode("utf-16")),
}


@pytest.fixture(params=WAYS_TO_SAVE)
def save(request):
    def write(name, text):
        path = Path("mes données", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        saved = WAYS_TO_SAVE[request.param](text)
        path.write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return path

    return write


def test_filter_file(scorch, save):
    recording = small_app(Simpleperf())
    for time, function in enumerate("abc"):
        recording.sample(function, time=time)
    recording.write()
    path = save("filter", "GLOBAL_BEGIN 1\nCLOCK monotonic\nGLOBAL_END 2\n")
    assert scorch.folded("--filter-file", path) == {"app;b": 1}


def test_proguard_mapping(scorch, save):
    recording = small_app(Simpleperf())
    recording.library("/data/app/base.vdex", ["x.a", "x.b"])
    recording.sample("x.a;x.b")
    recording.write()
    path = save("mapping.txt", "com.App -> x:\n    void run() -> a\n    void draw() -> b\n")
    assert scorch.folded("--proguard-mapping-file", path) == {"app;com.App.run;com.App.draw": 1}


def test_kallsyms(scorch, save):
    recording = small_app(Simpleperf())
    recording.mmap(KERNEL_PATH, KERNEL_START, 0x1000, pid=KERNEL_PID, old=True)
    recording.sample([KERNEL_START + 8, KERNEL_START + 0x108])
    recording.write()
    path = save("kallsyms", f"{KERNEL_START:x} T entry\n{KERNEL_START + 0x100:x} t schedule\n")
    assert scorch.folded("--kallsyms", path) == {"app;entry;schedule": 1}


def test_build_id_list(scorch, save):
    build_id = bytes(range(20))
    recording = small_app(Simpleperf())
    recording.mmap("/lib/libz.so", 0x10000, 0x2000)
    recording.build_ids["/lib/libz.so"] = build_id
    recording.sample([0x11008])
    recording.write()
    folder = save("build_id_list", f"0x{build_id.hex()}=é = 1.so\n").parent
    (folder / "é = 1.so").write_bytes(elf_file([Symbol(0x1000, 16, "inflate")], build_id))
    assert scorch.folded("--symfs", folder) == {"app;inflate": 1}


def test_perf_map(scorch, save):
    recording = small_app(LinuxPerf())
    recording.mmap("//anon", 0x10000, 0x1000)
    recording.sample([0x10008, 0x10108])
    recording.write()
    folder = save("tmp/perf-100.map", "10000 100 JS:outer a.js\n10100 100 JS:inner\n").parents[1]
    assert scorch.folded("--symfs", folder) == {"app;JS:outer a.js;JS:inner": 1}


def test_folded_stacks(scorch, save):
    path = save("stacks.folded", "app;main;work 3\napp;main 1\n")
    assert scorch.folded("-i", path) == {"app;main;work": 3, "app;main": 1}


def test_script_text(scorch, save):
    text = (
        "app 7 1.5: 3 cycles:\n\t            1146 work (/app)\n\t            117c main (/app)\n\n"
    )
    assert scorch.folded("-i", save("samples.txt", text * 2)) == {"app;main;work": 6}
