"""The rules for ART's frames, JIT-compiled methods and obfuscated names."""

from pathlib import Path

import pytest
from support import Simpleperf, Symbol
from support.simpleperf import PROT_JIT

JIT_CACHE = "/data/perf.data_jit_app_cache:0-512"
COMPILED_DRAW, COMPILED_ONLY = 0x5008, 0x5108


def write_stack(*stack):
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libc.so", ["start", "memcpy"])
    runtime = ["Execute", "ExecuteSwitchImplAsm", "Bridge", "Gc", "art_jni_trampoline"]
    recording.library("/apex/lib64/libart.so", runtime)
    recording.library("/data/app/base.vdex", ["App.run", "App.draw", "x.a"])
    recording.mmap(JIT_CACHE, 0x5000, 0x200, prot=PROT_JIT | 5)
    methods = [Symbol(0x5000, 0x100, "void App.draw(int)"), Symbol(0x5100, 0x100, "App.hot")]
    recording.store_symbols(JIT_CACHE, methods)
    recording.sample(stack)
    recording.write()


def shown(scorch, *flags):
    (stack,) = scorch.folded(*flags)
    return stack.split(";")[1:]


@pytest.mark.parametrize(
    "recorded, expected",
    [
        ("start Execute Bridge App.run Bridge App.draw", "start App.run App.draw"),
        ("App.run Execute", "App.run"),
        ("start Gc memcpy", "start Gc memcpy"),
        ("App.run Bridge memcpy Gc", "App.run memcpy Gc"),
        ("App.run art_jni_trampoline Gc memcpy", "App.run Gc memcpy"),
    ],
)
def test_the_runtime_is_hidden_only_where_it_touches_java(scorch, recorded, expected):
    write_stack(*recorded.split())
    assert shown(scorch) == expected.split()
    assert shown(scorch, "--show-art-frames") == recorded.split()


def test_art_frames_that_are_asked_for_stay_when_other_glue_is_hidden(scorch):
    stack = ["App.run", "ExecuteSwitchImplAsm", "App.draw"]
    write_stack(*stack)
    assert shown(scorch, "--show-art-frames", "--no-show-runtime-frames") == stack


def test_report_shows_the_runtime_unless_told_not_to(scorch):
    write_stack("App.run", "Execute")
    assert scorch("report", "--sort", "symbol").rows == [["100.00%", "Execute"]]
    hidden = scorch("report", "--sort", "symbol", "--no-show-art-frames")
    assert hidden.rows == [["100.00%", "App.run"]]


def test_a_compiled_method_is_shown_as_its_dex_method(scorch):
    write_stack("App.run", COMPILED_DRAW, COMPILED_ONLY)
    assert shown(scorch) == ["App.run", "App.draw", "App.hot"]
    assert shown(scorch, "--no-merge-jit") == ["App.run", "void App.draw(int)", "App.hot"]
    assert "App.hot ([JIT app cache])" in scorch("script").out


def test_a_method_that_enters_its_own_compiled_code_is_one_frame(scorch):
    write_stack("App.draw", "Bridge", COMPILED_DRAW, COMPILED_DRAW)
    assert shown(scorch) == ["App.draw", "App.draw"]


def test_methods_are_removed_by_their_original_name(scorch):
    write_stack("App.run", "x.a", "memcpy")
    Path("mapping.txt").write_text("com.Cache -> x:\n    void fill() -> a\n")
    flags = ["--proguard-mapping-file", "mapping.txt"]
    assert "com.Cache.fill" in scorch("report", "--children", *flags).out
    assert shown(scorch, *flags, "--remove-method", "Cache") == ["App.run", "memcpy"]
