"""`scorch diff` on built recordings. Its error rates are tested in unit/test_change.c."""

import json
from pathlib import Path

import pytest
from support import Event, LinuxPerf, Simpleperf

MS = 1_000_000
USUAL = {"main;parse": 400, "main;draw;blend": 400, "main;idle": 200}


def write(path, stacks, *, folder="/lib", pid=100, library="libapp.so", recording=None):
    recording = recording or Simpleperf()
    recording.comm(pid, "app")
    functions = sorted({name for stack in stacks for name in stack.split(";")}, reverse=pid != 100)
    recording.library(f"{folder}/{library}", functions, start=pid << 24)
    for stack, count in stacks.items():
        for _ in range(count):
            recording.sample(stack, period=MS)
    recording.write(path)
    return path


def diff(scorch, *arguments):
    return json.loads(scorch("diff", "--json", *arguments).out)


def changes(scorch, *arguments):
    rows = diff(scorch, *arguments)["functions"]
    return [(row["name"], row["verdict"]) for row in rows if row["verdict"] != "noise"]


@pytest.fixture
def slower():
    return write("a.data", USUAL), write("b.data", USUAL | {"main;draw;blend": 700})


@pytest.mark.parametrize(
    "before, after, status",
    [
        ("cpu-clock/freq=999/", "cpu-clock", 0),
        ("cpu-clock:u", "cpu-clock/period=7/u", 0),
        ("cpu-clock/freq=999/u", "cpu-clock/freq=999/", 1),
        ("cpu-clock/freq=9,config=1/", "cpu-clock", 1),
    ],
)
def test_an_events_own_rate_does_not_make_it_another(scorch, before, after, status):
    for path, name in ("a.data", before), ("b.data", after):
        write(path, USUAL, recording=LinuxPerf(Event(name, kind=(1, 0))))
    scorch("diff", "a.data", "b.data", status=status)


def test_the_text(scorch, slower):
    assert scorch("diff", *slower).lines == [
        "Before  1,000.0 ms of cpu-clock, from 1,000 samples in a.data",
        "After   1,300.0 ms of cpu-clock, from 1,300 samples in b.data",
        "Change  +300.0 +/-94.0 (+30.0%), slower",
        "",
        "Changed in their own code, before and after (ms):",
        "",
        "         Self  after  change   +/-  Total  after  change   +/-  Function  Library",
        "slower  400.0  700.0  +300.0  83.4  400.0  700.0  +300.0  93.5  blend     libapp.so",
        "",
        "Changed through what they call, before and after (ms):",
        "",
        "        Self  after  change  +/-    Total    after  change    +/-  Function  Library",
        "slower   0.0    0.0     0.0  0.0    400.0    700.0  +300.0   93.5  draw      libapp.so",
        "slower   0.0    0.0     0.0  0.0  1,000.0  1,300.0  +300.0  123.4  main      libapp.so",
        "",
        "2 other functions are within noise. One run a side cannot show run-to-run noise.",
    ]


def test_the_markdown_keeps_names_as_text(scorch):
    hostile = "a|b`<img src=x>@everyone"
    result = scorch("diff", "--markdown", write("a", USUAL), write("b", USUAL | {hostile: 500}))
    (row,) = [line for line in result.lines if line.startswith("| new")]
    assert row.endswith("| `a\\|b\\x60<img src=x>@everyone` | `libapp.so` |")
    assert result.lines[2].startswith("- **Before:** 1,000.0 ms of `cpu-clock`")


def test_pids_addresses_and_folders_do_not_matter(scorch):
    files = write("a", USUAL), write("b", USUAL, folder="/data/app/x==/lib", pid=200)
    assert [row["total"]["change"] for row in diff(scorch, *files)["functions"]] == [0] * 5
    assert "No change found: 5 functions are within noise." in scorch("diff", *files).out


def test_a_java_method_is_the_same_however_it_was_run(scorch):
    assert not changes(
        scorch, write("a", USUAL, library="base.vdex"), write("b", USUAL, library="base.odex")
    )


def test_new_and_gone_functions(scorch):
    after = {"main;parse": 400, "main;draw;blend": 400, "main;poll": 200}
    assert changes(scorch, write("a", USUAL), write("b", after)) == [
        ("poll", "new"),
        ("idle", "gone"),
    ]


def test_normalize_compares_shares(scorch):
    files = write("a", USUAL), write("b", {stack: 2 * n for stack, n in USUAL.items()})
    assert len(changes(scorch, *files)) == 5
    assert not changes(scorch, *files, "--normalize")
    rows = {row["name"]: row for row in diff(scorch, *files, "--normalize")["functions"]}
    assert rows["idle"]["self"]["after"] == pytest.approx(0.2)


