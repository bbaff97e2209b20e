"""The options that narrow a question mean the same in every command."""

import json
from pathlib import Path

import pytest
from support import Event, Simpleperf

SECOND = 1_000_000_000
POP = "Queue<int>::pop(long)"
COMMANDS = [
    "report perf.data",
    "report --json perf.data",
    "report --callers start|run perf.data",
    "stackcollapse perf.data",
    "script perf.data",
    "flamegraph -o graph.svg perf.data",
    "summary --json perf.data",
    "diff --json perf.data perf.data",
]
MAPPING = """com.example.Store -> a.a:
    void load() -> b
    void save(int) -> b
"""


@pytest.fixture
def app():
    recording = Simpleperf(Event("cpu-cycles"), Event("cache-misses"))
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", "start", "run", "early", "late", "stalled", POP])
    recording.sample("main;start;early", time=10 * SECOND)
    recording.sample("main;run;stalled", time=11 * SECOND, event=1)
    recording.sample(f"main;run;{POP}", time=12 * SECOND)
    recording.sample("main;run;late", time=14 * SECOND)
    recording.write()


def output_of(scorch, command, *flags):
    result = scorch(*command.split(), *flags)
    return Path("graph.svg").read_text() if "graph.svg" in command else result.out


def words_of(text):
    return "".join(c if c.isalpha() else " " for c in text).split()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    "flags, kept",
    [
        ("--event cpu-cycles --focus ^run$", {"late", "pop"}),
        ("--event cpu-cycles --ignore ^run$", {"early"}),
        ("--event cpu-cycles --focus ^run$ --ignore late", {"pop"}),
        ("--event cpu-cycles --time 1.5-3", {"pop"}),
        ("--event cpu-cycles --time 75%-100%", {"late"}),
        ("--event cache-misses", {"stalled"}),
    ],
)
def test_only_the_chosen_samples_are_shown(scorch, app, command, flags, kept):
    output = output_of(scorch, command, *flags.split()).replace("--ignore late", "")  # A heading.
    assert {
        leaf for leaf in ("early", "late", "stalled", "pop") if leaf in words_of(output)
    } == kept


@pytest.mark.parametrize("command", COMMANDS)
def test_short_names(scorch, app, command):
    output = output_of(scorch, command, "--short-names", "--event", "cpu-cycles")
    assert "Queue::pop" in output and "(long)" not in output


def test_several_inputs_are_summed(scorch, app):
    Path("copy.data").write_bytes(Path("perf.data").read_bytes())
    summary = json.loads(scorch("summary", "--json", "-i", "perf.data", "copy.data").out)
    assert summary["files"] == ["perf.data", "copy.data"]
    assert [function["self"] for function in summary["functions"]] == [2, 2, 2]


@pytest.fixture
def obfuscated():
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/data/app/base.vdex", ["app.Main.run", "a.a.b"])
    recording.sample("app.Main.run;a.a.b")
    recording.write()


@pytest.mark.parametrize("command", [c for c in COMMANDS if not c.startswith(("stack", "script"))])
def test_a_name_that_could_be_two_methods_shows_both(scorch, obfuscated, command):
    Path("mapping.txt").write_text(MAPPING)
    words = words_of(output_of(scorch, command, "--proguard-mapping-file", "mapping.txt"))
    assert "load" in words and "save" in words


@pytest.mark.parametrize("command", COMMANDS)
def test_a_mapping_that_renames_nothing_gets_a_warning(scorch, obfuscated, command):
    Path("mapping.txt").write_text(MAPPING.replace("a.a:", "z.z:"))
    assert (
        "renames nothing" in scorch(*command.split(), "--proguard-mapping-file", "mapping.txt").err
    )
