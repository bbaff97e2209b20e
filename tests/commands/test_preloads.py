"""Symbols that a waiting worker loads ahead of need leave no trace."""

import subprocess
from pathlib import Path

from support import LinuxPerf
from support.running import HANG_SECONDS, parse_folded

BUSY, QUIET = 4_900_001, 4_900_002  # Above the kernel's largest, so none has left a perf map.
CODE = 0x7F0000000000


def two_runtimes(folder, **more):
    """Only one is sampled. Its map is so long that the other workers come to wait for it."""
    Path(folder).mkdir(exist_ok=True)
    lines = (f"{CODE + 16 * number:x} 10 busy\n" for number in range(300_000))
    Path(folder, f"perf-{BUSY}.map").write_text("".join(lines))
    recording = LinuxPerf(**more)
    for pid in BUSY, QUIET:
        recording.comm(pid, "vm")
        recording.mmap("[anon:jit]", CODE, 0x1000, pid=pid)
    for number in range(30_000):
        recording.sample([CODE], pid=BUSY)
        if number % 500 == 0:
            recording.finish_round()
    return recording


def test_one_input_does_not_explain_the_names_of_another(scorch):
    two_runtimes("first").write("first/perf.data")
    Path("first", f"perf-{QUIET}.map").write_text(f"{CODE:x} 10 quiet\n")
    Path("second").mkdir()
    second = LinuxPerf()
    second.comm(QUIET, "vm")
    second.mmap("[anon:jit]", CODE, 0x1000, pid=QUIET)
    second.sample([CODE], pid=QUIET, period=30_000)
    second.write("second/perf.data")
    command = ("symbols", "first/perf.data", "second/perf.data", "--jobs")
    expected = scorch(*command, 1).out
    assert "no JIT map" in expected
    assert scorch(*command, 4).out == expected


def test_a_map_that_is_written_while_a_pipe_is_read(scorch):
    recording = two_runtimes(".", pipe=True)
    start = recording.to_bytes()
    recording.sample([CODE], pid=QUIET)
    command = [scorch.path, "stackcollapse", "-", "--jobs", "4"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=scorch.env, **pipes) as process:
        process.stdin.write(start)
        process.stdin.flush()
        Path(f"perf-{QUIET}.map").write_text(f"{CODE:x} 10 quiet\n")
        out, _ = process.communicate(recording.to_bytes()[len(start) :], HANG_SECONDS)
    assert parse_folded(out.decode()) == {"vm;busy": 30_000, "vm;quiet": 1}
