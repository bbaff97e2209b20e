"""A printed name finds its function, and a pattern keeps the same samples in every command."""

import json
from pathlib import Path

import pytest
from support import Simpleperf, Symbol
from support.simpleperf import PROT_JIT

NAMES = [
    "android.os.AsyncTask$2.call",
    "net.(*Conn).Read",
    "foo(int)",
    "foo(char const*)",
    "operator[]",
    "operator|",
    "A::operator()(int) const",
    "A::operator*(A const&)",
    "A::operator*=(A const&)",
    "std::vector<int, std::allocator<int> >::push_back(int const&)",
    "<[u8; 4] as app::Sink>::push",
    "red\x1b[31m",
]
JIT_CACHE = "/data/perf.data_jit_app_cache:0-512"
UNMAPPED = 0x1234


@pytest.fixture
def named():
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", *NAMES, "_Z3barv"])
    for number, name in enumerate([*NAMES, "_Z3barv"]):
        recording.sample(["main", name], period=1 << number)
    recording.write()


def kept(scorch, *words):
    return sum(scorch.folded(*words).values())


@pytest.mark.parametrize("name", NAMES)
def test_a_pasted_name_finds_its_function_alone(scorch, named, name):
    weight = 1 << NAMES.index(name)
    assert kept(scorch, "--focus", name) == kept(scorch, "--root", name) == weight
    assert kept(scorch, "--ignore", name) == kept(scorch) - weight
    assert scorch.folded("--remove-method", name)["app;main"] == weight
    found = json.loads(scorch("report", "--json", "--callers", name).out)["functions"]
    assert [function["total"] for function in found] == [weight]


@pytest.mark.parametrize(
    "pattern, weight",
    [
        ("std::vector::push_back", 512),
        ("A::operator*", 128),
        ("A::operator()", 64),
        ("<[u8: 4] as app::Sink>::push", 1024),
        ("foo(int)_[k]", 4),
        (r"red\x1b[31m", 2048),
        ("_Z3barv", 4096),
        (r"^foo\(", 12),
        ("A::operator.*", 448),
        ("operator|Conn", 498),
    ],
)
def test_other_spellings_and_expressions_match(scorch, named, pattern, weight):
    assert kept(scorch, "--focus", pattern) == weight
    assert kept(scorch, "--focus", pattern, "--short-names") == weight


@pytest.mark.parametrize("option", ["--focus", "--ignore", "--remove-method", "--prune", "--only"])
def test_each_pattern_that_matched_nothing_is_named_once(scorch, named, option):
    lines = scorch("diff", "perf.data", "perf.data", option, "foo", "absent", "fo", "bad(").err
    first, second = (line for line in lines.splitlines() if option in line)
    assert "'absent' matches no" in first and "'bad(' is not a regular expression" in second


@pytest.mark.parametrize(
    "words, weight",
    [
        ("--focus libblob|start", 31),
        ("--ignore libblob", 31),
        ("--focus libblob.so[+10]", 1),
        ("--root libblob.so[+0]", 2),
        ("--ignore libblob.so[+10]", 30),
        ("--focus unknown", 7),
        ("--focus [unnamed]", 7),
        ("--focus beyond", 4),
        ("--root beyond", 4),
        ("--focus Execute", 8),
        ("--root Execute", 8),
        ("--ignore Execute", 23),
        ("--focus ^void", 16),
        ("--focus draw$", 16),
        ("--only [Java] --root App", 24),
    ],
)
def test_what_commands_show_differently_matches_alike(scorch, words, weight):
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libc.so", ["start", "beyond", "leaf"])
    blob = recording.library("/lib/libblob.so", ["entry"])
    recording.library("/apex/lib64/libart.so", ["Execute"])
    recording.library("/data/app/base.vdex", ["App.run", "App.draw"])
    recording.mmap(JIT_CACHE, 0x5000, 0x200, prot=PROT_JIT | 5)
    recording.store_symbols(JIT_CACHE, [Symbol(0x5000, 0x100, "void App.draw(int)")])
    stacks = [[blob + 0x10], [blob], ["beyond", UNMAPPED, "leaf"], ["Execute", "App.run"], [0x5008]]
    for number, stack in enumerate(stacks):
        recording.sample(["start", *stack], period=1 << number)
    recording.write()

    words = words.split()
    scorch("export", "--format", "speedscope", *words, "-o", "out")
    totals = [
        kept(scorch, *words),
        json.loads(scorch("report", "--json", *words).out)["events"][0]["weight"],
        json.loads(scorch("summary", "--json", *words).out)["weight"],
        sum(json.loads(Path("out").read_text())["profiles"][0]["weights"]),
    ]
    assert totals == [weight] * len(totals)
