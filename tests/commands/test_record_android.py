"""`scorch record` against a stand-in adb: targets, options, endings and failures."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from support import Simpleperf, wait_until
from support.device import APP
from support.device_fixtures import (
    APP_TARGET,
    BUILD_ID,
    DEFAULTS,
    LIBRARY,
    cached_files,
    failure,
    recording_of,
)


def test_an_app_on_an_unrooted_device(run, device):
    result = run("record", "-p", APP)
    assert device.recorder_options() == f"{DEFAULTS} {APP_TARGET}"
    assert "Samples lost: 0" in result.err and result.out == ""
    assert Path("perf.data").read_bytes() == recording_of(LIBRARY)
    entry = f"{BUILD_ID.hex()}/libapp.so"
    assert cached_files() == [entry, "build_id_list"]
    assert Path("binary_cache/build_id_list").read_text() == f"0x{BUILD_ID.hex()}={entry}\n"


@pytest.mark.parametrize(
    "arguments, options",
    [
        (["-p", "daemon"], f"{DEFAULTS} -p 7,8"),
        (["-np", "daemon"], f"{DEFAULTS} -p 7,8"),
        (["--pid", "1", "2,3"], f"{DEFAULTS} -p 1,2,3"),
        (["--tid", "5", "-t", "2.5", "-f", "99"], "-e task-clock:u -f 99 -g --duration 2.5 -t 5"),
        (["--pid=1", "--call-graph", "fp"], DEFAULTS.replace("-g", "--call-graph fp") + " -p 1"),
        (["--pid=1", "-e", "500 faults"], "-c 500 -e faults -g --duration 10 -p 1"),
        (["-p", "1,2"], f"{DEFAULTS} -p 1,2"),
        (["-p1", "--off-cpu"], "-e task-clock:u -f 1000 --trace-offcpu -g --duration 10 -p 1"),
        (["-p1", "-c", "9", "-m", "64"], "-m 64 -e task-clock:u -c 9 -g --duration 10 -p 1"),
        (
            ["-p1", "-e", "5 a", "-e", "b", "-e", "c", "-F99", "--call-graph", "dwarf,4090"],
            "-e b -e c -f 99 -c 5 -e a --call-graph dwarf,4096 --duration 10 -p 1",
        ),
        (["--pid=1", "-r", "-e cpu-clock --duration 1"], "-e cpu-clock --duration 1 -p 1"),
        (["--pid=1", "-r", "--no-inherit", "-t3"], "--no-inherit --duration 3 -p 1"),
    ],
)
def test_targets_and_sampling(run, device, arguments, options):
    device.put("processes/daemon", "7 8\n")
    device.put("packages/com.example.daemon")
    run("record", "-nb", *arguments)
    assert device.recorder_options() == options


def test_every_word_reaches_the_recorder_as_typed(run, device):
    command = """tool 'two words' "it's" $(touch made) ; touch made `x` * ''"""
    run("record", "-nb", "-cmd", command, "-e", "a;b", "-r", "--cpu >made")
    words = ["tool", "two words", "it's", "$(touch", "made)", ";", "touch", "made", "`x`", "*", ""]
    assert device.recorder_line()[-len(words) :] == words
    assert device.recorder_options().startswith("--cpu >made -e a;b")
    assert "not an installed package" in run("record", "-p", "x; touch made", status=1).err


@pytest.mark.parametrize(
    "flags, launch",
    [
        (["--launch"], f"monkey -p {APP} 1"),
        (["-a", ".Main$Inner"], f"am start -n '{APP}/.Main$Inner'"),
        (["--test", "T"], f"am instrument -e class T {APP}/androidx.test.runner."),
    ],
)
def test_the_app_is_stopped_and_then_launched(run, device, flags, launch):
    run("record", "-nb", "-p", APP, *flags)
    log = device.get("log")
    assert log.index("am force-stop") < log.index("simpleperf record") < log.index(launch)


def test_an_app_that_will_not_stop_is_killed_and_compiled(run, device):
    device.put("stubborn")
    run("record", "-nb", "-p", APP, "--compile_java_code")
    assert f"run-as {APP} kill -9 4321" in device.get("log")
    assert device.get("compiled") == "true"


def test_another_users_copy_of_the_app_is_left_alone(run, device):
    device.put("stubborn")
    device.put("owner", "u10_a123\n")
    run("record", "-nb", "-p", APP, "--launch")
    assert "kill -9" not in device.get("log")


def test_a_failed_launch_ends_the_recording(run):
    assert "does not exist" in failure(run, "-p", APP, "-a", "Missing")


@pytest.mark.parametrize("number, su", [(signal.SIGINT, ""), (signal.SIGTERM, "magisk")])
def test_ctrl_c_stops_only_this_recorder_and_keeps_the_data(scorch, device, number, su):
    device.put("su", su)
    before = device.state()
    with subprocess.Popen(
        [scorch.path, "record", "-p", APP, "-t", "0", *["--as-root"] * bool(su)],
        env=scorch.env | device.env,
        start_new_session=True,
    ) as process:
        wait_until(lambda: device.has("is_recording"))
        os.killpg(process.pid, number)  # As a terminal does.
    assert process.returncode == 0
    assert Path("perf.data").read_bytes() == recording_of(LIBRARY)
    assert f"{BUILD_ID.hex()}/libapp.so" in cached_files()
    assert device.get("log").count("kill") == 1 and device.state() == before


def test_ctrl_c_while_waiting_for_a_process(scorch, device):
    before = device.state()
    command = [scorch.path, "record", "-np", "later"]
    with subprocess.Popen(command, env=scorch.env | device.env, stderr=subprocess.PIPE) as process:
        assert b"waiting for later" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert b"interrupted" in process.stderr.read()
    assert process.returncode == 1 and os.listdir() == [] and device.state() == before


@pytest.mark.parametrize("ending", ["exit", "time", "unseen"])
def test_the_recorder_is_ready_before_a_program_starts(scorch, device, ending):
    device.put("su", "magisk")
    before = device.state()
    name = "android.hardware.foo@1.0"
    command = [
        scorch.path,
        "record",
        "-nb",
        "-np",
        name,
        "-t",
        "0.2" if ending == "time" else "600",
    ]
    with subprocess.Popen(command, env=scorch.env | device.env, stderr=subprocess.PIPE) as process:
        assert b"waiting for android" in process.stderr.readline()
        assert device.get("signals") == "ready"
        if ending == "unseen":
            process.send_signal(signal.SIGINT)
        else:
            started = device.put(f"processes/{name}", "70\n")
            assert b"recording on" in process.stderr.readline()
        if ending == "exit":
            started.unlink()
        process.stderr.read()
    assert process.returncode == 0 and os.listdir() == ["perf.data"] and device.state() == before
    assert device.recorder_line()[-1] == "-a" and "--duration" not in device.recorder_line()


def test_a_start_before_the_recorder_is_ready_is_told(scorch, device):
    device.put("su", "magisk")
    device.put("recording", busy_system(with_others=True))
    script = device.own_simpleperf.read_text()
    starts = 'echo 70 >"$DEVICE/processes/later"\n'
    device.own_simpleperf.write_text(script.replace("trap finish", starts + "trap finish"))
    told = scorch("record", "-nb", "-np", "later", "-t", "0.1", env=device.env).err
    assert "warning: later: its start may not be recorded" in told


def record_a_start(scorch, device, release, recording, *flags, name="later"):
    device.put("properties/ro.build.version.release", f"{release}\n")
    device.put("su", "magisk")
    device.put("recording", recording)
    command = [scorch.path, "record", "-nb", "-np", name, "-t", "0.1", *flags]
    with subprocess.Popen(command, env=scorch.env | device.env, stderr=subprocess.PIPE) as process:
        told = b""
        while f"waiting for {name}".encode() not in told:
            told += next(process.stderr)
        assert device.get("signals") == "ready"
        device.put(f"processes/{name}", "70\n")
        told += process.stderr.read()
    assert process.returncode == 0 and os.listdir() == ["perf.data"]
    assert device.recorder_line()[-1] == "-a"
    return told.decode()


def busy_system(with_others):
    recording = Simpleperf()

    def sample(pid, is_wanted):
        recording.sample("main;work", pid=pid)
        if not is_wanted and not with_others:
            recording.records.pop()

    recording.comm(1, "init")
    recording.library("/lib/a.so", ["main", "work"])
    recording.comm(1, "later", tid=2)
    sample(1, False)
    recording.fork(1, 70)
    sample(70, False)
    recording.comm(70, "/system/bin/later", exec=True)
    recording.comm(70, "binder:70_2")
    recording.fork(70, 70, tid=71)
    recording.fork(70, 72)
    recording.comm(72, "helper", exec=True)
    for pid in 70, 1, 1, 72, 70:
        sample(pid, pid != 1)
    recording.exit(72)
    recording.fork(1, 72)
    sample(72, False)
    return recording.to_bytes()


@pytest.mark.parametrize("release", ["7.1.2", "8.0.0", "9", "11", "14"])
def test_other_programs_are_cut_out_of_a_start(scorch, device, release):
    assert "warning" not in record_a_start(scorch, device, release, busy_system(with_others=True))
    assert Path("perf.data").read_bytes() == busy_system(with_others=False)


def test_a_start_is_found_under_any_of_its_names_and_is_not_compressed(scorch, device):
    name = "android.hardware.foo@1.0"
    spellings = [name, name[:15], name[-15:], f"/vendor/bin/hw/{name}"]
    others = ["android", name + "x", "x" + name, name.replace(".", "_"), f"/{name}/tool"]
    recording = Simpleperf()
    for pid, comm in enumerate(spellings + others, 100):
        recording.comm(pid, comm)
        recording.sample([0x1000], pid=pid)
    told = record_a_start(scorch, device, "16", recording.to_bytes(), "-z", name=name)
    assert "-z is left out" in told and "-z" not in device.recorder_line()
    rows = scorch("report", "--sort", "pid").out
    assert sorted(re.findall(r"% +(\d+)", rows)) == ["100", "101", "102", "103"]


@pytest.mark.parametrize("cause", ["not a whole recording", "no sampled process has that name"])
def test_a_recording_that_cannot_be_cut_down_is_kept(scorch, device, cause):
    whole = busy_system(with_others=True)
    recording = whole[:-40] if "whole" in cause else whole.replace(b"later", b"other")
    assert cause in record_a_start(scorch, device, "11", recording)
    assert Path("perf.data").read_bytes() == recording


@pytest.mark.parametrize(
    "release, su, flags",
    [("7.1.2", "", []), ("8.0.0", "", []), ("8.1.0", "", []), ("14", "magisk", ["--off-cpu"])],
)
def test_a_program_that_is_seen_late_is_still_held(scorch, device, release, su, flags):
    """tests/clients/test_program_start.py has those that are seen at once."""
    device.put("properties/ro.build.version.release", f"{release}\n")
    device.put("su", su)
    device.put("own_pids", "70\n71\n")
    before = device.state()
    command = [scorch.path, "record", "-nb", "-np", "later", "-t", "0.1", *flags]
    with subprocess.Popen(command, env=scorch.env | device.env, stderr=subprocess.PIPE) as process:
        assert b"waiting for later" in process.stderr.readline()
        device.put("starting", "70 71\n").rename(device.folder / "processes/later")
        assert b"warning: later: its start is not recorded" in process.stderr.read()
    assert process.returncode == 0 and device.recorder_line()[-2:] == ["-p", "70,71"]
    wait_until(lambda: "-CONT 71" in device.get("signals"))
    assert device.get("signals").split("\n")[:3] == ["-STOP 70", "-STOP 71", "ready"]
    assert device.state() == before


@pytest.mark.parametrize(
    "log, verdict",
    [
        ("caught 7 1798000000.999900 1798000001.000700", "later is recorded from within 0.8 ms"),
        ("caught 7 1798000000.100000 1798000000.112500", "warning: later: up to 12.5 ms of"),
        ("caught 7 1798000000.100000 1797000000.100000", "ran before it was seen"),
        ("caught 8 1798000000.999900 1798000001.000700", "ran before it was seen"),
        ("caught 7 1798000000.999900 1798000001.000700\ngave-up", "not ready after five seconds"),
    ],
)
def test_what_a_start_can_lack_is_told(scorch, device, log, verdict):
    command = [scorch.path, "record", "-nb", "-np", "later"]
    with subprocess.Popen(command, env=scorch.env | device.env, stderr=subprocess.PIPE) as process:
        assert b"waiting for later" in process.stderr.readline()
        (folder,) = device.folder.glob("root/data/local/tmp/scorch-*")
        (folder / "held").write_text(log + "\n")
        device.put("starting", "7\n").rename(device.folder / "processes/later")
        assert verdict in process.stderr.read().decode()
    assert process.returncode == 0
    assert device.recorder_options() == f"{DEFAULTS} --start_profiling_fd 3 -p 7"


def test_no_adb(scorch):
    assert "apt install adb" in scorch("record", "-p", APP, status=1, env={"PATH": "."}).err


@pytest.mark.parametrize(
    "name, content, remedy",
    [
        ("attached", "", "USB debugging"),
        ("attached", "one\tdevice\ntwo\tdevice\n", "--serial among: one, two"),
        ("attached", "phone\tunauthorized\n", "allow USB debugging"),
        ("attached", "phone\toffline\n", "reconnect"),
        (f"packages/{APP}", "", "<profileable"),
        ("properties/ro.build.version.release", "6.0.1\n", "needs 7 or later"),
    ],
)
def test_each_obstacle_is_named_with_its_fix(run, device, name, content, remedy):
    device.put(name, content)
    assert remedy in failure(run, "-p", APP)


def test_choosing_a_device(run, device):
    device.put("attached", "one\tdevice\r\ntwo\tdevice\r\n")
    device.env["ANDROID_SERIAL"] = "one"
    assert "one of: one, two" in failure(run, "-p", APP, "--serial", "three")
    run("record", "-nb", "-p", APP)
    assert device.get("serial") == "one"
    run("record", "-nb", "-p", APP, "--serial", "two")
    assert device.get("serial") == "two"


@pytest.mark.parametrize("name, content", [("loose_cable", ""), ("unpullable", "perf.data")])
def test_a_recording_that_cannot_be_pulled_stays_on_the_device(scorch, device, name, content):
    device.put(name, content)
    Path("perf.data").write_text("older")
    message = scorch("record", "-p", APP, status=1, env=device.env).err
    (folder,) = device.folder.glob("root/data/local/tmp/scorch-*")
    assert folder.name in message
    assert os.listdir() == ["perf.data"] and Path("perf.data").read_text() == "older"


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["./app"],
        ["-p", APP, "--pid", "1"],
        ["--pid", "1;reboot"],
        ["--pid", "1", "-a", "Main"],
        ["-p", APP, "--launch", "-a", "Main"],
        ["-p", APP, "-t", "com.example.Test"],
        ["-p", APP, "-e", "two words"],
        ["-p", APP, "-r", "'open"],
        ["-p", APP, "--local"],
        ["-p", APP, "-f", "9", "-c", "9"],
        ["-p", APP, "--call-graph", "dwarf,70000"],
        ["-p", APP, "--call-graph", "lbr"],
        ["-p", APP, "--off-cpu", "-e", "cpu-cycles"],
        ["-a", "-g", "--", "sleep", "1"],
        ["-p", APP, "-o", "-"],
        ["-p", APP, "-i", "input.data"],
    ],
)
def test_mistakes_are_usage_errors(run, arguments):
    assert run("record", *arguments, status=2).err.count("\n") == 1
    assert os.listdir() == []
