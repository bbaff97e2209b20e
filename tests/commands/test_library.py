"""libscorch as its users get it: installed, and found by pkg-config or by CMake."""

import re
import resource
import subprocess
from pathlib import Path

import pytest
from support import DEMO, ROOT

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


@pytest.fixture(scope="module")
def example(prefix):
    (description,) = prefix.rglob("scorch.pc")
    flags = run("pkg-config", "--cflags", "--libs", description).split()
    flags.append(f"-Wl,-rpath,{description.parent.parent}")
    run("cc", "-std=c99", EXAMPLE / "function_cost.c", *flags, "-o", prefix / "function_cost")
    return prefix / "function_cost"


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
