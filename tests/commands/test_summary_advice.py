"""What `summary` makes of runtimes and apps, and the commands that it suggests."""

import json
import random
import re
import shlex
from pathlib import Path

import pytest
from support import SCHED_SWITCH, Event, LinuxPerf, Simpleperf
from support.device import APP, Device
from support.scheduling import Schedule

MS = 1_000_000
SAMPLE, AUXTRACE = 9, 71  # Kinds of record.


def summary(scorch, *arguments):
    return json.loads(scorch("summary", "--json", *arguments).out)


def caveats(scorch, *arguments):
    return {caveat["kind"]: caveat for caveat in summary(scorch, *arguments)["caveats"]}


def command_in(caveat):
    (command,) = re.findall("`([^`]+)`", caveat["fix"])
    return shlex.split(command)


def program(recording, cmdline=None):
    recording.cmdline = shlex.split(cmdline) if cmdline else recording.cmdline
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", "work", "draw"])
    return recording


def shown(scorch, *stacks):
    Path("stacks.txt").write_text("".join(f"{stack} 1\n" for stack in stacks))
    lines = scorch("stackcollapse", "stacks.txt", "--no-show-runtime-frames").lines
    return [line.rpartition(" ")[0] for line in lines]


@pytest.mark.parametrize(
    "stack, left",
    [
        ("_PyEval_Vector;py::f:/a.py;_PyEval_EvalFrameDefault", "py::f:/a.py"),
        ("py::f:/a.py;_PyEval_EvalFrameDefault;_PyLong_Add", "py::f:/a.py;_PyLong_Add"),
        ("py::f:/a.py;_Py_RunGC;_PyEval_Vector;py::g:/a.py", "py::f:/a.py;_Py_RunGC;py::g:/a.py"),
        ("main;_PyEval_EvalFrameDefault", "main;_PyEval_EvalFrameDefault"),
        ("call_stub;Interpreter;Interpreter", "Interpreter"),
        ("Builtins_JSEntry;JS:~f a.js:1;JS:*g a.js:2", "JS:f a.js:1;JS:g a.js:2"),
    ],
)
def test_glue_goes_unless_it_is_all_that_is_known(scorch, stack, left):
    assert shown(scorch, stack) == [left]


@pytest.mark.parametrize(
    "callee, is_standard",
    [
        ("void std::sort<int*>(int*, int*)", True),
        ("<&T as core::fmt::Display>::fmt", True),
        ("<shop::Cart as core::fmt::Display>::fmt", False),
        ("encoding/json.Marshal", True),
        ("sort.part.0", False),
        ("java.util.HashMap.get", True),
        ("io.netty.channel.Pipeline.fire", False),
    ],
)
def test_only_a_standard_library_needs_its_caller_named(scorch, callee, is_standard):
    Path("stacks.txt").write_text(f"main;work;{callee} 1\n")
    (row,) = summary(scorch, "stacks.txt")["threads"][0]["subtrees"]
    assert row["via"] == ("work" if is_standard else None)


def test_many_small_callers_of_a_library_add_up(scorch):
    lines = [f"main;caller{n};malloc 1\n" for n in range(100)] + ["main;big;malloc 50\n"]
    Path("stacks.txt").write_text("".join(lines))
    rows = summary(scorch, "stacks.txt")["threads"][0]["subtrees"]
    assert [(r["name"], r["via"], r["weight"]) for r in rows] == [
        ("malloc", None, 100),
        ("malloc", "big", 50),
    ]


def android_app(*stacks):
    recording = Simpleperf()
    recording.meta["app_package_name"] = "com.shop.app"
    recording.comm(100, "com.shop.app")
    recording.library("/apex/lib64/libart.so", ["ExecuteNterpImpl", "art::gc::Heap::Run", "Mark"])
    java = ["com.shop.app.Cart.add", "okhttp3.Call.execute", "k3.b.c"]
    recording.library("/data/app/com.shop.app-1/oat/arm64/base.odex", java)
    recording.library("/data/app/com.shop.app-1/lib/arm64/libprice.so", ["price"])
    recording.library("/system/lib64/libhwui.so", ["draw"])
    for stack in stacks:
        recording.sample(stack, period=MS)
    recording.write()


