"""`scorch record` on this machine, with the real perf.

Run as root, every test is run again as an ordinary user.
"""

import copy
import os
import re
import shutil
import signal
import stat
import subprocess
import tempfile
from pathlib import Path

import pytest
from support import wait_until

NOBODY = 65534
PERF = shutil.which("perf")

SPINNER = """
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

__attribute__((noinline)) void spin(double seconds)
{
    while (clock() < seconds * CLOCKS_PER_SEC)
        for (volatile int i = 0; i < 100000; i++) {}
}

__attribute__((noinline)) void nap(void)
{
    for (int i = 0; i < 5; i++)
        usleep(10000);
}

int main(int argc, char **argv)
{
    nap();
    spin(0.1);
    printf("%s\\n", argc > 2 ? argv[2] : "warm");
    fflush(stdout);
    spin(atof(argv[1]));
    return argc > 2 ? 7 : 0;
}
"""


@pytest.fixture(scope="module")
def public_folder():
    """pytest's own folders are closed to other users."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module", params=["self", "nobody"] if os.geteuid() == 0 else ["self"])
def as_user(request):
    """The words that run a command as the user under test."""
    if request.param == "self":
        return []
    return [shutil.which("setpriv"), f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]


def write_script(path, body):
    Path(path).write_text(f"#!/bin/sh\n{body}\n")
    Path(path).chmod(0o755)


@pytest.fixture
def scorch(scorch, as_user, public_folder, monkeypatch):
    if not as_user:
        return scorch
    program = public_folder / "scorch"
    if not program.exists():
        shutil.copy(scorch.path, program)
    home, work = (tempfile.mkdtemp(dir=public_folder) for _ in range(2))
    for folder in home, work:
        os.chown(folder, NOBODY, NOBODY)
    monkeypatch.chdir(work)
    ordinary = copy.copy(scorch)
    ordinary.env = scorch.env | {"HOME": home}
    ordinary.path = Path(home, "scorch")
    write_script(ordinary.path, f'exec {" ".join(as_user)} {program} "$@"')
    return ordinary


@pytest.fixture(scope="module")
def spinner(public_folder, as_user):
    program = public_folder / "spinner"
    subprocess.run(["cc", "-O1", "-xc", "-", "-o", program], input=SPINNER.encode(), check=True)
    if not can_count(as_user, "cpu-clock:u"):
        pytest.skip("this machine does not let perf record")
    return program


def can_count(as_user, event):
    probe = [*as_user, "perf", "stat", "-e", event, "true"]
    return subprocess.run(probe, capture_output=True).returncode == 0


def perf(*arguments):
    return subprocess.run(["perf", *arguments, "-f"], capture_output=True, text=True).stdout


def rates():
    """The period or frequency of each event in perf.data."""
    return dict(re.findall(r"^([a-z-]+).*sample_freq }: (\d+)", perf("evlist", "-v"), re.M))


def only(*programs):
    """An environment with these programs, and no adb but one of them."""
    Path("bin").mkdir(exist_ok=True)
    for name in programs:
        Path("bin", name).symlink_to(shutil.which(name))
    return {"PATH": os.path.abspath("bin")}


def overwritable(name, text):
    Path(name).write_text(text)
    Path(name).chmod(0o666)


def spins(scorch, *arguments):
    return any(";main;spin" in stack for stack in scorch.folded(*arguments))


def test_a_program_without_frame_pointers_gets_its_stacks(scorch, spinner):
    overwritable("perf.data", "older")
    Path("perf.data.old").write_text("oldest")
    result = scorch("record", "--", spinner, "0", "--help $HOME")
    assert result.out == "--help $HOME\n" and "ended with status 7" in result.err
    assert spins(scorch)
    assert sorted(os.listdir()) == ["perf.data", "perf.data.old"]
    assert Path("perf.data.old").read_text() == "oldest"
    assert stat.S_IMODE(os.stat("perf.data").st_mode) == 0o600


@pytest.fixture
def running(spinner, as_user):
    with subprocess.Popen([*as_user, spinner, "600"], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process
        process.kill()


def test_a_running_process(scorch, running):
    scorch("record", "--local", "--pid", running.pid, "-t", "0.4", "-o", "it.data")
    assert running.poll() is None and spins(scorch, "it.data")


@pytest.mark.parametrize("flag, has_adb", [("-p", False), ("--pid", True), ("--tid", False)])
def test_ids_without_a_device_mean_this_machine(scorch, running, flag, has_adb):
    env = only("perf", "sleep")
    if has_adb:
        write_script("bin/adb", "echo List of devices attached")
    assert "using this machine" in scorch("record", flag, running.pid, "-t", "0.4", env=env).err
    assert spins(scorch)


def test_a_program_may_say_how_long_to_record_a_process(scorch, running):
    scorch("record", "-p", running.pid, "--", "sleep", "0.4")
    assert spins(scorch)


def test_another_users_process_is_named_as_such(scorch, as_user, spinner):
    if not as_user:
        pytest.skip("needs two users")
    message = scorch.refuses("record", "--local", "--pid", os.getpid(), "-t", "0.1")
    assert f"{os.getpid()}: belongs to another user" in message and "sysctl" not in message


def test_a_time_limit_ends_the_program(scorch, spinner):
    """On a busy machine the program may not get far, so only its end is checked."""
    assert "warning" not in scorch("record", "-t", "0.3", "--", spinner, "600").err
    assert "spinner" in perf("script", "--show-task-events")


def test_perfs_flags(scorch, spinner):
    flags = "-e cpu-clock:u -F 321 -m 64 -z --call-graph dwarf,4090"
    scorch("record", *flags.split(), "--", spinner, "0")
    assert rates()["cpu-clock"] == "321" and "sample_stack_user: 4096" in perf("evlist", "-v")
    header = perf("report", "--header-only")
    assert "compressed : Zstd" in header and " -m 64 " in header
    assert spins(scorch)


@pytest.mark.parametrize(
    "flags, clock, faults",
    [
        (["-e", "cpu-clock:u", "-e", "page-faults:u", "-c", "2000000"], "2000000", "2000000"),
        (["-e", "cpu-clock:u", "-e", "7 page-faults:u"], "999", "7"),
        (["-e", "3 page-faults", "-e", "task-clock,cpu-clock/freq=50/u", "-F99"], "50", "3"),
    ],
)
def test_each_event_is_kept_with_its_rate(scorch, spinner, flags, clock, faults):
    scorch("record", *flags, "--", spinner, "0")
    assert (rates()["cpu-clock"], rates()["page-faults"]) == (clock, faults)


def test_the_cpu_of_each_sample_is_recorded(scorch, spinner):
    cpu = str(max(os.sched_getaffinity(0)))
    scorch("record", "--", "taskset", "-c", cpu, spinner, "0")
    rows = scorch("report", "--sort", "cpu", "--focus", "^spin$").rows
    assert [int(row[1]) for row in rows] == [int(cpu)]


def test_off_cpu_keeps_a_cpu_event_beside_the_users_own_options(scorch, spinner):
    scorch("record", "--off-cpu", "-r", "--switch-events -g", "--", spinner, "0")
    assert {"cpu-clock", "task-clock", "cycles"} & set(rates())


def test_off_cpu_records_what_the_user_may(scorch, spinner, as_user):
    told = scorch("record", "--off-cpu", "-e", "cpu-clock", "--", spinner, "0").err
    assert rates()["cpu-clock"] == "999"
    events = perf("script", "--show-switch-events", "-F", "event,ip,sym")
    assert events.count("PERF_RECORD_SWITCH OUT") >= 5
    if can_count(as_user, "cpu-clock:k"):
        assert len(re.findall(r" nap$", events, re.M)) >= 5 and "no stacks" not in told
    else:
        assert "no stacks" in told and "perf_event_paranoid=1" in told


@pytest.mark.parametrize("has_tracepoints", [True, False])
def test_off_cpu_records_wakers_where_tracepoints_are_permitted(scorch, spinner, has_tracepoints):
    """This perf stands in for one that may do anything, and records only a clock. It alone is
    asked, as it can mount a tracefs that is not there yet."""
    write_script(
        "perf",
        f"""case "$*" in
        *sched:*--version) exit {int(not has_tracepoints)} ;;
        *--version) exit ;;
        esac
        echo "$*" >line
        while [ "$1" != -o ]; do shift; done
        exec {PERF} record -N --no-bpf-event -e cpu-clock:u "$@"
        """,
    )
    env = {"PATH": os.getcwd()}
    told = scorch("record", "--off-cpu", "-e", "cycles:ppp", "--", spinner, "0", env=env).err
    waits = "sched:sched_switch,sched:sched_waking"
    waits = waits if has_tracepoints else "context-switches/period=1/"
    expected = f"-e cycles/freq=999/ppp -e {waits} --call-graph dwarf,16384 --switch-events"
    line = Path("line").read_text()
    assert expected in line and "-F" not in line.split()
    assert ("what ends each wait is not recorded" in told) != has_tracepoints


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
    overwritable("perf.data", "older")
    message = scorch.refuses("record", "-e", "no-such-event", "--", spinner, "0").splitlines()[-1]
    assert "no-such-event" in message
    assert os.listdir() == ["perf.data"] and Path("perf.data").read_text() == "older"


def test_a_recording_that_perf_cannot_finish_is_a_failure(scorch, spinner):
    overwritable("perf.data", "older")
    limited = ["prlimit", "--fsize=50000", "--core=0", scorch.path, "record", "--", spinner, "0"]
    result = subprocess.run(limited, env=scorch.env, capture_output=True)
    assert result.returncode == 1 and b"before finishing" in result.stderr
    assert os.listdir() == ["perf.data"] and Path("perf.data").read_text() == "older"


def test_missing_things_are_named(scorch):
    assert "linux-perf" in scorch("record", "--", "/bin/true", status=1, env={"PATH": "."}).err
    assert "./absent: not a program" in scorch.refuses("record", "--", "./absent")
    assert "no such process" in scorch.refuses("record", "--local", "--pid", 2**31 - 1)
    assert os.listdir() == []


@pytest.mark.parametrize(
    "complaint, remedy",
    [
        ("perf_event_paranoid setting is 3", "sudo sysctl kernel.perf_event_paranoid=1"),
        ("perf_event_paranoid setting is -1", "though perf_event_paranoid allows it"),
        ("WARNING: perf not found for kernel 5.15.0-91", "sudo apt install linux-tools-"),
        ("WARNING: perf not found for kernel 5.15.90.1-microsoft", "WSL's kernel"),
        ("Consider increasing /proc/sys/kernel/perf_event_mlock_kb,", "a smaller -m"),
        ("No permissions to read /sys/kernel/tracing/events/sched", "tracepoints"),
    ],
)
def test_each_refusal_gets_its_own_remedy(scorch, complaint, remedy):
    write_script("perf", f"echo '{complaint}' >&2; exit 255")
    message = scorch("record", "--", "/bin/true", status=1, env={"PATH": os.getcwd()}).err
    assert remedy in message and "check the options" not in message
