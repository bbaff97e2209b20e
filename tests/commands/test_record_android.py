"""`scorch record` and `scorch flamegraph TARGET`, against a stand-in adb."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from support import Simpleperf, Symbol, elf_file, wait_until
from support.device import APP, SHELF, Device, ndk_simpleperf

APP_TARGET = f"--app {APP} --add-meta-info app_versioncode=42"
DEFAULTS = "-e task-clock:u -f 1000 -g --duration 10"
INFERNO = "-f 6000 --call-graph fp --duration 10"
LIBRARY = "/data/app/lib/libapp.so"
BUILD_ID = bytes(range(1, 21))
SYMBOLS = [Symbol(0x1000, 0x100, "main"), Symbol(0x1100, 0x100, "work")]


def recording_of(*paths):
    recording = Simpleperf()
    recording.comm(4321, "app")
    for number, path in enumerate(paths):
        recording.library(path, [f"function{number}"])
        recording.sample(f"function{number}")
    recording.build_ids[LIBRARY] = BUILD_ID
    return recording.to_bytes()


@pytest.fixture
def device(tmp_path_factory):
    device = Device(tmp_path_factory.mktemp("device"), recording_of(LIBRARY))
    device.put("root" + LIBRARY, elf_file(SYMBOLS, BUILD_ID))
    return device


@pytest.fixture
def run(scorch, device):
    """Runs scorch, and checks that the device is left as it was found."""

    def run(*arguments, status=0):
        before = device.state()
        result = scorch(*arguments, status=status, env=device.env)
        assert device.state() == before
        return result

    return run


def failure(run, *arguments):
    message = run("record", *arguments, status=1).err.splitlines()[-1]
    assert os.listdir() == []
    return message


def cached_files():
    cache = Path("binary_cache")
    return sorted(str(path.relative_to(cache)) for path in cache.rglob("*") if path.is_file())


def test_an_app_on_an_unrooted_device(run, device):
    result = run("record", "-p", APP)
    assert device.recorder_options() == f"{DEFAULTS} {APP_TARGET}"
    assert "Samples lost: 0" in result.err and result.out == ""
    assert Path("perf.data").read_bytes() == recording_of(LIBRARY)
    entry = f"{BUILD_ID.hex()}/libapp.so"
    assert cached_files() == [entry, "build_id_list"]
    assert Path("binary_cache/build_id_list").read_text() == f"0x{BUILD_ID.hex()}={entry}\n"


def test_root_is_borrowed_and_gives_the_kernel_symbols(run, device):
    device.allow_root()
    run("record", "--system_wide")
    assert device.get("recorded_as") == "root"
    assert device.recorder_options() == f"{DEFAULTS} -a"
    assert "_text" in Path("binary_cache/kallsyms").read_text()
    assert "echo 0 > /proc/sys/kernel/kptr_restrict" in device.get("log")
    assert device.adb_commands("root", "unroot") == ["root", "unroot"]


@pytest.mark.parametrize("target", [["-p", APP], ["--pid", "7"], ["-cmd", "ls"]])
def test_adbd_is_restarted_only_for_root(run, device, target):
    device.allow_root()
    run("record", *target)
    assert device.get("recorded_as") == "shell" and not device.adb_commands("root", "unroot")
    assert "restarted adbd as root" in run("record", *target, "--as-root").err
    assert device.get("recorded_as") == "root"


@pytest.mark.parametrize("su", ["magisk", "aosp"])
def test_su_gives_root_without_a_restart(run, device, su):
    if su == "aosp":
        device.allow_root()
    device.put("su", su)
    device.put("private", f"{device.folder}/root{LIBRARY}\n")
    run("record", "--system-wide", "-e", "it's")
    assert device.get("recorded_as") == "root" and "-e it's" in device.recorder_options()
    assert not device.adb_commands("root", "unroot")
    assert Path("perf.data").read_bytes() == recording_of(LIBRARY)
    assert {f"{BUILD_ID.hex()}/libapp.so", "kallsyms"} <= set(cached_files())


def test_su_fetches_what_the_shell_may_not_read(run, device):
    device.put("private", f"{device.folder}/root{LIBRARY}\n")
    assert "Permission denied" in run("record", "-p", APP).err
    device.put("su", "magisk")
    assert "warning" not in run("record", "-p", APP).err
    assert device.get("recorded_as") == "shell"
    assert f"{BUILD_ID.hex()}/libapp.so" in cached_files()


def test_a_su_that_is_denied_is_asked_once(run, device):
    device.put("su", "denied")
    assert "gives no root" in failure(run, "-p", APP, "--as-root")
    assert device.get("log").count("shell su ") == 1


def test_root_can_be_declined(run, device):
    device.allow_root()
    device.put("user", "root\n")
    run("record", "-p", APP, "--disable_adb_root", "-nb")
    assert device.get("recorded_as") == "shell"
    assert os.listdir() == ["perf.data"]


def test_a_refused_root_is_not_taken_for_root(run, device):
    device.put("properties/ro.build.type", "userdebug\n")
    assert "needs a rooted device" in failure(run, "--system_wide")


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
        (["-p1", "--off-cpu"], "-e task-clock:u -f 1000 -g --trace-offcpu --duration 10 -p 1"),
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
    *options, pattern = device.recorder_line()[4:]
    assert options[-2:] == ["-a", "--include-process-name"] and "--duration" not in options
    others = ["android", name + "x", name.replace(".", "_")]
    assert [n for n in [name, name[:15], *others] if re.search(pattern, n)] == [name, name[:15]]


def test_an_older_device_holds_a_program_until_the_recorder_is_ready(scorch, device):
    device.put("properties/ro.build.version.release", "11\n")
    device.put("su", "magisk")
    command = [scorch.path, "record", "-nb", "-np", "later"]
    with subprocess.Popen(command, env=scorch.env | device.env, stderr=subprocess.PIPE) as process:
        assert b"waiting for later" in process.stderr.readline()
        device.put("starting", "70 71\n").rename(device.folder / "processes/later")
        process.stderr.read()
    assert process.returncode == 0 and device.recorder_options() == f"{DEFAULTS} -p 70,71"
    wait_until(lambda: "-CONT 71" in device.get("signals"))
    assert device.get("signals").split("\n")[:3] == ["-STOP 70", "-STOP 71", "ready"]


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


def test_where_simpleperf_comes_from(run, device):
    device.own_simpleperf.unlink()
    assert "--simpleperf PATH" in failure(run, "-p", APP)
    in_ndk = ndk_simpleperf("sdk/ndk/27")
    device.env["ANDROID_HOME"] = "sdk"
    assert "leave out -sb" in run("record", "-p", APP, "-sb", status=1).err
    for flags in [], ["--ndk_path", "sdk/ndk/27"], ["--simpleperf", in_ndk], ["-sb"]:
        run("record", "-nb", "-p", APP, *flags)
        assert device.recorder_line()[0] == "/data/local/tmp/scorch/bin/simpleperf"
    assert len(device.adb_commands("push")) == 1


def test_an_ndk_that_is_too_new_for_the_device(run, device):
    device.own_simpleperf.unlink()
    device.put("properties/ro.build.version.release", "9\n")
    ndk_simpleperf("sdk/ndk/29", needs_android=120)
    device.env["ANDROID_HOME"] = "sdk"
    assert "older NDK" in run("record", "-p", APP, status=1).err
    ndk_simpleperf("sdk/ndk/21", built_for=100)
    run("record", "-nb", "-p", APP)
    assert device.recorder_options() == f"{DEFAULTS} --app {APP}"
    device.adb_commands()
    run("record", "-nb", "-p", APP)
    assert not device.adb_commands("push")


def test_own_libraries_go_to_the_device_and_into_the_cache(run, device):
    rich, other_id = elf_file(SYMBOLS, BUILD_ID), b"\7" * 20
    files = {
        "a/libapp.so": rich.replace(b".symtab", b".unused"),
        "b/libapp.so": rich,
        "c/libapp.so": elf_file(SYMBOLS, other_id),
        "c/libarm.so": rich[:18] + b"\xb7" + elf_file(SYMBOLS)[19:],
        "c/notes.so": b"text",
    }
    for name, content in files.items():
        Path("libs", name).parent.mkdir(parents=True, exist_ok=True)
        Path("libs", name).write_bytes(content)
    Path("libs/c/cycle").symlink_to("..")
    run("record", "-p", APP, "-lib", "libs")
    assert "--symfs /data/local/tmp/scorch/libs " in device.recorder_options()
    pushed = device.folder / SHELF / "libs"
    assert device.get(f"{SHELF}/libs/build_id_list").split() == [
        f"0x{BUILD_ID.hex()}=libapp.so",
        f"0x{other_id.hex()}=libapp.so_1",
    ]
    assert (pushed / "libapp.so").read_bytes() == rich
    assert Path(f"binary_cache/{BUILD_ID.hex()}/libapp.so").read_bytes() == rich
    assert f"pull {LIBRARY}" not in device.get("log")
    assert len(device.adb_commands("push")) == 2

    run("record", "-p", APP, "-lib", "libs")
    assert not device.adb_commands("push")
    Path("libs/c/libapp.so").unlink()
    Path("libs/b/libapp.so").write_bytes(rich + b"rebuilt")
    run("record", "-p", APP, "-lib", "libs")
    assert len(device.adb_commands("push")) == 1
    assert sorted(path.read_bytes() for path in pushed.glob("lib*")) == [b"", rich + b"rebuilt"]


def test_the_apks_are_fetched_and_nothing_is_pulled_twice(run, device):
    apks = [f"/data/app/{name}.apk" for name in ("base", "split_maps", "split_config.xxhdpi")]
    vdex = "/data/app/oat/base.vdex"
    device.put("recording", recording_of(LIBRARY, vdex))
    device.put(f"apks/{APP}", "\n".join([*apks, "/data/../../escape.apk"]))
    for path in *apks, vdex:
        device.put("root" + path, "first")

    def pulled():
        run("record", "-p", APP)
        paths = [line.split()[1] for line in device.adb_commands("pull")]
        return [path for path in paths if not path.endswith("perf.data")]

    assert pulled() == [LIBRARY, vdex, *apks[:2]]
    assert pulled() == []
    for path in apks[0], vdex:
        device.put("root" + path, "other")
    assert pulled() == [vdex, apks[0]]
    assert Path("binary_cache" + apks[0]).read_text() == "other"


def test_binaries_only(run, device):
    apk, guarded, missing = "/data/app/base.apk", "/system/lib/guarded.so", "/system/lib/gone.so"
    hostile = ["/data/../../../escape.so", "//anon", "/dev/ashmem", "/data/TemporaryFile-1"]
    paths = [LIBRARY, f"{apk}!/lib/a.so", f"{apk}!/lib/b.so", guarded, missing, *hostile]
    Path("perf.data").write_bytes(recording_of(*paths))
    device.put("root" + apk, "zip")
    device.put("root" + guarded, elf_file(SYMBOLS))
    device.put("root" + LIBRARY, elf_file(SYMBOLS, b"rebuilt"))
    device.put("unpullable", guarded)
    Path("binary_cache").mkdir()
    Path("binary_cache/kallsyms").write_text("kept")
    warnings = run("record", "--binaries-only").err.splitlines()
    assert len(warnings) == 2 and "has changed" in warnings[0] and missing in warnings[1]
    assert cached_files() == ["build_id_list", apk[1:], "kallsyms", "pulled.md5", guarded[1:]]
    assert device.get("log").count(f"pull {apk}") == 1 and "escape" not in device.get("log")
    assert not device.has("arguments")


def test_binaries_from_lib_alone_name_the_frames(run, scorch, device):
    recording = Simpleperf()
    recording.comm(1, "app")
    recording.mmap(LIBRARY, 0x10000, 0x2000)
    recording.build_ids[LIBRARY] = BUILD_ID
    recording.sample([0x11010, 0x11110])
    os.mkdir("out")
    recording.write("out/app.data")
    os.mkdir("libs")
    Path("libs/renamed").write_bytes(elf_file(SYMBOLS, BUILD_ID))
    device.put("attached", "")
    run("record", "--binaries-only", "-i", "out/app.data", "-lib", "libs")
    assert list(scorch.folded("out/app.data")) == ["app;main;work"]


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


@pytest.mark.parametrize(
    "arguments, options",
    [
        (["-p", APP], f"{INFERNO} {APP_TARGET}"),
        (["-t", "5", "-du"], "-f 6000 -g --duration 5 -p 600"),
        (["--pid", "4321"], f"{INFERNO} -p 4321"),
        (
            ["--pid=1", "--off-cpu", "-du"],
            "-e task-clock:u -f 6000 -g --trace-offcpu --duration 10 -p 1",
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
