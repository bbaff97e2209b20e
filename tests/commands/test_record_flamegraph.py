"""`scorch flamegraph TARGET`, which records a device first."""

import os
from pathlib import Path

import pytest
from support import Simpleperf
from support.device import APP
from support.device_fixtures import APP_TARGET, LIBRARY, recording_of

INFERNO = "-f 6000 --call-graph fp --duration 10"


@pytest.mark.parametrize(
    "arguments, options",
    [
        (["-p", APP], f"{INFERNO} {APP_TARGET}"),
        (["-t", "5", "-du"], "-f 6000 -g --duration 5 -p 600"),
        (["--pid", "4321"], f"{INFERNO} -p 4321"),
        (
            ["--pid=1", "--off-cpu", "-du"],
            "-e task-clock:u -f 6000 --trace-offcpu -g --duration 10 -p 1",
        ),
    ],
)
def test_flamegraph_records_first(run, device, arguments, options):
    device.allow_root()
    device.put("processes/surfaceflinger", "600\n")
    run("flamegraph", *arguments, "--record_file", "new.data", "-o", "page.svg")
    assert device.recorder_options() == options
    assert sorted(os.listdir()) == ["new.data", "page.svg"]
    assert "function0" in Path("page.svg").read_text()


@pytest.mark.parametrize(
    "source",
    [["perf.data"], ["-i", "perf.data"], ["--record_file", "perf.data"], ["-sc", "-p", APP]],
)
def test_flamegraph_with_an_input_filters_by_pid(run, device, source):
    recording = Simpleperf()
    for pid, name in (1, "wanted"), (2, "unwanted"):
        recording.comm(pid, "app")
        recording.library(f"/lib/{name}.so", [f"{name}_function"])
        recording.sample(f"{name}_function")
    recording.write()
    run("flamegraph", *source, "--pid", "1", "-o", "page.svg")
    picture = Path("page.svg").read_text()
    assert "wanted_function" in picture and "unwanted" not in picture
    assert not device.has("log")


def test_flamegraph_keeps_its_own_flags(run, device):
    Path("perf.data").write_bytes(recording_of(LIBRARY))
    assert "absent" in run("flamegraph", "--event", "absent", "-c", "dso", status=None).err
    assert not device.has("log")


def test_flamegraph_says_how_to_record(run):
    assert "scorch flamegraph -p APP" in run("flamegraph", status=1).err


def test_flamegraph_never_puts_its_page_on_its_recording(run, device):
    run("flamegraph", "-p", APP, "--record_file", "same", "-o", "same", status=1)
    assert Path("same").read_bytes() == recording_of(LIBRARY)
