"""`summary` on real programs whose answer is known, and its advice, followed to the letter."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import SCHED_SWITCH, LinuxPerf, small_app
from support.real_perf import may_record
from support.scheduling import MS, Schedule

PROGRAMS = Path(__file__).absolute().parent / "causes"
FROM_CONDA = Path(__file__).absolute().parents[2] / "packages/from-conda"
SAMPLE, AUXTRACE = 9, 71  # Kinds of record.
UNWOUND = "-F 999 --call-graph dwarf,16384"
BY_POINTER = "-F 1999 -g"
JVM = "-XX:+PreserveFramePointer -XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit".split()
GLUE = "_PyEval_EvalFrame|JSEntry|JavaCalls|call_stub"
BUILDS = {
    "library": ["gcc", "-O1", "-pthread", "-o", "library", PROGRAMS / "library.c"],
    "harbor": ["g++", "-O1", "-pthread", "-o", "harbor", PROGRAMS / "harbor.cpp"],
    "orchard": ["rustc", "-O", PROGRAMS / "orchard.rs"],
    "depot": ["go", "build", PROGRAMS / "depot.go"],
    "Bakery.class": ["javac", "-d", ".", PROGRAMS / "Bakery.java"],
}


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")

    def build(name):
        if not (folder / name).exists():
            compiler, *words = BUILDS[name]
            env = {**os.environ, "GOCACHE": str(folder / "cache")}
            subprocess.run([tool(compiler), *words], cwd=folder, env=env, check=True)
        return folder / name

    return build


@pytest.fixture(scope="module")
def python():
    """One that can name its functions for perf."""
    found = os.environ.get("NEW_PYTHON")
    if not found:
        words = [FROM_CONDA, "python3.13", "python=3.13.0"]
        found = subprocess.run(words, stdout=subprocess.PIPE, text=True).stdout.strip()
    return found or pytest.skip("there is no Python 3.13")


def keep_code_logs(recording):
    """Moves what the recorded processes wrote to /tmp to beside the recording."""
    words = ["perf", "script", "-G", "-F", "pid", "-i", recording]
    for pid in set(subprocess.run(words, capture_output=True, text=True).stdout.split()):
        for log in Path(f"/tmp/perf-{pid}.map"), Path(f"/tmp/jit-{pid}.dump"):
            if log.exists():
                shutil.move(log, ".")


def record(flags, *program):
    flags = f"-N -o perf.data -e cpu-clock:u --user-callchains {flags}"
    words = [tool("perf"), "record", *flags.split(), "--", *program]
    done = subprocess.run(words, capture_output=True, text=True)
    if "perf_event_paranoid" in done.stderr and done.returncode:
        pytest.skip("perf may not record here")
    assert done.returncode == 0, done.stderr
    keep_code_logs("perf.data")


def summary(scorch, *words):
    return json.loads(scorch("summary", "--json", *words).out)


def share(result, cause):
    """Of the outermost subtrees that name the cause, themselves or as their caller."""
    weight = 0
    for thread in result["threads"]:
        inside = None
        for row in thread["subtrees"]:
            if inside is None or row["level"] <= inside:
                names_it = re.search(cause, f"{row['name']} {row['via']}")
                inside = row["level"] if names_it else None
                weight += row["weight"] if names_it else 0
    return weight / result["weight"]


def assert_cause(scorch, cause, least=0.5):
    result = summary(scorch)
    assert share(result, cause) > least
    assert share(result, GLUE) < 0.1
    lines = scorch("summary").lines
    assert len(lines) <= 50 and any(re.search(cause, line) for line in lines)
    return result


@pytest.mark.parametrize(
    "program, mode, cause",
    [
        ("library", "callback", "sort_titles"),
        ("library", "threads", "spin"),
        ("harbor", "sort", "Harbor::rank_ships"),
        ("harbor", "regex", "Harbor::check_flags"),
        ("harbor", "threads", "Harbor::count_crates"),
        ("orchard", "sort", "grade_apples"),
        ("orchard", "format", "label_crates"),
        ("orchard", "threads", "count_pears"),
        ("depot", "sort", "main.sortParcels"),
        ("depot", "goroutines", "main.writeManifest"),
    ],
)
def test_compiled_languages(scorch, built, program, mode, cause):
    record(BY_POINTER if program == "depot" else UNWOUND, built(program), mode)
    assert assert_cause(scorch, cause)["runtime"]["with_hidden_frames"] == 0


def test_two_callers_of_one_library_function_stay_apart(scorch, built):
    record(UNWOUND, built("library"), "two callers")
    result = summary(scorch)
    assert 0.45 < share(result, "print_label") < 0.7
    assert 0.25 < share(result, "print_receipt") < 0.5


@pytest.mark.parametrize("option", ["perf", "perf_jit"])
@pytest.mark.parametrize(
    "mode, cause",
    [
        ("recursion", "count_paths"),
        ("callback", "mark_of"),
        ("threads", "mark_of"),
        ("native", "py::native:"),
        ("library", "py::library:"),
        ("garbage", "py::garbage:"),
    ],
)
def test_python(scorch, python, option, mode, cause):
    record(f"{UNWOUND} -k 1", python, "-X", option, PROGRAMS / "school.py", mode)
    result = assert_cause(scorch, cause, least=0.4)
    assert (result["runtime"]["garbage_collection"] > result["weight"] / 2) == (mode == "garbage")
    shown = summary(scorch, "--show-runtime-frames")
    assert shown["runtime"]["with_hidden_frames"] == 0 and shown["weight"] == result["weight"]


@pytest.mark.parametrize(
    "mode, cause", [("recursion", "haggle"), ("sort", "sortStalls"), ("json", "printPrices")]
)
def test_javascript(scorch, mode, cause):
    compiled = "--always-sparkplug"  # Otherwise chance decides whether the cause is interpreted.
    record(BY_POINTER, tool("node"), "--perf-basic-prof", compiled, PROGRAMS / "market.js", mode)
    result = assert_cause(scorch, cause, least=0.4)
    assert len([f for f in result["functions"] if cause in f["name"]]) <= 1, "one for all tiers"


def record_java(built, mode, *options, starter=()):
    folder = built("Bakery.class").parent
    record(BY_POINTER, *starter, tool("java"), *options, "-cp", folder, "Bakery", mode)


@pytest.mark.parametrize("mode, cause", [("recursion", "knead"), ("sort", "sortOrders")])
def test_java(scorch, built, mode, cause):
    record_java(built, mode, *JVM)
    assert_cause(scorch, f"Bakery.{cause}", least=0.4)


@pytest.mark.parametrize("language", ["go", "java", "javascript"])
def test_garbage_collection_is_told(scorch, built, language):
    if language == "go":
        record(BY_POINTER, built("depot"), "garbage")
    elif language == "java":
        record_java(built, "garbage", *JVM)
    else:
        record(BY_POINTER, tool("node"), "--perf-basic-prof", PROGRAMS / "market.js", "garbage")
    result = summary(scorch)
    assert result["runtime"]["garbage_collection"] > 0.15 * result["weight"]
    assert "% garbage collection" in scorch("summary").out


def test_a_start_is_mostly_compiling_and_loading(scorch, built):
    record_java(built, "start", *JVM)
    result = summary(scorch)
    assert min(result["runtime"]["compilation"], result["runtime"]["loading"]) > 0


def caveat(scorch, kind, *words):
    return next((c for c in summary(scorch, *words)["caveats"] if c["kind"] == kind), None)


def run_in_a_shell(scorch, fix):
    (command,) = re.findall("`([^`]+)`", fix)
    path = [Path.cwd(), Path(scorch.path).parent, os.environ["PATH"]]
    env = {**scorch.env, "PATH": ":".join(map(str, path))}
    done = subprocess.run(command, shell=True, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def follow(scorch, kind, words="`scorch record"):
    """Runs the advice, and checks that it mends most of what it was given for."""
    before = caveat(scorch, kind)
    assert words in before["fix"]
    run_in_a_shell(scorch, before["fix"])
    keep_code_logs("new.data")
    after = caveat(scorch, kind, "new.data")
    assert not after or after["amount"] < 0.7 * before["amount"]
    return summary(scorch, "new.data")


@pytest.mark.parametrize(
    "kind, flags, mode",
    [
        ("no_call_chains", "-F 999", "two callers"),
        ("few_samples", "-F 199 --call-graph dwarf", "threads"),
        ("cut_off_stacks", "-F 999 --call-graph dwarf,4096", "recursion"),
        ("mostly_waiting", UNWOUND, "sleep"),
    ],
)
def test_advice_on_c(scorch, built, kind, flags, mode):
    record(flags, built("library"), mode)
    follow(scorch, kind)


def test_advice_on_code_without_frame_pointers(scorch, built):
    record(BY_POINTER, built("library"), "two callers")
    assert share(follow(scorch, "cut_off_stacks", "Unwind the stacks"), "print_label") > 0.4


def test_advice_on_stacks_too_deep_to_unwind(scorch):
    words = "-O1", "-fno-omit-frame-pointer", "-pthread", "-DNOTES=4000", PROGRAMS / "library.c"
    subprocess.run([tool("gcc"), *words, "-o", "deep"], check=True)
    record("-F 199 --call-graph dwarf,65528", "./deep", "recursion")
    follow(scorch, "cut_off_stacks", "too deep to unwind")


def test_advice_on_generated_code_of_no_known_runtime(scorch):
    words = "-O1", "-fno-omit-frame-pointer", PROGRAMS / "forge.c"
    subprocess.run([tool("gcc"), *words, "-o", "forge"], check=True)
    if subprocess.run(["./forge"]).returncode:
        pytest.skip("its generated code is for x86-64")
    record(UNWOUND, "./forge")
    follow(scorch, "cut_off_stacks", "generated code without unwind tables")


def test_advice_on_a_program_with_little_to_do(scorch, built):
    record("", "true")  # Skips where nothing may be recorded.
    spoiled("few_samples", "-F", 9999, "--", built("library")).write()
    fix = caveat(scorch, "few_samples")["fix"]
    assert "Give the program more to do" in fix
    run_in_a_shell(scorch, fix)


def spoiled(kind, *options):
    """A recording with a fault that a real one cannot be made to have at will."""
    if kind == "stackless_waits":
        recording = Schedule(None)
        recording.wait("a", 0, 40)
    elif kind == "counted_switches":
        recording = Schedule("context-switches", records=False)
        recording.leave("a", 0)
    elif kind == "unsampled_waits":
        recording = Schedule(SCHED_SWITCH)
        recording.wait("a", 0, 40)
        recording.has_switch_event = False
        recording.wait("a", 50, 90)
    else:
        recording = small_app(LinuxPerf())
    recording.cmdline = ["perf", "record", "-g", *map(str, options)]
    for _ in range(0 if kind == "no_samples" else 100):
        recording.sample("main;work", period=MS)
    if kind == "uneven_weights":
        recording.sample("main;work", period=1000 * MS)
    elif kind == "lost_samples":
        recording.lost(50)
    elif kind == "skipped_trace":
        recording.add(AUXTRACE, bytes(40))
    elif kind == "damaged":
        recording.add(SAMPLE)
    return recording


@pytest.mark.parametrize(
    "kind",
    "damaged lost_samples uneven_weights skipped_trace no_samples".split()
    + "counted_switches stackless_waits unsampled_waits".split(),
)
def test_advice_on_a_spoiled_recording(scorch, built, kind):
    if kind.endswith(("waits", "switches")) and not may_record(SCHED_SWITCH):
        pytest.skip("perf may not record switches here")
    record("", "true")  # Skips where nothing may be recorded.
    spoiled(kind, "--", built("library"), "sleep").write()
    assert follow(scorch, kind)["recorded_samples"] > 0


@pytest.mark.parametrize("option", ["-p", "-t"])
def test_advice_attaches_as_before(scorch, option):
    record("", "true")  # Skips where nothing may be recorded.
    busy = "import time\nwhile True: sum(range(100_000)); time.sleep(0.02)"
    with subprocess.Popen([sys.executable, "-c", busy]) as process:
        try:
            spoiled("few_samples", option, process.pid).write()
            run_in_a_shell(scorch, caveat(scorch, "few_samples")["fix"])
        finally:
            process.kill()
    assert summary(scorch, "new.data")["recorded_samples"] > 0


def test_advice_on_a_whole_system(scorch):
    """No test may watch other processes. So perf is stood in for by one that, asked for all of
    them, records a program of its own."""
    record("", "true")
    Path("perf").write_text(
        f"""#!/bin/sh
        case "$*" in *--version) exit ;; esac
        echo "$*" >line
        while [ "$1" != -o ]; do shift; done
        exec {tool("perf")} record -N -e cpu-clock:u -o "$2" true
        """
    )
    Path("perf").chmod(0o755)
    spoiled("lost_samples", "-a").write()
    run_in_a_shell(scorch, caveat(scorch, "lost_samples")["fix"])
    assert "-a" in Path("line").read_text().split() and Path("new.data").exists()


def test_advice_on_waits_that_end_in_the_c_library(scorch, built):
    if not may_record(SCHED_SWITCH):
        pytest.skip("perf may not record switches here")
    scorch("record", "--off-cpu", "--call-graph", "fp", "--", built("library"), "sleep")
    assert follow(scorch, "cut_off_waits")["waits"][0]["name"] == "main"


# Behind another program, a runtime gets its options from a variable.
directly_or_not = pytest.mark.parametrize("starter", [[], ["env"]], ids=["direct", "started"])


@directly_or_not
def test_advice_on_python_without_names(scorch, python, starter):
    record(UNWOUND, *starter, python, PROGRAMS / "school.py", "callback")
    assert share(follow(scorch, "interpreted"), "mark_of") > 0.5


INTERPRETED = ["--perf-basic-prof", "--no-opt", "--no-sparkplug"]


@pytest.mark.parametrize(
    "kind, options, mode, cause",
    [
        ("unnamed", [], "recursion", "haggle"),
        ("interpreted", INTERPRETED, "interpreted", "haggle"),
        ("interpreted", INTERPRETED, "sort", "sortStalls"),
    ],
)
def test_advice_on_javascript(scorch, kind, options, mode, cause):
    record(BY_POINTER, tool("node"), *options, PROGRAMS / "market.js", mode)
    assert share(follow(scorch, kind), cause) > 0.3


@pytest.mark.parametrize(
    "kind, options, mode",
    [("unnamed", [], "recursion"), ("interpreted", INTERPRETED, "interpreted")],
)
def test_advice_on_javascript_that_a_script_starts(scorch, kind, options, mode):
    record(BY_POINTER, "env", tool("node"), *options, PROGRAMS / "market.js", mode)
    assert share(follow(scorch, kind, "NODE_OPTIONS"), "haggle") > 0.3


def test_advice_on_javascript_that_was_unwound(scorch):
    options = "--perf-basic-prof", "--always-sparkplug"
    record(UNWOUND, tool("node"), *options, PROGRAMS / "market.js", "recursion")
    follow(scorch, "cut_off_stacks", "followed by its frame pointers")


@directly_or_not
def test_advice_on_java_without_names(scorch, built, starter):
    record_java(built, "recursion", starter=starter)
    assert share(follow(scorch, "unnamed"), "knead") > 0.5


def test_advice_on_java_without_frame_pointers(scorch, built):
    record_java(built, "recursion", *JVM[1:])
    follow(scorch, "cut_off_stacks", "followed by its frame pointers")


@pytest.mark.parametrize(
    "starter, option", [([], "-Xint"), (["env"], "-XX:CompileThresholdScaling=100000")]
)
def test_the_interpreter_keeps_its_cost(scorch, built, starter, option):
    record_java(built, "interpreted", option, *JVM, starter=starter)
    result = summary(scorch)
    assert result["functions"][0]["name"] == "Interpreter"
    assert any("knead" in f["name"] for f in follow(scorch, "interpreted")["functions"])


def test_a_missing_program_is_what_cuts_its_stacks_off(scorch):
    subprocess.run(
        [tool("gcc"), "-O2", "-pthread", "-o", "gone", PROGRAMS / "library.c"], check=True
    )
    record(UNWOUND, "./gone", "two callers")
    Path("gone").unlink()
    fix = caveat(scorch, "cut_off_stacks")["fix"]
    assert "gone (not found)" in fix and "gone" in run_in_a_shell(scorch, fix)
