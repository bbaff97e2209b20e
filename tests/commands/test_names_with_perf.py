"""Names in what this machine's perf records."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import LinuxPerf
from support.real_perf import SPINNER, build, perf_record, run

ENDED_PID = 4_900_001


def hottest(scorch, *options, env=None, stdin=b""):
    arguments = ["report", "--sort", "symbol", "--no-show-ip", *options]
    return scorch(*arguments, env=env, stdin=stdin).rows[0][1]


@pytest.mark.parametrize("build_id", ["sha1", "none"])
@pytest.mark.parametrize("folder", [".", ".debug"])
def test_a_debug_link_is_followed_and_checked(scorch, tmp_path, build_id, folder):
    app = build(SPINNER, "-g", f"-Wl,--build-id={build_id}")
    debug = Path(folder, "app.debug")
    debug.parent.mkdir(exist_ok=True)
    run("objcopy", "--only-keep-debug", app, debug)
    run("objcopy", "--strip-all", f"--add-gnu-debuglink={debug}", app)
    perf_record("-N", app, home=tmp_path)
    assert hottest(scorch) == "hot"
    build(SPINNER.replace("hot", "impostor").replace("20", "21"), "-g", output=str(debug))
    assert hottest(scorch) == "unknown"
    assert "cause     stripped" in scorch("symbols").out


def test_mini_debug_info(scorch, tmp_path):
    app = build(SPINNER)
    run("objcopy", "--only-keep-debug", app, "mini")
    run("xz", "mini")
    run("objcopy", "--strip-all", "--add-section", ".gnu_debugdata=mini.xz", app)
    perf_record("-N", app, home=tmp_path)
    assert hottest(scorch) == "hot"


@pytest.mark.parametrize("in_place", [False, True])
@pytest.mark.parametrize("mode", [["-N"], ["--buildid-mmap"], ["-B"], ["-o", "-"]], ids="".join)
def test_a_rebuilt_binary_is_never_used(scorch, tmp_path, mode, in_place):
    app = build(SPINNER)
    if piped := perf_record(*mode, app, home=tmp_path):
        Path("perf.data").write_bytes(piped)
    assert hottest(scorch) == "hot"
    other = SPINNER.replace("hot", "impostor").replace("20", "21")
    if in_place:
        app.write_bytes(build(other, output="other").read_bytes())
    else:
        build(other)
    assert hottest(scorch) == "unknown"


def test_perfs_cache_keeps_a_rebuilt_binary_named(scorch, tmp_path):
    perf_record(build(SPINNER), home=tmp_path)
    build(SPINNER.replace("hot", "impostor").replace("20", "21"))
    assert hottest(scorch, env={"HOME": str(tmp_path)}) == "hot"


def test_a_live_pipe_has_no_build_ids_but_has_names(scorch, tmp_path):
    piped = perf_record("-o", "-", build(SPINNER), home=tmp_path)
    assert hottest(scorch, "-i", "-", stdin=piped) == "hot"


@pytest.mark.parametrize("mode", ["-N", "-B"])
def test_the_vdso_is_this_kernels(scorch, tmp_path, mode):
    source = SPINNER.replace("sink += i", "sink += time(0)")
    perf_record(mode, build(source), home=tmp_path)
    rows = scorch("report", "--sort", "dso,symbol").rows
    assert ["[vdso]", "__vdso_time"] in [row[1:] for row in rows]


@pytest.mark.parametrize("mode", ["-N", "-B"])
def test_the_running_kernel_names_its_own_recording(scorch, tmp_path, mode):
    command = ["dd", "if=/dev/zero", "of=/dev/null", "count=200000", "status=none"]
    perf_record(mode, *command, home=tmp_path, event="cpu-clock:k")
    listed = Path("/proc/kallsyms").read_text()
    if listed.startswith("00000000"):
        pytest.skip("the kernel hides its addresses")
    report = run("perf", "report", "-i", "perf.data", "--stdio", "-q", "-F", "sample,sym").decode()
    counts = {line.split()[2]: int(line.split()[0]) for line in report.splitlines() if line}
    assert counts[hottest(scorch)] == max(counts.values())


def record_ended_process_of(app, path):
    build_id = re.search(r"Build ID: (\w+)", run("readelf", "-n", app).decode())[1]
    recording = LinuxPerf()
    recording.build_ids[path] = bytes.fromhex(build_id)
    recording.mmap(path, 0x400000, 0x2000, pid=ENDED_PID)
    recording.sample([0x401100], pid=ENDED_PID)
    recording.write("ended.data")


def test_a_running_container_lends_its_files(scorch, tmp_path):
    isolate = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*isolate, "true"]).returncode:
        pytest.skip("mount namespaces are not allowed here")
    source = SPINNER.replace("while (clock() < CLOCKS_PER_SEC / 20)", 'for (puts("");;fflush(0))')
    app = build("#include <stdio.h>\n" + source)
    os.mkdir("inside")
    script = f"mount -t tmpfs none inside && cp {app} inside && exec inside/app"
    with subprocess.Popen([*isolate, "sh", "-c", script], stdout=subprocess.PIPE) as container:
        try:
            container.stdout.readline()
            perf_record("-N", "-p", container.pid, "sleep", "0.2", home=tmp_path)
            assert f"from      /proc/{container.pid}/root/" in scorch("symbols", "--all").out
            assert hottest(scorch) == "hot"
            record_ended_process_of(app, os.path.abspath("inside/app"))
            both = scorch.folded("ended.data", "perf.data")
            assert any(stack.endswith(";hot") for stack in both)
        finally:
            container.kill()
    assert hottest(scorch) == "unknown"