def test_an_apps_own_functions(scorch):
    add = "com.shop.app.Cart.add"
    android_app(add, f"{add};okhttp3.Call.execute", f"{add};price;draw", "draw")
    found = [(f["name"], f["total"], f["last"]) for f in summary(scorch)["app_functions"]]
    assert found == [(add, 3 * MS, 2 * MS), ("price", MS, MS)]
    assert "obfuscated" not in caveats(scorch)


@pytest.mark.parametrize("folder", [".", "app/build/outputs/mapping/release"])
def test_obfuscated_names_ask_for_the_mapping(scorch, folder):
    android_app("com.shop.app.Cart.add;k3.b.c")
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "mapping.txt").write_text("com.shop.app.Till -> k3.b:\n    void ring() -> c\n")
    words = command_in(caveats(scorch)["obfuscated"])[1:]
    assert "com.shop.app.Till.ring" in scorch(*words).out
    assert "obfuscated" not in caveats(scorch, *words[1:])


@pytest.mark.parametrize(
    "recorder, cmdline, again",
    [
        (
            LinuxPerf,
            "perf record -qF99 -o x ./a 'b c' -g",
            "-F 99 --call-graph dwarf -- ./a 'b c' -g",
        ),
        (LinuxPerf, "perf record --event=e -- '$(x)'", "-e e --call-graph dwarf -- '$(x)'"),
        (LinuxPerf, "perf record --pid 7 sleep 1", "--call-graph dwarf --local --pid 7"),
        (LinuxPerf, "perf record --pfm-events x ./a", "--call-graph dwarf -- ./a"),
        (Simpleperf, "simpleperf record --group a,b ./a", "-e a,b --call-graph dwarf -cmd ./a"),
        (LinuxPerf, "perf record -a", "--call-graph dwarf --local --system-wide"),
        (Simpleperf, "simpleperf record --duration 3 ./a b", "--call-graph dwarf -cmd './a b'"),
        (Simpleperf, "simpleperf record -c 5 --app a.b", "-c 5 --call-graph dwarf -p a.b"),
    ],
)
def test_advice_records_the_same_thing_again(scorch, recorder, cmdline, again):
    recording = program(recorder(), cmdline)
    recording.sample("work")
    recording.write()
    words = command_in(caveats(scorch)["no_call_chains"])
    assert words == shlex.split(f"scorch record -o new.data {again}")


def test_a_long_command_can_be_pasted(scorch):
    recording = program(LinuxPerf(), "perf record ./a " + "argument " * 30)
    recording.sample("work")
    recording.write()
    pasted = re.search("`([^`]+)`", scorch("summary").out)[1]
    assert "\n" in pasted
    assert pasted.replace("\\\n", "").split() == command_in(caveats(scorch)["no_call_chains"])


def spoiled(stack, period, count):
    recording = program(LinuxPerf(), "perf record -g -- true")
    for _ in range(1000):
        recording.sample("main;work;draw", period=MS)
    for _ in range(count):
        recording.sample(stack, period=period)
    return recording


def test_advice_on_losses_and_weights(scorch):
    recording = spoiled("main;work", 1000 * MS, 1)
    recording.lost(5)
    recording.write()
    found = caveats(scorch)
    assert command_in(found["uneven_weights"])[4:6] == ["-c", str(MS)]
    assert command_in(found["lost_samples"])[4:6] == ["-F", "125"]


def test_nothing_to_sum_up(scorch):
    program(Simpleperf()).write()
    assert list(caveats(scorch)) == ["no_samples"]
    spoiled("work", MS, 0).write()
    caveat = caveats(scorch, "--focus", "absent")["no_samples"]
    assert "1,000 samples" in scorch(*command_in(caveat)[1:]).out


FORMATS = "pprof firefox speedscope android-studio jsonl csv".split()
READERS = ["report -g", "report --children", "stackcollapse", "flamegraph", "script", "script -G"]
READERS += [f"export --format {name}" for name in FORMATS]


