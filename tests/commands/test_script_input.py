"""The text of `perf script` and of `scorch script` as the input of commands."""

import json
from pathlib import Path

import pytest
from support import DEMO, Event, LinuxPerf, Simpleperf, random_recording
from support.real_perf import SPINNER, build, perf_record, run

CHAINS = """\
Web Content 2 41/42 [003]  1024.232115:     250000 cpu-clock:u:
\tffffffff816d3c67 clear_page+0x17 ([kernel.kallsyms])
\t            1146 square+0x1d (inlined)
\t            1146 std::function<void (int)>::operator()(int) const+0x1d (/opt/my app (deleted))
\t    7fff18a22a9b [unknown] ([unknown])

       firefox 41/41 [000]  1024.5:        100 cpu-clock:u:
\t            2000 JS:*tick /a.js:1:2+0x4 (/tmp/perf-41.map)
"""
CALL = "std::function<void (int)>::operator()(int) const"


def put(text):
    Path("in.txt").write_text(text)
    return "in.txt"


def test_every_part_of_a_sample_is_read(scorch):
    assert scorch("script", put(CHAINS)).lines == [
        "Web Content 2\t41/42 [003] 1024.232115: 250000 cpu-clock:u:",
        "\tffffffff816d3c67 clear_page ([kernel.kallsyms])",
        "\t            1146 square (/opt/my app (deleted))",
        f"\t            1146 {CALL} (/opt/my app (deleted))",
        "\t    7fff18a22a9b unknown (unknown)",
        "",
        "firefox\t41/41 [000] 1024.500000: 100 cpu-clock:u:",
        "\t            2000 JS:*tick /a.js:1:2 (/tmp/perf-41.map)",
        "",
    ]
    marked = scorch("stackcollapse", "in.txt", "--kernel", "--jit").out
    assert "clear_page_[k] " in marked and "a.js:1:2_[j] " in marked
    assert sum(scorch.folded("in.txt", "--include-process-name", "firefox").values()) == 250100
    assert sum(scorch.folded("in.txt", "--time", "50%-").values()) == 100


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.expandtabs(),
        lambda text: "\n".join(" ".join(line.split()) for line in text.splitlines()),
    ],
)
def test_spacing_does_not_matter_where_samples_have_times(scorch, save):
    expected = scorch("script", put(CHAINS)).out
    result = scorch("script", put(save(CHAINS)))
    assert result.out == expected and "warning" not in result.err


@pytest.mark.parametrize(
    "line, stack, weight",
    [
        ("  cc1  7 [001]  1.5:     9 cycles:P:           401136 add+0x1 (/a)", "cc1;add", 9),
        ("   dd  7  1.5: cycles:           401136 f (/a)", "dd;f", 1),
        ("   dd  7  1.5:            401136 f", "dd;f", 1),
        ("   dd     7          9            401136 f", "dd;f", 9),
        ("   dd     7            401136 f", "dd;f", 1),
        ("  :-1    -1 [001] K     1.5:     9 cycles:  ffffffff81000000 f (/a)", ":-1;f", 9),
        ("sh 7 [000] 1.5: sched:sched_switch: prev=a ==> b ffffffff81000000 f (/a)", "sh;f", 1),
        ("sh 7 [000] 1.5: sched:sched_switch: prev_comm=sh prev_pid=7", "sh;unknown", 1),
    ],
)
def test_a_sample_without_a_chain_is_one_line(scorch, line, stack, weight):
    assert scorch.folded(put(line + "\n")) == {stack: weight}


def test_messages_among_the_samples_get_one_warning(scorch):
    result = scorch(
        "stackcollapse", put("Warning:\nProcessed 9 events and lost 1 chunks!\n" + CHAINS)
    )
    assert len(result.lines) == 2 and result.err.count("warning") == 1
    assert "in.txt: line 1 and 1 more" in result.err


def test_half_a_frame_is_no_function(scorch):
    result = scorch("stackcollapse", put(CHAINS[: CHAINS.index("operator()")]))
    assert result.out.endswith(";square;clear_page 250000\n") and "std::" not in result.out
    assert "line 4" in result.err


def test_a_log_with_times_is_not_taken_for_samples(scorch):
    assert "text" in scorch.refuses("report", put("bash-12 [000] 1.5: sched_switch: a\n" * 3))


@pytest.mark.parametrize("kind", [Simpleperf, LinuxPerf])
@pytest.mark.parametrize("seed", range(3))
def test_our_own_text_folds_as_its_recording_does(scorch, kind, seed):
    random_recording(seed, into=kind(Event("cpu-clock"), Event("page-faults"))).write()
    scorch("script", "--header", "-o", "samples.txt")
    for event in ("cpu-clock", "page-faults"):
        options = ["--tid", "--kernel", "--event", event]
        assert scorch.folded("samples.txt", *options) == scorch.folded(*options)
    assert scorch("report", "samples.txt").lines[:2] == scorch("report").lines[:2]


def test_the_text_of_a_real_recording_reports_as_it_does(scorch):
    text = scorch("script", DEMO).stdout
    report = ["report", "--children", "-n", "--no-cut-unmapped"]
    assert scorch(*report, "-i", "-", stdin=text).rows == scorch(*report, DEMO).rows


@pytest.mark.parametrize("chains", [[], ["-g", "--user-callchains"]])
def test_perfs_text_has_the_costs_of_its_recording_with_any_fields(scorch, tmp_path, chains):
    perf_record(*chains, "--sample-cpu", build(SPINNER), home=tmp_path)

    def cost_of_hot(*arguments):
        result = scorch("report", "--json", "--sort", "symbol", "--strict", *arguments)
        (event,) = json.loads(result.out)["events"]
        (row,) = [row for row in event["rows"] if row["symbol"] == "hot"]
        return event["samples"], row["samples"], row["self"]

    count, hits, weight = cost_of_hot()
    for options, has_period in {
        "": True,
        "--header --ns --show-task-events --show-mmap-events": True,
        "-F +pid,+srcline,+misc": True,
        "-F comm,pid,tid,cpu,time,event,ip,sym,dso": False,
        "-F comm,tid,period,event,ip,sym": True,
        "-F comm,period,ip,sym,symoff": True,
        "-F comm,tid,ip,sym": False,
        "-F ip,sym": False,
    }.items():
        Path("in.txt").write_bytes(run("perf", "script", *options.split()))
        assert cost_of_hot("in.txt") == (count, hits, weight if has_period else hits), options
