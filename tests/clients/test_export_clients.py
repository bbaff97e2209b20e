"""Opens each export in the program that it is for."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest
from support import DEMO, ROOT, Event, Simpleperf, random_recording

FILES = Path(__file__).parent / "export"
EVENTS = ["cpu-clock", "page-faults"]
NO_WAY_TO_INSTALL = 3


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def pprof(*options):
    return run("go", "tool", "pprof", "-nodefraction=0", *options, "out")


@pytest.fixture(scope="module")
def duckdb():
    command = [ROOT / "packages" / "from-conda", "duckdb", "duckdb-cli"]
    found = subprocess.run(command, capture_output=True, text=True)
    if found.returncode == NO_WAY_TO_INSTALL:
        pytest.skip(found.stderr)
    assert found.returncode == 0, found.stderr
    return lambda query: run(found.stdout.strip(), "-list", "-noheader", "-c", query).splitlines()


@pytest.fixture
def folded(scorch):
    """Writes a recording of two events, and gives the stacks of each."""
    recording = random_recording(9, into=Simpleperf(*map(Event, EVENTS)))
    recording.comm(100, b'cut, "\xe2', tid=103)
    recording.sample("lib0_fn0", pid=100, tid=103)
    recording.write()
    return {event: scorch.folded("--event", event) for event in EVENTS}


@pytest.mark.parametrize("event", EVENTS)
def test_pprof_shows_the_self_weights_of_stackcollapse(scorch, folded, event):
    scorch("export", "--format", "pprof", "-o", "out")
    unit = "ns" if event == "cpu-clock" else ""
    top = pprof("-top", f"-sample_index={event}", f"-unit={unit or 'count'}")
    assert f"of {sum(folded[event].values())}{unit} total" in top
    rows = re.findall(r"^ *(\d+)\w* +\S+% +\S+% +\S+ +\S+% +(.+)$", top, re.MULTILINE)
    assert len(rows) > 10
    for weight, name in rows:
        own = (w for stack, w in folded[event].items() if stack.endswith(f";{name}"))
        assert int(weight) == sum(own)


def test_pprof_selects_a_thread_by_its_label(scorch, folded):
    scorch("export", "--format", "pprof", "-o", "out")
    top = pprof("-top", "-sample_index=cpu-clock", "-unit=ns", "-tagfocus=thread=render")
    weights = (w for stack, w in folded["cpu-clock"].items() if stack.startswith("render;"))
    assert f"accounting for {sum(weights)}ns" in top


def test_pprof_shows_lines_inlined_calls_and_the_build_id(scorch):
    run(
        "cc", "-O1", "-g", "-Wl,--build-id=0x0123456789abcdef", FILES / "inlined.c", "-o", "inlined"
    )
    run("perf", "record", "--no-buildid-cache", "-e", "cpu-clock:u", "-o", "perf.data", "./inlined")
    scorch("export", "--format", "pprof", "-o", "out")
    top = pprof("-top", "-lines")
    assert "File: inlined\nBuild ID: 0123456789abcdef\n" in top
    assert re.search(r"% +spin \S*inlined\.c:4 \(inline\)", top)
    assert re.search(r"% +main \S*inlined\.c:10\n", top)


@pytest.mark.parametrize("options", [[], ["--samples"]])
def test_speedscope_accepts_the_file_by_its_schema(scorch, folded, options, speedscope):
    schema = json.loads((speedscope / "dist/release/file-format-schema.json").read_text())
    file = json.loads(scorch("export", "--format", "speedscope", *options).stdout)
    jsonschema.validate(file, schema)
    for event, stacks in folded.items():
        profiles = [p for p in file["profiles"] if p["name"].endswith(event)]
        assert sum(sum(p["weights"]) for p in profiles) == sum(stacks.values())


@pytest.fixture(scope="module")
def speedscope(tmp_path_factory):
    folder = tmp_path_factory.mktemp("npm")
    shutil.copy(FILES / "package.json", folder)
    run("npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund")
    return folder / "node_modules" / "speedscope"


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.csv.gz"])
@pytest.mark.parametrize("options", [[], ["--samples"]])
def test_duckdb_has_the_totals_of_stackcollapse(scorch, folded, duckdb, name, options):
    scorch("export", "--format", name.split(".")[1], *options, "-o", name)
    totals = duckdb(f"SELECT event, sum(weight) FROM '{name}' GROUP BY event ORDER BY event")
    assert totals == [f"{event}|{sum(stacks.values())}" for event, stacks in folded.items()]


@pytest.mark.parametrize("format", ["jsonl", "csv"])
@pytest.mark.parametrize("addresses", [[2**64 - 4097], [0x1234, 2**63 + 1, 2**64 - 4097]])
def test_duckdb_keeps_all_64_bits_of_an_address(scorch, duckdb, format, addresses):
    recording = Simpleperf()
    for address in addresses:
        recording.sample([address])
    recording.write()
    scorch("export", "--format", format, "--samples", "-o", f"out.{format}")
    assert duckdb(f"SELECT address::UBIGINT FROM 'out.{format}'") == list(map(str, addresses))


def test_the_query_in_the_manual_runs(scorch, duckdb):
    (query,) = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/commands/export.md").read_text(), re.S)
    scorch("export", "--format", "jsonl", DEMO, "-o", "stacks.jsonl")
    stacks = scorch.folded(DEMO)
    thread, function, weight = duckdb(query)[0].split("|")
    own = (w for stack, w in stacks.items() if re.fullmatch(f"{thread};(.*;)?{function}", stack))
    assert int(weight) == sum(own)
