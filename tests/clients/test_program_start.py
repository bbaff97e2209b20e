"""`record -np` without root, on real processes under Android's shell and tools."""

import os
import pty
import re
import secrets
import select
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

import pytest
from support import wait_until

CAUGHT = re.compile(r"(within|up to) [\d.]+ ms of its start")


@pytest.fixture
def shell(device):
    device.come_alive()
    return device.folder / "live/sh"


def program(like, prefix="p"):
    """The watcher sees all of this machine, so nothing else may have the name."""
    return Path(shutil.copy(shutil.which(like), prefix + secrets.token_hex(6))).absolute()


@contextmanager
def recording(scorch, device, path):
    command = [scorch.path, "record", "-nb", "-np", path.name]
    with subprocess.Popen(
        command,
        env=scorch.env | device.env,
        stderr=PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # Even under nohup.
    ) as process:
        try:
            assert "waiting for" in process.stderr.readline()
            yield process
        finally:
            process.send_signal(signal.SIGINT)
    wait_until(lambda: not scripts(device))


def scripts(device):
    found = subprocess.run(["pgrep", "-f", f"log_file={device.folder}/"], capture_output=True)
    return [int(pid) for pid in found.stdout.split()]


@contextmanager
def start(shell, line):
    command = [shell, "-c", line]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True) as process:
        try:
            yield process
        finally:
            process.kill()


def told_by(recorder):
    return recorder.communicate(timeout=60)[1]


def read_soon(descriptor):
    assert select.select([descriptor], [], [], 60)[0]
    return os.read(descriptor, 4096)


def count_naps(device, sleep):
    """Returns a function that waits for the script's slow loop to go round a few times."""
    (device.folder / "live/sleep").unlink()
    wrapper = f'#!{device.folder}/live/sh\necho >>"$DEVICE/naps"; exec {sleep} "$@"\n'
    device.put("live/sleep", wrapper).chmod(0o755)
    naps = device.put("naps")
    return lambda: wait_until(lambda: naps.stat().st_size > 5)


def assert_caught(recorder, device, process):
    assert CAUGHT.search(told_by(recorder)) and recorder.wait() == 0
    assert re.fullmatch(rf"{process.pid} \(.*\) T .*", device.get("targets"))
    assert process.communicate(b"goes on", timeout=60)[0] == b"goes on"


@pytest.mark.parametrize("case", ["usual", "long name", "Android 9"])
def test_a_program_is_stopped_as_it_starts_and_goes_on_when_recorded(scorch, device, shell, case):
    if case == "Android 9":
        (device.folder / "live/loadavg").unlink()
    cat = program("cat", "p" * (1 + 10 * (case == "long name")))
    with recording(scorch, device, cat) as recorder, start(shell, f"exec {cat}") as process:
        assert_caught(recorder, device, process)


def test_an_older_shell_that_becomes_the_program(scorch, device, shell):
    cat = program("cat")
    await_naps = count_naps(device, shutil.which("sleep"))
    with start(shell, f"read; exec {cat}") as process, recording(scorch, device, cat) as recorder:
        await_naps()
        os.write(process.stdin.fileno(), b"\n")
        assert_caught(recorder, device, process)


def test_a_new_script_that_becomes_the_program_late(scorch, device, shell):
    cat = program("cat")
    script = device.put("run.sh", f"#!{shell}\nread; exec {cat}\n")
    script.chmod(0o755)
    await_naps = count_naps(device, shutil.which("sleep"))
    with recording(scorch, device, cat) as recorder, start(shell, f"exec {script}") as process:
        await_naps()
        os.write(process.stdin.fileno(), b"\n")
        assert_caught(recorder, device, process)


def test_a_namesake_in_the_kernel_is_let_go(scorch, device, shell):
    prefix = secrets.token_hex(8)
    wanted, namesake = program("cat", prefix), program("cat", prefix)
    await_naps = count_naps(device, shutil.which("sleep"))
    with recording(scorch, device, wanted) as recorder, start(shell, f"exec {namesake}") as other:
        await_naps()
        os.write(other.stdin.fileno(), b"first")
        assert read_soon(other.stdout.fileno()) == b"first"
        with start(shell, f"exec {wanted}") as process:
            assert_caught(recorder, device, process)


def test_the_scripts_own_programs_are_not_taken_for_it(scorch, device, shell):
    sleep = program("sleep")
    await_naps = count_naps(device, sleep)
    with recording(scorch, device, sleep):
        await_naps()
        assert not list(device.folder.glob("root/data/local/tmp/scorch-*/held"))


@pytest.fixture
def keyboard(shell):
    """The other end of an interactive shell's terminal."""
    keyboard, terminal = pty.openpty()
    command = ["setsid", "--ctty", shell, "-i"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, env={}):
        os.close(terminal)
        yield keyboard
        os.close(keyboard)


def shown_until(keyboard, pattern):
    shown = b""
    while not re.search(pattern, shown):
        shown += read_soon(keyboard)
    return shown


def test_a_job_stays_in_the_foreground_of_its_terminal(scorch, device, keyboard):
    sed = program("sed")
    with recording(scorch, device, sed) as recorder:
        os.write(keyboard, f"{sed} s/ping/pong/\n".encode())
        assert CAUGHT.search(told_by(recorder))
    os.write(keyboard, b"ping\n")
    assert b"Stopped" not in shown_until(keyboard, b"pong\r\n$|Stopped")


def test_a_program_outlives_the_script_that_leaves_it_behind(scorch, device, shell, keyboard):
    cat = program("cat")
    os.mkfifo("later")
    script = device.put("run.sh", f"#!{shell}\n({cat} later &)\n/bin/sleep 0.05\n")
    script.chmod(0o755)
    with recording(scorch, device, cat) as recorder, open("later", "r+b", buffering=0) as later:
        os.write(keyboard, f"{script}\n".encode())
        assert CAUGHT.search(told_by(recorder))
        later.write(b"alive")
        shown_until(keyboard, b"alive")


def test_a_slow_recorder_is_not_waited_for_and_that_is_told(scorch, device, shell):
    recorder_script = device.get("live/simpleperf")
    waits = 'until [ -e "$DEVICE/hurry" ]; do /bin/sleep 0.1; done\n'
    device.put("live/simpleperf", recorder_script.replace("\n", "\n" + waits, 1))
    cat = program("cat")
    with recording(scorch, device, cat) as recorder, start(shell, f"exec {cat}") as process:
        wait_until(lambda: list(device.folder.glob("root/data/local/tmp/scorch-*/ready")))
        os.write(process.stdin.fileno(), b"goes on")
        assert read_soon(process.stdout.fileno()) == b"goes on"
        device.put("hurry")
        assert "not ready after five seconds" in told_by(recorder)


def test_a_lost_connection_leaves_nothing_stopped(scorch, device, shell):
    device.put("live/simpleperf", '#!/bin/sh\n: >"$DEVICE/stuck"; exec /bin/sleep 60\n')
    cat = program("cat")
    with recording(scorch, device, cat), start(shell, f"exec {cat}") as process:
        wait_until(lambda: device.has("stuck"))
        os.killpg(os.getpgid(scripts(device)[0]), signal.SIGHUP)
        assert process.communicate(b"goes on", timeout=60)[0] == b"goes on"