@pytest.mark.parametrize("command", READERS)
@pytest.mark.parametrize(
    "stack, period, count, problem",
    [
        ("main;work", MS, 500, None),
        ("work;draw", MS, 500, "33% of the cost is in stacks cut off"),
        ("main;work", 1000 * MS, 1, "A few samples hold most of the weight"),
    ],
)
def test_other_commands_warn_in_one_line(scorch, command, stack, period, count, problem):
    spoiled(stack, period, count).write()
    lines = scorch(*command.split(), "-o", "out").err.splitlines()
    assert [problem in line for line in lines] == ([True] if problem else [])
    assert scorch("summary").err == ""


def test_both_caveats_share_a_line_for_each_side_of_a_diff(scorch):
    spoiled("work;draw", 1000 * MS, 1).write("after")
    spoiled("work;draw", MS, 500).write("before")
    before, after = scorch("diff", "before", "after").err.splitlines()
    assert "cut off" in before and "A few samples" not in before
    assert "cut off" in after and "A few samples" in after
    assert scorch("script", "after").err.splitlines() == [after]
    assert "A few samples" in scorch(*command_in({"fix": after})[1:]).out


def cut_off_share_in_script(scorch):
    (told,) = {scorch("script", "--jobs", jobs, "-o", "out").err for jobs in (1, 3)}
    found = re.search(r"(\d+)% of the cost is in stacks cut off", told)
    return int(found[1]) if found else 0


@pytest.mark.parametrize("light, heavy, share", [(MS, MS, 25), (MS, 3 * MS, 50), (9 * MS, MS, 0)])
def test_script_weighs_cut_off_stacks_without_keeping_them(scorch, light, heavy, share):
    recording = program(LinuxPerf())
    for n in range(20_000):
        recording.sample("main;work;draw" if n % 4 else "work", period=light if n % 4 else heavy)
    recording.write()
    assert cut_off_share_in_script(scorch) == pytest.approx(share, abs=2)


def test_script_weighs_very_deep_stacks_from_fewer_of_them(scorch):
    recording = program(LinuxPerf())
    dice = random.Random(1)
    cut = set(dice.sample(range(1600), 400))
    for n in range(1600):
        recording.sample(("" if n in cut else "main;") + "work;" * 1000 + "draw", period=MS)
    recording.write()
    assert cut_off_share_in_script(scorch) == pytest.approx(25, abs=3)


def test_a_glance_at_many_stacks_comes_close(scorch):
    lines = [f"main;work;f{n} 3\n" for n in range(9000)] + [f"work;g{n} 1\n" for n in range(9000)]
    Path("stacks.txt").write_text("".join(lines))
    assert "25% of the cost is in stacks cut off" in scorch("stackcollapse", "stacks.txt").err


@pytest.mark.parametrize(
    "cmdline, line",
    [
        (
            "/bin/perf record -k monotonic -g -- ./server 80",
            "server 80, by perf record -k monotonic -g",
        ),
        ("perf record ./server", "server, by perf record"),
        ("perf record -p 7 sleep 1", "perf record -p 7 sleep 1"),
    ],
)
def test_the_heading_leads_with_the_program(scorch, cmdline, line):
    recording = program(LinuxPerf(), cmdline)
    recording.sample("work")
    recording.write()
    assert f"Of        {line}" in scorch("summary").lines


@pytest.mark.parametrize(
    "leaf, told", [(";_PyEval_EvalFrameDefault", "; their 25% goes to callers"), ("", ", in 25%")]
)
def test_one_line_says_what_is_hidden(scorch, leaf, told):
    Path("stacks.txt").write_text(f"_PyEval_Vector;py::f:/a.py{leaf} 1\npy::g:/a.py 3\n")
    assert f"Hidden    runtime's frames{told}" in scorch("summary", "stacks.txt").out


def test_what_the_summary_tells_is_not_repeated(scorch):
    recording = spoiled([0x1234], MS, 200)
    recording.lost(5)
    recording.write()
    assert {"unnamed", "lost_samples"} <= set(caveats(scorch))
    assert scorch("summary").err == ""
    assert "no name" in scorch("report").err


def test_advice_where_the_command_line_is_lost(scorch):
    Path("perf.data").write_bytes(spoiled("work", MS, 0).to_bytes()[:30_000])
    caveat = caveats(scorch)["damaged"]
    assert caveat["fix"].endswith("again: see `scorch record --help`.")
    assert "--call-graph" in scorch(*command_in(caveat)[1:]).out