def test_one_heavy_sample_is_not_a_slowdown(scorch):
    recording = Simpleperf()
    write("b", USUAL, recording=recording)
    recording.sample("main;draw;blend", period=300 * MS)
    assert not changes(scorch, write("a", USUAL), recording.write("b"))


@pytest.mark.parametrize(
    "before, after, is_change",
    [([400, 410, 390], [700, 690, 710], True), ([200, 400, 600], [500, 700, 900], False)],
)
def test_a_change_must_exceed_the_spread_of_runs(scorch, before, after, is_change):
    before, after = (
        [write(f"{n}.data", USUAL | {"main;parse": n}) for n in side] for side in (before, after)
    )
    assert changes(scorch, before[1], after[1])[0] == ("parse", "slower")
    assert bool(changes(scorch, "--before", *before, "--after", *after)) == is_change


@pytest.mark.parametrize("period", [1, 250_000])
def test_a_folded_line_stands_for_many_samples(scorch, period):
    Path("a").write_text(f"main;parse {401 * period}\nmain;draw {400 * period}\n")
    Path("b").write_text(f"main;parse {410 * period}\nmain;draw {601 * period}\n")
    assert changes(scorch, "a", "b")[0] == ("draw", "slower")
    assert "parse" not in dict(changes(scorch, "a", "b"))


def test_fail_above(scorch, slower):
    result = scorch("diff", *slower, "--fail-above", 29, status=3)
    assert "blend is slower by 30.0% of the whole" in result.err and "blend" in result.out
    scorch("diff", *slower, "--fail-above", 31)
    scorch("diff", *reversed(slower), "--fail-above", 0)


def test_a_gate_refuses_damaged_and_missing_runs(scorch, slower):
    Path("cut.data").write_bytes(Path("b.data").read_bytes()[:30_000])
    assert "cut.data" in scorch("diff", "a.data", "cut.data").err
    for after in (["cut.data"], ["a.data", "absent.data"]):
        message = scorch.refuses("diff", "--before", "a.data", "--after", *after, "--fail-above", 5)
        assert after[-1] in message and "--fail-above cannot judge" in message


def test_a_mistyped_filter_does_not_pass_a_gate(scorch, slower):
    assert "neither side" in scorch.refuses("diff", *slower, "--focus", "typo", "--fail-above", 1)


def test_a_function_in_focus_may_vanish(scorch):
    files = write("a", USUAL), write("b", {"main;parse": 400})
    assert changes(scorch, *files, "--focus", "idle")[0] == ("idle", "gone")


def test_unlike_events_are_refused(scorch):
    clock = write("clock", USUAL)
    cycles = write("cycles", USUAL, recording=Simpleperf(Event("cpu-cycles")))
    waits = write("waits", USUAL, recording=Simpleperf.off_cpu())
    for files in ([clock, cycles], [clock, waits], ["--before", clock, "--after", clock, cycles]):
        assert "unlike events" in scorch.refuses("diff", *files)


def test_a_renamed_library_gets_a_warning(scorch):
    result = scorch("diff", write("a", USUAL, library="old"), write("b", USUAL, library="new"))
    assert "is in old before and in new after" in result.err


@pytest.mark.parametrize(
    "words",
    [
        "",
        "a",
        "a b c",
        "--before a",
        "a b --after c",
        "a b --json --markdown",
        "a b --json -o x.html",
    ]
    + ["a b --fail-above -1"],
)
def test_usage_errors(scorch, words):
    scorch.refuses("diff", *words.split(), status=2)


def test_an_output_never_replaces_a_run(scorch, slower):
    assert "input" in scorch.refuses(
        "diff", "--before", "a.data", "--after", "b.data", "-o", "b.data"
    )


def test_the_page_can_be_the_output_of_a_gate(scorch, slower):
    assert scorch("diff", *slower, "-o", "diff.html", "--fail-above", 5, status=3).out == ""
    page = Path("diff.html").read_text()
    assert page.lower().startswith("<!doctype html>") and "a.data" in page and "b.data" in page


def test_limit(scorch):
    files = write("a", USUAL), write("b", USUAL | {f"f{n}": 100 for n in range(20)})
    assert "5 more; --limit 0 shows all." in scorch("diff", *files).lines
    assert sum(line.startswith("new") for line in scorch("diff", *files, "--limit", 0).lines) == 20
