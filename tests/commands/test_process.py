"""How scorch behaves as a process: outputs, signals, limits and the terminal."""

import os
import pty
import resource
import select
import signal
import subprocess
from pathlib import Path

import pytest
from support import LinuxPerf, Simpleperf, wait_until


def recording_of(recording, samples):
    recording.comm(1, "app")
    recording.library("/lib/libapp.so", ["main", "work"])
    recording.sample("main;work")
    recording.records += recording.records[-1:] * (samples - 1)
    return recording.to_bytes()


@pytest.fixture(autouse=True)
def files(in_empty_folder):
    Path("perf.data").write_bytes(recording_of(Simpleperf(), 5000))
    Path("out").write_text("older")


def nothing_changed():
    return sorted(os.listdir()) == ["out", "perf.data"] and Path("out").read_text() == "older"


def start(scorch, *arguments, **streams):
    streams.setdefault("stderr", subprocess.PIPE)
    return subprocess.Popen([scorch.path, *arguments], env=scorch.env, **streams)


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


@pytest.mark.parametrize(
    "line",
    [
        "-o perf.data",
        "-i link -o ./perf.data",
        "-o link",
        "-i . -o perf.data",
        "--proguard-mapping-file out -o out",
        "--filter-file out -o out",
        "--kallsyms out -o out",
    ],
)
def test_an_input_is_never_replaced(scorch, line):
    before = Path("perf.data").read_bytes()
    Path("link").symlink_to("perf.data")
    assert "also an input" in scorch.refuses("stackcollapse", *line.split())
    assert Path("perf.data").read_bytes() == before and Path("out").read_text() == "older"


def test_nor_is_the_file_behind_standard_input(scorch):
    with open("perf.data") as source:
        process = start(scorch, "script", "-i", "-", "-o", "perf.data", stdin=source)
    assert b"also an input" in process.communicate()[1] and process.returncode == 1


@pytest.mark.parametrize("target", ["nowhere", "link"])
def test_a_broken_link_is_not_replaced(scorch, target):
    Path("link").symlink_to(target)
    assert "link: is a link that leads to no file" in scorch.refuses("report", "-o", "link")
    assert os.readlink("link") == target


@pytest.mark.parametrize("command", ["script", "report"])
def test_strict_makes_damage_a_failure(scorch, command):
    Path("perf.data").write_bytes(Path("perf.data").read_bytes()[:100_001])
    scorch(command, "--strict", "--log", "error", "-o", "out", status=1)
    assert nothing_changed()
    assert "warning" in scorch(command, "-o", "out").err and not nothing_changed()
    assert scorch(command, "--log", "error").err == ""


def test_a_message_cannot_steer_the_terminal(scorch):
    message = scorch.refuses("report", "é\x1b[2J\n\x9b.data")
    assert message.startswith("scorch: é\\x1b[2J\\n\\u009b.data: ") and message.count("\n") == 1


def test_a_closed_pipe_ends_quietly(scorch):
    process = start(scorch, "script", stdout=subprocess.PIPE)
    process.stdout.close()
    assert process.stderr.read() == b"" and process.wait() == 0


@pytest.mark.parametrize("argument", ["script", "report", "--help", "--version"])
def test_a_full_disk_is_an_error(scorch, argument):
    with open("/dev/full", "w") as full:
        process = start(scorch, argument, stdout=full)
    assert b"No space left" in process.communicate()[1] and process.returncode == 1


def test_a_file_size_limit_is_an_error(scorch):
    process = start(scorch, "script", "-o", "out", preexec_fn=limit(resource.RLIMIT_FSIZE, 1000))
    assert b"File too large" in process.communicate()[1] and process.returncode == 1
    assert nothing_changed()


def test_messages_do_not_land_in_the_output_when_stderr_is_closed(scorch):
    cut = Path("perf.data").read_bytes()[:100_001]
    arguments = ["script", "-i", "-", "-o", "out"]
    process = start(scorch, *arguments, stdin=subprocess.PIPE, preexec_fn=lambda: os.close(2))
    process.communicate(cut)
    assert process.returncode == 0 and "warning" not in Path("out").read_text()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_temporary_file(scorch, tmp_path_factory, monkeypatch, number):
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(tmp_path_factory.mktemp("binaries"))
        data = recording_of(LinuxPerf(pipe=True), 50_000)
    process = start(
        scorch,
        *"script -i - -o out".split(),
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    with process:
        process.stdin.write(data)
        process.stdin.flush()
        wait_until(lambda: len(os.listdir()) == 3)
        process.send_signal(number)
        assert process.wait() == -number
    assert nothing_changed()


def test_a_recording_that_shrinks_is_named(scorch):
    Path("perf.data").write_bytes(recording_of(Simpleperf(), 200_000))
    process = start(scorch, "script", "--jobs", "1", stdout=subprocess.PIPE)
    process.stdout.read(1)  # It has begun, and now waits for the pipe.
    os.truncate("perf.data", 0)
    errors = process.communicate()[1].decode()
    assert process.returncode == 1 and errors.count("\n") == 1
    assert "perf.data: the file shrank" in errors


def test_running_out_of_memory_is_one_line(scorch):
    if scorch.is_sanitized:
        pytest.skip("a sanitizer cannot start in so little address space")
    arguments = ["report", "--proguard-mapping-file", "/dev/zero", "-o", "out"]
    process = start(scorch, *arguments, preexec_fn=limit(resource.RLIMIT_AS, 100 << 20))
    errors = process.communicate()[1]
    assert process.returncode == 1 and errors.startswith(b"scorch: out of memory")
    assert b"--jobs" in errors
    assert errors.count(b"\n") == 1 and nothing_changed()


def test_a_long_run_shows_progress_on_a_terminal_and_erases_it(scorch):
    Path("perf.data").write_bytes(recording_of(Simpleperf(), 200_000))
    screen, terminal = pty.openpty()
    with start(scorch, "script", "--jobs", "1", stdout=subprocess.PIPE, stderr=terminal) as process:
        # Reading slowly makes the run long.
        while not select.select([screen], [], [], 0.05)[0]:
            assert process.stdout.read(1 << 16)
        process.stdout.read()
    shown = b""
    while select.select([screen], [], [], 0.05)[0]:
        shown += os.read(screen, 4096)
    assert shown.startswith(b"scorch: perf.data: ") and shown.endswith(b"%\r\x1b[K")
