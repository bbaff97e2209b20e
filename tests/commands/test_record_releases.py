"""Every target on every Android release, rooted and not, against the strict stand-in."""

import subprocess
from pathlib import Path

import pytest
from support import Simpleperf
from support.device import APP, Device, ndk_simpleperf

RELEASES = ["7.1.2", "8.0.0", "8.1.0", *map(str, range(9, 17))]
# The flags, and the first release on which they work without root, if any.
TARGETS = {
    "debuggable": (["-p", APP], 8.1),
    "launched": (["-p", APP, "--launch"], 8.1),
    "profileable": (["-p", "com.example.profileable"], 10),
    "released": (["-p", "com.example.released"], None),
    "own process": (["-np", "tool"], 7),
    "daemon": (["-p", "daemon"], None),
    "command": (["-cmd", "ls"], 7),
    "pid": (["--pid", "600"], None),
    "tid": (["--tid", "7"], 7),
    "everything": (["--system-wide"], None),
}
WAIT_RATES = ["sched:sched_switch -c 1", "sched:sched_waking -c 1"]
NO_WAKERS = "what ends each wait is not recorded"


def number(release):
    return float(".".join(release.split(".")[:2]))


@pytest.fixture
def device(tmp_path_factory, release):
    recording = Simpleperf()
    recording.comm(1, "app")
    recording.library("/lib/a.so", ["work"])
    recording.sample("work")
    device = Device(tmp_path_factory.mktemp("device"), recording.to_bytes())
    device.put("properties/ro.build.version.release", f"{release}\n")
    for name, kind in ("profileable", "profileable"), ("released", ""):
        device.put(f"packages/com.example.{name}", kind)
        device.put(f"processes/com.example.{name}", "5000\n")
    device.put("processes/tool", "7\n")
    device.put("processes/daemon", "600\n")
    return device


def record(scorch, device, *flags, status=0):
    before = device.state()
    result = scorch("record", "-nb", "-t", "0.3", *flags, status=status, env=device.env)
    assert device.state() == before
    assert status or Path("perf.data").read_bytes() == (device.folder / "recording").read_bytes()
    return result.err


@pytest.mark.parametrize(
    "release, root",
    [(release, "none") for release in RELEASES]
    + [(release, ["su", "adb"][turn % 2]) for turn, release in enumerate(RELEASES)],
)
def test_every_target(scorch, device, release, root):
    if root == "adb":
        device.allow_root()
    device.put("su", "magisk" * (root == "su"))
    for name, (flags, since) in TARGETS.items():
        needs_root = since is None or number(release) < since
        if needs_root and root == "none":
            message = record(scorch, device, *flags, status=1).splitlines()[-1]
            assert "root" in message and "check the" not in message, name
            continue
        record(scorch, device, *flags)
        assert device.get("recorded_as") == ("root" if needs_root else "shell"), name
        assert bool(device.adb_commands("root")) == (needs_root and root == "adb"), name


@pytest.mark.parametrize("release", RELEASES)
def test_options_that_came_later(scorch, device, release):
    told = record(scorch, device, "-cmd", "ls", "-z", "-m", "64", "--call-graph", "dwarf,512")
    assert ("-z" in device.recorder_line()) == (release == "16") == ("left out" not in told)
    assert ("--dump-symbols" in device.recorder_line()) == (release == "8.0.0")
    for flags in ["--off-cpu"], ["-e", "a", "-e", "5 b"]:
        told = record(scorch, device, "-cmd", "ls", *flags, status=int(number(release) < 9))
        assert ("Android 9" in told) == (number(release) < 9)


@pytest.mark.parametrize("root", ["none", "su", "adb"])
@pytest.mark.parametrize("release", RELEASES[3:])
def test_waits_have_wakers_wherever_there_is_root(scorch, device, release, root):
    device.put("su", "magisk" * (root == "su"))
    if root == "adb":
        device.put("user", "root\n")
    flags = ["--as-root"] * (root == "su")
    told = record(scorch, device, "-p", APP, "--off-cpu", *flags)
    has_flag = "--trace-offcpu" in device.recorder_line()
    if root == "none":
        assert device.get("rates") == "task-clock:u -f 1000" and has_flag
        assert told.count(NO_WAKERS) == 1 and "--as-root" in told
    else:
        assert device.get("rates").splitlines() == ["task-clock -f 1000", *WAIT_RATES]
        assert not has_flag and NO_WAKERS not in told


@pytest.mark.parametrize("release", ["9", "14"])
@pytest.mark.parametrize(
    "flags, clock",
    [
        (["-e", "cpu-clock", "-f", "99"], "cpu-clock -f 99"),
        (["-e", "5000 cpu-clock"], "cpu-clock -c 5000"),
        (["-c", "7000"], "task-clock -c 7000"),
    ],
)
def test_the_clocks_rate_never_thins_the_tracepoints(scorch, device, flags, clock):
    device.put("su", "magisk")
    record(scorch, device, "--system-wide", "--off-cpu", *flags)
    assert device.get("rates").splitlines() == [clock, *WAIT_RATES]


@pytest.mark.parametrize("release", ["9", "14"])
@pytest.mark.parametrize(
    "flags, reason",
    [
        ([], "sched:sched_waking"),
        (["-r", "-e cpu-clock"], "-r"),
        (["-e", "cpu-clock:u"], "modifier"),
    ],
)
def test_waits_are_recorded_where_their_wakers_cannot_be(scorch, device, flags, reason):
    device.put("user", "root\n")
    if not flags:
        device.put("tracepoints", "sched:sched_switch\nsched:sched_wakeup\n")  # Before Linux 4.3.
    told = record(scorch, device, "-p", APP, "--off-cpu", *flags)
    (note,) = [line for line in told.splitlines() if NO_WAKERS in line]
    assert reason in note and "--trace-offcpu" in device.recorder_line()


@pytest.mark.parametrize("release", ["11"])
def test_the_kernels_pointers_are_hidden_again(scorch, device):
    """Both simpleperf and the fetching of kallsyms uncover them."""
    device.put("su", "magisk")
    scorch("record", "--system-wide", env=device.env)
    assert device.get("root/proc/sys/kernel/kptr_restrict") == "2"


@pytest.mark.parametrize("release", RELEASES)
def test_a_pushed_simpleperf_brings_its_options_unless_it_hands_over(scorch, device, release):
    ndk_simpleperf("ndk")
    record(scorch, device, "-p", APP, "--off-cpu", "--ndk-path", "ndk")
    if number(release) >= 10:
        record(scorch, device, "-p", "com.example.profileable", "-z", "--ndk-path", "ndk")


@pytest.mark.parametrize(
    "release, words, complaint",
    [
        ("7.0", "--duration 1 -p 7", "Unknown option --duration"),
        ("8.0.0", f"--app {APP}", "Unknown option --app"),
        ("11", f"--app {APP} --add-meta-info a=b", "Unknown option --add-meta-info"),
        ("10", "--app com.example.profileable --post-unwind", "arg isn't allowed"),
        ("14", "-e a -e cpu-clock --trace-offcpu -p 7", "only works with one"),
        ("13", "--trace-offcpu -p 7", "only works with one"),
        ("9", "-e sched:sched_switch --trace-offcpu -p 7", "used together"),
        ("14", "-e sched:sched_waking -p 7", "Unknown event_type"),
    ],
)
def test_the_stand_in_is_strict(scorch, device, words, complaint):
    command = ["adb", "-s", "phone", "shell", f"simpleperf record {words}"]
    result = subprocess.run(command, env=scorch.env | device.env, capture_output=True, text=True)
    assert result.returncode == 1 and complaint in result.stderr