def test_advice_on_unnamed_code_looks_where_the_summary_did(scorch):
    recording = program(LinuxPerf())
    recording.mmap("/lib/libgone.so", 0x9000_0000, 0x1000)
    recording.sample(["main", 0x9000_0010])
    recording.write("-my run.data")
    Path("my files").mkdir()
    words = command_in(caveats(scorch, "./-my run.data", "--symfs", "my files")["unnamed"])
    assert words[-2:] == ["--symfs", "my files"] and "libgone.so" in scorch(*words[1:]).out


def test_waits_without_room_are_summed_up(scorch):
    recording = Schedule()
    names = [f"lock{n}" for n in range(8)]
    recording.library("/bin/program", [*names, "android::Looper::pollOnce(int)"])
    for n, name in enumerate(names):
        recording.wait(f"main;{name}", 20 * n, 20 * n + 10 + n)
    recording.wait("main;android::Looper::pollOnce(int)", 200, 1200)
    recording.write()
    line = r"Not listed: 1,000(\.0)? ms idle, waiting for work; 21(\.0)? ms in shorter waits\n"
    assert re.search(line, scorch("summary").out)


def from_a_device(fault, options):
    """A recording by `simpleperf record OPTIONS` that has this fault."""
    if fault == "counted_switches":
        recording = Simpleperf(Event("cpu-clock"), Event(SCHED_SWITCH, fixed_period=1))
    else:
        recording = Simpleperf()
    program(recording, f"simpleperf record -e cpu-clock {options}")
    stack = "work" if fault == "no_call_chains" else "main;work;draw"
    for _ in range(0 if fault == "no_samples" else 100):
        recording.sample(stack, period=1000)
    if fault == "cut_off_stacks":
        recording.sample("work;draw", period=50_000)
    elif fault == "uneven_weights":
        recording.sample(stack, period=MS)
    elif fault in ("mostly_waiting", "few_samples"):
        recording.sample(stack, period=1000, time=10**13)
    elif fault == "counted_switches":
        recording.sample(stack, event=1)
    elif fault == "lost_samples":
        recording.lost(5)
    elif fault == "skipped_trace":
        recording.add(AUXTRACE, bytes(40))
    elif fault == "damaged":
        recording.add(SAMPLE)
    return recording


def take_to_a_device(scorch, fault, options):
    """Returns the options that simpleperf is run with."""
    from_a_device(fault, options).write()
    device = Device(Path("device").absolute(), from_a_device(None, options).to_bytes())
    if "-a" in options.split():
        device.allow_root()
    scorch(*command_in(caveats(scorch)[fault])[1:], env=device.env)
    assert summary(scorch, "new.data")["recorded_samples"] == 100
    return device.recorder_options()


@pytest.mark.parametrize("target", [f"--app {APP}", "./bench fast"])
@pytest.mark.parametrize(
    "fault, chains, remedy",
    [
        ("damaged", "-g", "-f 4000"),
        ("lost_samples", "-g", "-f 1000"),
        ("skipped_trace", "-g", "-f 4000"),
        ("no_samples", "-g", "-f 4000"),
        ("mostly_waiting", "-g", "--trace-offcpu"),
        ("counted_switches", "-g", "--trace-offcpu"),
        ("no_call_chains", "", "-g|--call-graph dwarf"),
        ("cut_off_stacks", "--call-graph fp", "-g|--call-graph dwarf"),
        ("cut_off_stacks", "--call-graph dwarf,8192", "-g|--call-graph dwarf"),
        ("cut_off_stacks", "-g", "--call-graph fp"),
        ("few_samples", "-g", "--duration 120|-f 10000"),
        ("uneven_weights", "-g", "-c 100000"),
    ],
)
def test_a_device_takes_the_advice(scorch, fault, chains, remedy, target):
    options = take_to_a_device(scorch, fault, f"-f 4000 {chains} {target}")
    assert re.search(rf"({remedy}) (.* )?{target}", options)


@pytest.mark.parametrize("target", ["-p 7", "-t 7", "-a"])
def test_a_device_attaches_as_before(scorch, target):
    options = take_to_a_device(scorch, "few_samples", f"-g {target}")
    assert f" {target} " in f"{options} " and "--duration 120" in options
