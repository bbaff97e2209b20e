"""Android Studio traces and folded stacks as the input of commands."""

from pathlib import Path

import pytest
from support import DEMO, Event, Simpleperf, random_recording, small_app


def make_trace(scorch, recording):
    recording.write()
    scorch("export", "--format", "android-studio", "-o", "app.trace")
    return Path("app.trace").read_bytes()


@pytest.mark.parametrize("options", [["--tid", "--kernel"], ["--event", "page-faults"]])
def test_a_trace_folds_as_its_recording_does(scorch, options):
    events = Simpleperf(Event("cpu-clock"), Event("page-faults"))
    trace = make_trace(scorch, random_recording(3, into=events))
    assert scorch.folded("app.trace", *options) == scorch.folded(*options)
    assert scorch.folded("-i", "-", *options, stdin=trace) == scorch.folded(*options)


def test_a_trace_exported_again_is_the_same_trace(scorch):
    trace = make_trace(scorch, random_recording(4))
    assert scorch("export", "--format", "android-studio", "app.trace").stdout == trace


@pytest.mark.parametrize("mode", ["on-cpu", "off-cpu", "mixed-on-off-cpu"])
def test_a_trace_has_the_off_cpu_times_of_its_recording(scorch, mode):
    recording = small_app(Simpleperf.off_cpu(), {"work": 500})
    recording.sample("idle", event=1)
    recording.switch(out=False, time=recording.time + 7000)
    make_trace(scorch, recording)
    expected = scorch.folded("--trace-offcpu", mode)
    assert expected and scorch.folded("app.trace", "--trace-offcpu", mode) == expected


@pytest.mark.parametrize(
    "command",
    [
        ["report", "--children"],
        ["script"],
        ["summary"],
        ["flamegraph", "--no_browser", "-o", "flames.svg"],
        ["export", "--format", "jsonl"],
        ["diff", "other.trace"],
    ],
)
def test_commands_take_a_trace(scorch, command):
    other = small_app(Simpleperf())
    for _ in range(300):
        other.sample("main", period=250_000)
    Path("other.trace").write_bytes(make_trace(scorch, other))
    make_trace(scorch, random_recording(5))
    output = scorch(*command, "app.trace").out or Path("flames.svg").read_text()
    assert "lib0_fn" in output


def test_art_frames_are_not_hidden_a_second_time(scorch):
    recording = small_app(Simpleperf())
    recording.library("/app/base.vdex", ["App.run"])
    recording.library("/system/boot.oat", ["art_jni_trampoline"])
    recording.library("/lib/libart.so", ["Unsafe_park"])
    recording.sample("App.run;art_jni_trampoline;Unsafe_park")
    make_trace(scorch, recording)
    assert scorch.folded("app.trace") == scorch.folded() == {"app;App.run;Unsafe_park": 1}

    scorch("export", "--format", "android-studio", "--show-art-frames", "-o", "whole.trace")
    assert scorch.folded("whole.trace") == scorch.folded("--show-art-frames")
    assert scorch.folded("whole.trace", "--no-show-art-frames") == scorch.folded()


def test_only_script_leaves_out_the_address_of_a_frame_without_a_name(scorch):
    recording = small_app(Simpleperf())
    recording.sample([recording.library("/lib/libjob.so", ["job"]) + 0x10])
    make_trace(scorch, recording)
    assert " 0 unknown (/lib/libjob.so)" in scorch("script", "app.trace").out
    assert "libjob.so[+10]" in scorch("report", "app.trace").out


def test_a_cut_trace_is_salvaged(scorch):
    trace = make_trace(scorch, random_recording(6))
    Path("cut.trace").write_bytes(trace[: len(trace) // 2])
    result = scorch("stackcollapse", "cut.trace")
    assert result.lines and "cut.trace" in result.err and "recovered" in result.err
    scorch("stackcollapse", "cut.trace", "--strict", status=1)


def test_folded_stacks_fold_to_themselves_however_they_were_saved(scorch):
    text = scorch("stackcollapse", DEMO).out
    Path("déjà vu.txt").write_text("\ufeff\n" + text.replace("\n", "  \r\n\r\n").rstrip())
    assert scorch("stackcollapse", "déjà vu.txt").out == text


def test_stray_lines_get_one_warning(scorch):
    Path("stacks.txt").write_text("Profiling...\nWaiting\nStopped\na;b 1\na;c\na;d 2\n")
    result = scorch("stackcollapse", "stacks.txt")
    assert result.out == "a;b 1\na;d 2\n"
    assert result.err.count("\n") == 1 and "stacks.txt: line 1 and 3 more" in result.err
    scorch("stackcollapse", "stacks.txt", "--strict", status=1)
