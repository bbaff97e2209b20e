"""`scorch record` on this machine, with the real perf."""

import os
import signal
import stat
import subprocess
from pathlib import Path

import pytest
from support import wait_until

SPINNER = """
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

__attribute__((noinline)) void spin(double seconds)
{
    while (clock() < seconds * CLOCKS_PER_SEC)
        for (volatile int i = 0; i < 100000; i++) {}
}

int main(int argc, char **argv)
{
    spin(0.1);
    printf("%s\\n", argc > 2 ? argv[2] : "warm");
    fflush(stdout);
    spin(atof(argv[1]));
    return argc > 2 ? 7 : 0;
}
"""


@pytest.fixture(scope="module")
def spinner(tmp_path_factory):
    program = tmp_path_factory.mktemp("spinner") / "spinner"
    subprocess.run(["cc", "-O1", "-xc", "-", "-o", program], input=SPINNER.encode(), check=True)
    probe = ["perf", "stat", "-e", "cpu-clock:u", "true"]
    if subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("this machine does not let perf record")
    return program


def spins(scorch, *arguments):
    return any(";main;spin" in stack for stack in scorch.folded(*arguments))


def test_a_program_without_frame_pointers_gets_its_stacks(scorch, spinner):
    Path("perf.data").write_text("older")
    Path("perf.data.old").write_text("oldest")
    result = scorch("record", "--", spinner, "0", "--help $HOME")
    assert result.out == "--help $HOME\n" and "ended with status 7" in result.err
    assert spins(scorch)
    assert sorted(os.listdir()) == ["perf.data", "perf.data.old"]
    assert Path("perf.data.old").read_text() == "oldest"
    assert stat.S_IMODE(os.stat("perf.data").st_mode) == 0o600


def test_a_running_process(scorch, spinner):
    with subprocess.Popen([spinner, "60"], stdout=subprocess.DEVNULL) as process:
        try:
            scorch("record", "--local", "--pid", process.pid, "-t", "0.4", "-o", "it.data")
            assert process.poll() is None
        finally:
            process.kill()
    assert spins(scorch, "it.data")


def test_a_time_limit_ends_the_program(scorch, spinner):
    assert "warning" not in scorch("record", "-t", "0.5", "--", spinner, "600").err
    assert spins(scorch)


@pytest.mark.parametrize("send", [os.killpg, os.kill])
def test_ctrl_c_keeps_the_data(scorch, spinner, send):
    command = [scorch.path, "record", "--", spinner, "60"]
    with subprocess.Popen(
        command, env=scorch.env, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        assert process.stdout.readline() == b"warm\n"
        send(process.pid, signal.SIGINT)
        wait_until(lambda: process.poll() is not None)
    assert process.returncode == 0 and spins(scorch, "--strict")


def test_flamegraph_of_a_program(scorch, spinner):
    scorch("flamegraph", "-o", "page.svg", "--", spinner, "0")
    assert "spin" in Path("page.svg").read_text() and spins(scorch)


def test_perfs_own_complaint_is_passed_on(scorch, spinner):
    Path("perf.data").write_text("older")
    message = scorch.refuses("record", "-e", "no-such-event", "--", spinner, "0").splitlines()[-1]
    assert "no-such-event" in message
    assert os.listdir() == ["perf.data"] and Path("perf.data").read_text() == "older"


def test_a_recording_that_perf_cannot_finish_is_a_failure(scorch, spinner):
    Path("perf.data").write_text("older")
    limited = ["prlimit", "--fsize=50000", "--core=0", scorch.path, "record", "--", spinner, "0"]
    result = subprocess.run(limited, env=scorch.env, capture_output=True)
    assert result.returncode == 1 and b"before finishing" in result.stderr
    assert os.listdir() == ["perf.data"] and Path("perf.data").read_text() == "older"


def test_missing_things_are_named(scorch):
    assert "linux-perf" in scorch("record", "--", "/bin/true", status=1, env={"PATH": "."}).err
    assert "./absent: not a program" in scorch.refuses("record", "--", "./absent")
    assert "no such process" in scorch.refuses("record", "--local", "--pid", 2**31 - 1)
    assert os.listdir() == []


def test_a_paranoid_kernel_gets_the_sysctl(scorch):
    perf = Path("perf")
    perf.write_text("#!/bin/sh\necho 'perf_event_paranoid setting is 3' >&2\nexit 255\n")
    perf.chmod(0o755)
    result = scorch("record", "--", "/bin/true", status=1, env={"PATH": os.getcwd()})
    assert "sudo sysctl kernel.perf_event_paranoid=1" in result.err
