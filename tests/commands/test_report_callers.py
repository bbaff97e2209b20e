"""`scorch report --callers`."""

import json

import pytest
from support import Simpleperf, random_recording

MS = 1_000_000


@pytest.fixture
def app():
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", "load", "draw", "sort(int*)", "swap", "compare"])
    recording.sample("main;load;sort(int*);compare", period=10 * MS)
    recording.sample("main;draw;sort(int*);sort(int*);sort(int*);swap", period=25 * MS)
    recording.sample("main;draw;sort(int*)", period=5 * MS)
    recording.sample("main;draw", period=60 * MS)
    recording.write()


def matches(scorch, pattern):
    return json.loads(scorch("report", "--callers", pattern, "--json").out)["functions"]


def test_callers_stand_above_and_callees_below(scorch, app):
    assert scorch("report", "--callers", "sort").lines == [
        "100.0 ms of cpu-clock in 4 samples.",
        "",
        " Share     ms   Of it          Function   Library",
        " 30.0%   30.0   75.0%  caller    draw     libapp.so",
        " 10.0%   10.0   25.0%  caller    load     libapp.so",
        " 40.0%   40.0  100.0%  TOTAL   sort       libapp.so",
        "  5.0%    5.0   12.5%  self",
        " 25.0%   25.0   62.5%  callee    swap     libapp.so",
        " 10.0%   10.0   25.0%  callee    compare  libapp.so",
    ]


def test_no_match_is_an_error(scorch, app):
    assert "no sampled stack" in scorch.refuses("report", "--callers", "absent")
    assert "--csv" in scorch.refuses("report", "--callers", "sort", "--csv", status=2)
    assert ": --sort is about" in scorch.refuses("report", "--callers", "a", "-s", "dso", status=2)
    assert "no function has that name" in scorch.refuses("report", "--callers", "(", status=2)


@pytest.mark.parametrize("seed", range(3))
def test_every_figure_follows_from_the_samples(scorch, seed):
    recording = random_recording(seed)
    recording.write()

    def weight(is_wanted):
        return sum(sample.period for sample in recording.samples if is_wanted(sample.stack))

    def weight_of_call(*call):
        return weight(lambda stack: call in zip(stack, stack[1:]))

    found = matches(scorch, "^lib1_")
    names = {name for sample in recording.samples for name in sample.stack}
    assert {match["name"] for match in found} == {n for n in names if n.startswith("lib1_")}
    for match in found:
        name = match["name"]
        assert match["self"] == weight(lambda stack: stack[-1] == name)
        assert match["total"] == weight(lambda stack: name in stack)
        callers = {n: w for n in names - {name} if (w := weight_of_call(n, name))}
        callees = {n: w for n in names - {name} if (w := weight_of_call(name, n))}
        assert {row["name"]: row["weight"] for row in match["callers"]} == callers
        assert {row["name"]: row["weight"] for row in match["callees"]} == callees


@pytest.mark.parametrize("pattern", ["^hub$", "."])
def test_many_neighbours_still_fit_one_screen(scorch, pattern):
    recording = Simpleperf()
    recording.comm(100, "app")
    others = [f"function_{n}_" + "x" * 200 for n in range(100)]
    recording.library("/lib/libapp.so", ["hub", *others])
    for caller, callee in zip(others, reversed(others)):
        recording.sample([caller, "hub", callee])
    recording.write()
    lines = scorch("report", "--callers", pattern).lines
    assert len(lines) <= 50 and max(map(len, lines)) <= 120
    assert sum("more)" in line for line in lines) == 2
