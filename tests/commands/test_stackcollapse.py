"""`scorch stackcollapse`."""

import subprocess
from collections import Counter

import pytest
from support import KERNEL_PID, Event, Field, FileType, LinuxPerf, Simpleperf, Symbol
from support import random_recording, small_app
from support.random_recording import THREADS
from support.simpleperf import PROT_JIT


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf])
@pytest.mark.parametrize("seed", range(3))
def test_stacks_end_in_the_sampled_function_and_come_in_byte_order(scorch, recorder, seed):
    recording = random_recording(seed, into=recorder())
    recording.write()
    weights = Counter()
    for sample in recording.samples:
        weights[";".join([THREADS[sample.pid, sample.tid], *sample.stack])] += sample.period
    assert scorch("stackcollapse").lines == [f"{s} {weights[s]}" for s in sorted(weights)]


def test_the_order_is_that_of_the_text_and_not_of_the_frames(scorch):
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["f", "f1", "f a", "f_", "g"])
    for stack in ["f_", "f;g", "f1", "f a", "f"]:
        recording.sample(stack)
    recording.write()
    assert list(scorch.folded()) == ["app;f", "app;f a", "app;f1", "app;f;g", "app;f_"]


def test_omit_leaf_gives_upstreams_stacks(scorch):
    small_app(Simpleperf(), {"main;a": 1, "main;b": 2, "main": 4}).write()
    assert scorch.folded("--omit-leaf") == {"app": 4, "app;main": 3}


def test_a_recording_without_chains_still_names_the_function(scorch):
    small_app(Simpleperf(Event(fields=Field.PLAIN)), {"main;work": 2}).write()
    assert scorch.folded() == {"app;work": 2}


@pytest.mark.parametrize(
    "flags, head", [("--pid", "app-100"), ("--tid", "app-100/101"), ("--pid --tid", "app-100/101")]
)
def test_the_head_can_name_the_process_or_the_thread(scorch, flags, head):
    recording = small_app(Simpleperf())
    recording.sample("main", tid=101)
    recording.write()
    assert scorch.folded(*flags.split()) == {f"{head};main": 1}


def test_separators_in_names_cannot_break_the_format(scorch):
    recording = Simpleperf()
    recording.comm(100, "a;b\nc")
    recording.library("/lib/libapp.so", ["Lx;\ny", "Lx: y"])
    recording.sample(["Lx;\ny"])
    recording.sample(["Lx: y"])
    recording.write()
    assert scorch("stackcollapse").out == "a:b c;Lx: y 2\n"


def test_only_kernel_frames_are_marked_and_only_on_request(scorch):
    module = 0xFFFFFFFFC0000000
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/data/app/org.kodi/libkodi.so", ["play"])
    recording.kernel(["syscall"])
    recording.mmap("/lib/modules/wlan.ko", module, 0x1000, pid=KERNEL_PID, old=True)
    recording.store_symbols("/lib/modules/wlan.ko", [Symbol(0, 64, "send")], FileType.MODULE)
    recording.sample(["play", "syscall", module + 8])
    recording.write()
    assert scorch.folded() == {"app;play;syscall;send": 1}
    assert scorch.folded("--kernel") == {"app;play;syscall_[k];send_[k]": 1}


def test_jit_frames_are_marked_on_request(scorch):
    cache = "/data/perf.data_jit_app_cache:0-100"
    recording = small_app(Simpleperf())
    recording.mmap(cache, 0x5000, 0x100, prot=PROT_JIT | 5)
    recording.store_symbols(cache, [Symbol(0x5000, 0x100, "App.run")])
    recording.sample(["main", 0x5010])
    recording.write()
    assert scorch.folded("--jit") == {"app;main;App.run_[j]": 1}


def test_unmapped_callers_stay_and_can_show_their_address(scorch):
    recording = small_app(Simpleperf())
    recording.sample(["main", 0x999, "work"])
    recording.write()
    assert scorch.folded() == {"app;main;unknown;work": 1}
    assert scorch.folded("--addrs") == {"app;main;unknown[+999];work": 1}
    assert scorch.folded("--cut-unmapped") == {"app;work": 1}


def test_one_event_is_shown_and_the_others_are_mentioned(scorch):
    recording = small_app(Simpleperf(Event("cpu-cycles"), Event("page-faults")))
    recording.sample("a", period=5, event=1)
    recording.sample("b", period=7)
    recording.sample("b", period=7)
    recording.write()
    result = scorch("stackcollapse")
    assert result.out == "app;a 5\n"
    assert "cpu-cycles" in result.err
    assert scorch.folded("--event-filter", "cpu-cycles") == {"app;b": 14}
    assert "page-faults" in scorch("stackcollapse", "--event-filter", "typo", status=None).err


@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/stderr", "/dev/fd/1", "/proc/self/fd/1"])
def test_a_log_behind_a_descriptor_is_not_replaced(scorch, path):
    small_app(Simpleperf(), {"a": 1}).write()
    with open("log", "a+") as log:
        print("earlier", file=log, flush=True)
        command = [scorch.path, "stackcollapse", "-o", path]
        subprocess.run(command, stdout=log, stderr=log, env=scorch.env, check=True)
        log.seek(0)
        assert log.read() == "earlier\napp;a 1\n"
