"""Commands typed as a user of Linux perf would type them."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from support import Event, Field, LinuxPerf, Simpleperf, random_recording, small_app
from support.real_perf import SPINNER, build, perf_record, run

STACKS = {"main;work;a": 60, "main;work;b": 3, "main;idle;a": 17, "main;work": 20}


@pytest.fixture
def app():
    small_app(Simpleperf(), STACKS).write()


def costs(scorch, key, *arguments):
    (event,) = json.loads(scorch("report", "--json", "-s", key, *arguments).out)["events"]
    return {row[key]: row["self"] for row in event["rows"]}


def table(scorch, *arguments):
    return scorch("report", "-s", "sym", *arguments).out.split("\n\n", 1)[1]


@pytest.mark.parametrize(
    "perfs, ours",
    [
        ("--stdio --no-children -f --demangle", ""),
        ("-s sym,tgid", "--sort symbol,pid"),
        ("-ssym", "--sort=symbol"),
        ("--sort overhead,dso", "--sort dso"),
        ("-g none", "--children"),
        ("-g none --no-children", ""),
        ("--call-graph fractal,0.5,callee,function,percent", "-g callee"),
        ("-g perf.data", "-g caller"),
        ("--input=perf.data -C 0 --show-nr-samples --show-total-period", "-n --raw-period"),
        ("-c app -d libapp.so -S a,b", "--symbols a;b"),
    ],
)
def test_report_takes_perfs_spellings(scorch, app, perfs, ours):
    assert scorch("report", *perfs.split()).out == scorch("report", *ours.split()).out


def test_the_shares_and_the_threshold_of_graph_are_of_the_whole(scorch, app):
    def branches(form):
        return re.findall(r"--([\d.]+)%-- (\w+)", table(scorch, "-S", "main", "-g", form))

    assert branches("graph,3.5,caller") == [("83.00", "work"), ("60.00", "a"), ("17.00", "idle")]
    assert ("3.61", "b") in branches("fractal,3.5,caller")
    assert "b" not in dict(map(reversed, branches("fractal,4")))
    assert " b\n" in table(scorch, "-g", "graph,50")  # Rows stay.


def test_without_children_a_row_has_the_callers_of_its_own_samples(scorch, app):
    def graphs(*form):
        result = scorch("report", "--json", "-s", "sym", "--no-children", "-g", *form)
        return {
            row["symbol"]: [(node["weight"], *node["symbols"]) for node in row["graph"]]
            for row in json.loads(result.out)["events"][0]["rows"]
        }

    assert graphs() == {
        "a": [(60, "work", "main"), (17, "idle", "main")],
        "work": [(20, "main")],
        "b": [(3, "work", "main")],
    }
    assert graphs("caller")["a"] == [(77, "main"), (60, "work", "a"), (17, "idle", "a")]
    assert table(scorch, "--no-children", "-g").startswith("Overhead  Symbol\n77.00%    a\n")


@pytest.mark.parametrize("seed", range(3))
def test_each_cpu_has_what_a_filter_for_it_keeps(scorch, seed):
    recording = random_recording(seed, into=Simpleperf())
    recording.write()
    by_cpu = costs(scorch, "cpu", "perf.data", "perf.data")
    assert len(by_cpu) > 1
    for cpu, weight in by_cpu.items():
        assert weight == 2 * sum(costs(scorch, "pid", "--cpu", cpu).values())
    scorch("script", "-o", "samples.txt")
    assert costs(scorch, "cpu", "samples.txt") == costs(scorch, "cpu")


def test_samples_without_a_cpu_are_not_all_put_on_the_first(scorch):
    fields = Field.IP | Field.TID | Field.TIME | Field.PERIOD
    small_app(LinuxPerf(Event(fields=fields)), {"a": 1}).write()
    assert "--sample-cpu" in scorch.refuses("report", "-s", "cpu")
    assert "--sample-cpu" in scorch.refuses("script", "-F", "+cpu")
    assert "record -d" in scorch.refuses("script", "-F", "addr")


def test_a_full_name_stands_for_itself_alone(scorch):
    recording = small_app(Simpleperf())
    recording.library("/a/libz.so", ["pack", "pack(int)", "ns::f(int, int)", "ns::f(char)"])
    recording.library("/b/libz.so", ["other"])
    for name in ["pack", "pack(int)", "ns::f(int, int)", "ns::f(char)", "other"]:
        recording.sample([name])
    recording.write()
    for wanted, kept in {
        "pack": {"pack"},
        "ns::f": {"ns::f(int, int)", "ns::f(char)"},
        "ns::f(int, int),other": {"ns::f(int, int)", "other"},
    }.items():
        assert set(costs(scorch, "symbol", "--symbols", wanted)) == kept
    assert set(costs(scorch, "dso", "--dsos", "libz.so")) == {"/a/libz.so", "/b/libz.so"}
    assert set(costs(scorch, "dso", "--dsos", "/b/libz.so")) == {"/b/libz.so"}


@pytest.mark.parametrize("command", ["report", "script"])
def test_the_header_alone(scorch, command):
    small_app(LinuxPerf(), STACKS).write()
    lines = scorch(command, "--header-only").lines
    assert all(line.startswith("#") for line in lines)
    assert {"# cmdline : perf record ./app", "# hostname : testhost"} <= set(lines)
    assert any(line.startswith("# event : name = cpu-clock") for line in lines)


def test_source_files_and_functions_of_a_real_program(scorch, tmp_path):
    perf_record(build(SPINNER, "-g", output="hot"), home=tmp_path)
    files = costs(scorch, "srcfile")
    assert Path(max(files, key=files.get)).name == "source.c"
    listing = scorch("annotate", "--symbol", "^hot$").out
    assert "sink += i" in listing
    for words in (["hot"], ["--stdio", "perf.data", "hot"], ["hot", "-i", "perf.data"]):
        assert scorch("annotate", *words).out == listing
    assert "no sampled function" in scorch.refuses("annotate", "ho")
    assert "leave out -s" in scorch.refuses("annotate", "-s", "hot")
    for missing in ("gone.data", "./gone", "perf.data.old"):
        assert "No such file" in scorch.refuses("annotate", missing)


def test_annotate_takes_a_short_name(scorch, tmp_path):
    perf_record(build(SPINNER, "-g", compiler="g++"), home=tmp_path)
    listing = scorch("annotate", "hot").out
    assert "sink += i" in listing and scorch("annotate", "hot()").out == listing


@pytest.mark.parametrize("chains", [[], ["-g", "--user-callchains"]])
def test_script_prints_fields_as_perf_does(scorch, tmp_path, chains):
    perf_record(*chains, "--sample-cpu", build(SPINNER), home=tmp_path)

    def words(text):
        """Versions of perf pad ids differently, and choose among aliases in libraries."""
        lines = [line for line in text.splitlines() if "[vdso]" not in line]
        return [line.split() for line in lines if "(/" not in line or "/app)" in line]

    for options in [
        "-F comm,tid,period",
        "-F pid,cpu,time --ns",
        "-F event,tid,pid,ip,sym,dso -G",
        "-F +pid,-period -G",
        "-F comm -F time",
    ]:
        perfs = run("perf", "script", *options.split()).decode()
        assert words(scorch("script", *options.split()).out) == words(perfs), options
    ours, perfs = scorch("script", "-F", "+pid").out, run("perf", "script", "-F", "+pid").decode()
    # Some versions print an address, and others its offset in the file: they are pages apart.
    own_frames = re.compile(r"[0-9a-f]{3} (?:hot|main)\+0x\w+ \(.*\)$", re.M)
    assert own_frames.findall(ours) == own_frames.findall(perfs) != []


def test_the_layout_of_perfs_fields(scorch):
    recording = small_app(LinuxPerf())
    recording.sample(["main", 0x10], period=7, cpu=3, time=2_000_000_123)
    recording.write()
    assert scorch("script", "-F", "-symoff").lines == [
        "app   100 [003]     2.000000:          7 cpu-clock: ",
        "\t              10 [unknown] ([unknown])",
        f"\t{recording.address('main') & 0xFFFFF:16x} main (/lib/libapp.so)",
        "",
    ]
    assert scorch("script", "-G", "--ns", "-F", "comm,pid,tid,time,ip").lines == [
        "             app   100/100       2.000000123:                10"
    ]


@pytest.mark.parametrize(
    "line, answer",
    [
        ("top", "scorch record"),
        ("stat -e cycles true", "perf stat"),
        ("c2c report", "no equivalent"),
        ("report -t,", "--csv-separator"),
        ("report --tui", "flamegraph"),
        ("report -s mem", "no equivalent"),
        ("report -g folded,0.5", "stackcollapse"),
        ("script -F brstack", "report -b"),
        ("script report flamegraph", "scorch flamegraph"),
        ("script -F sw:comm", "--event"),
        ("record --sample-identifier true", "-r"),
        ("diff -c ratio", "--normalize"),
    ],
)
def test_the_rest_is_answered(scorch, line, answer):
    assert answer in scorch.refuses(*line.split(), status=2)


@pytest.mark.parametrize("command", ["report", "script", "annotate", "diff", "record"])
def test_no_flag_of_this_machines_perf_is_unknown(scorch, command):
    usage = subprocess.run(["perf", command, "-h"], capture_output=True, text=True)
    rows = re.findall(r"^ {4,8}(?:(-\w),? )?(--[\w-]+)?", usage.stdout + usage.stderr, re.M)
    flags = {flag for row in rows for flag in row if flag}
    assert len(flags) > 20
    if not re.search(r"version (5\.|6\.[01]\.)", run("perf", "--version").decode()):
        pytest.skip("the table is complete up to perf 6.1")
    # Only the first mistake is told, and the last word keeps each command from running.
    errors = [scorch.refuses(command, flag, "--bogus", "--bogus", status=2) for flag in flags]
    assert [text for text in errors if re.search("unknown option (?!--bogus)", text)] == []
