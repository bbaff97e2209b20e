"""libscorch as its users get it: installed, and found by pkg-config or by CMake."""

import gzip
import re
import resource
import subprocess
from pathlib import Path

import pytest
from support import DEMO, ROOT, LinuxPerf, Simpleperf, parse_folded, small_app
from support.encoding import u64

EXAMPLE = ROOT / "examples" / "library"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def prefix(scorch, tmp_path_factory):
    if scorch.is_sanitized:
        pytest.skip("the example is built without sanitizers")
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", scorch.path.parent, "--prefix", folder)
    return folder


def build(prefix, source):
    (description,) = prefix.rglob("scorch.pc")
    flags = run("pkg-config", "--cflags", "--libs", description).split()
    flags.append(f"-Wl,-rpath,{description.parent.parent}")
    run("cc", "-std=c99", source, *flags, "-o", prefix / source.stem)
    return prefix / source.stem


@pytest.fixture(scope="module")
def example(prefix):
    return build(prefix, EXAMPLE / "function_cost.c")


@pytest.fixture(scope="module")
def fold(prefix):
    return build(prefix, Path(__file__).parent / "library" / "fold.c")


@pytest.fixture
def fold_inputs():
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", "walk(int)", "read", "write", "idle"])
    for stack in ("main;walk(int);walk(int);read", "main;walk(int);write", "main;idle"):
        recording.sample(stack, period=7)
    recording.write("perf.data")
    Path("mapping.txt").write_text("a.B -> a:\n")
    return ["perf.data", "mapping.txt"]


def assert_agrees_with_stackcollapse(scorch, program):
    stacks = scorch.folded(DEMO)
    function = max(stacks, key=stacks.get).split(";")[-1]
    own = sum(weight for stack, weight in stacks.items() if stack.endswith(f";{function}"))
    total = sum(weight for stack, weight in stacks.items() if function in stack.split(";")[1:])
    expected = f"self {own}, with callees {total}, of {sum(stacks.values())}\n"
    assert run(program, DEMO, function) == expected


def test_the_example_builds_with_pkg_config(scorch, example):
    assert_agrees_with_stackcollapse(scorch, example)


def test_the_example_builds_with_cmake_shared_and_static(scorch, prefix):
    run("cmake", "-G", "Ninja", "-S", EXAMPLE, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "build")
    assert_agrees_with_stackcollapse(scorch, "build/function_cost")
    assert_agrees_with_stackcollapse(scorch, "build/function_cost_static")
    assert "libscorch" not in run("readelf", "--dynamic", "build/function_cost_static")


def test_the_header_has_every_option_that_chooses_or_shapes_samples(scorch):
    shared = scorch("script", "--help").out.split("Choosing samples:")[1].split("General:")[0]
    flags = re.findall(r"^  --([a-z-]+)", shared, re.MULTILINE)
    header = (ROOT / "include" / "scorch.h").read_text().replace("_", "-")
    assert len(flags) > 30 and [flag for flag in flags if flag not in header] == []


def test_the_header_is_also_cpp():
    run("c++", "-fsyntax-only", "-Wpedantic", "-Werror", "-xc++", ROOT / "include" / "scorch.h")


@pytest.mark.parametrize(
    "library, header",
    [
        ("libscorch.so", "include/scorch.h"),
        ("libscorch.a", "include/scorch.h"),
        ("libsimpleperf_report.so", "src/api/simpleperf/abi.h"),
    ],
)
def test_a_library_shows_its_api_and_nothing_else(prefix, library, header):
    declared = re.findall(r"^SCORCH_API [^(]*?(\w+)\(", (ROOT / header).read_text(), re.MULTILINE)
    table = "--dynamic" if library.endswith(".so") else "--extern-only"
    listing = run("nm", "--defined-only", table, *prefix.rglob(library))
    assert sorted(re.findall(r"^\w+ [^A] (\w+)", listing, re.MULTILINE)) == sorted(declared)


def test_running_out_of_memory_fails_the_call_and_not_the_program(example):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))

    Path("wide.folded").write_text("".join(f"f;{n} 1\n" for n in range(10**6)))
    command = [example, "wide.folded", "f"]
    done = subprocess.run(command, preexec_fn=limit_memory, capture_output=True)
    assert done.returncode == 1 and b"memory" in done.stderr


def test_the_library_chooses_and_reshapes_stacks(fold, fold_inputs):
    command = [fold, *fold_inputs, "walk", "write", "--root", "walk(int)", "absent"]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    assert parse_folded(done.stdout) == {"app;walk;read": 7}
    assert "--root: 'absent' matches no function" in done.stderr


@pytest.mark.parametrize("step", [["--root"], ["--focus", "a"], ["--collapse-recursion", "a"]])
def test_the_library_refuses_a_step_that_makes_no_sense(fold, fold_inputs, step):
    done = subprocess.run([fold, *fold_inputs, "a", "b", *step], capture_output=True, text=True)
    assert done.returncode == 1 and step[0] in done.stderr


def write_threads_folder():
    recording = small_app(LinuxPerf())
    recording.features[24] = u64(1)  # The records are in a folder.
    for function in "abc":
        recording.sample(function)
    parts = [recording.records.pop() for _ in range(3)]
    recording.write("threads/data")
    for number, part in enumerate(parts):
        Path(f"threads/data.{number}").write_bytes(part)
    return "threads"


def write_packed_folder():
    Path("packed").mkdir()
    Path("packed/perf.data.gz").write_bytes(gzip.compress(Path("perf.data").read_bytes()))
    return "packed"


@pytest.mark.parametrize("write", [lambda: "perf.data", write_threads_folder, write_packed_folder])
def test_no_file_stays_open_wherever_memory_runs_out(scorch, fold, fold_inputs, write):
    fold_inputs[0] = write()

    def fail(number):
        env = {"LD_PRELOAD": scorch.helper("libfailing_malloc.so"), "FAIL_ALLOCATION": str(number)}
        command = [fold, *fold_inputs, "walk", "write", "--only", "read"]
        return subprocess.run(command, env=scorch.env | env, capture_output=True, text=True)

    statuses = [fail(number + 1).returncode for number in range(int(fail(0).stderr.split()[-1]))]
    assert set(statuses) <= {0, 1} and statuses.count(1) > len(statuses) // 2
