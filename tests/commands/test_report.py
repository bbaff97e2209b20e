"""The tables of `scorch report`."""

import csv
from collections import Counter

import pytest
from support import Event, Field, ReadFormat, Simpleperf, random_recording, small_app

WILD_ADDRESS = 0x999


def test_the_layout_is_simpleperfs(scorch):
    small_app(Simpleperf(), {"main;work": 3, "main": 1}).write()
    assert scorch("report", "-n").out == (
        "Cmdline: simpleperf record ./app\n"
        "Arch: arm64\n"
        "Event: cpu-clock (type 1, config 0)\n"
        "Samples: 2\n"
        "Event count: 4\n"
        "\n"
        "Overhead  Sample  Command  Pid  Tid  Shared Object   Symbol\n"
        "75.00%    1       app      100  100  /lib/libapp.so  work\n"
        "25.00%    1       app      100  100  /lib/libapp.so  main\n"
    )


@pytest.mark.parametrize("seed", range(5))
def test_self_and_children_are_those_of_the_samples(scorch, seed):
    recording = random_recording(seed)
    recording.write()
    own, total = Counter(), Counter()
    for sample in recording.samples:
        own[sample.stack[-1]] += sample.period
        total.update(dict.fromkeys(sample.stack, sample.period))
    order = sorted(total, key=lambda name: (-total[name], -own[name], name))
    rows = scorch("report", "--children", "--raw-period", "--sort", "symbol").rows
    assert rows == [[str(total[name]), str(own[name]), name] for name in order]


def test_ties_are_ordered_by_the_keys_with_numbers_as_numbers(scorch):
    recording = small_app(Simpleperf())
    for tid, function in [(1000, "a"), (200, "b"), (200, "a")]:
        recording.sample(function, tid=tid)
    recording.write()
    rows = scorch("report", "--sort", "tid,symbol").rows
    assert [row[1:] for row in rows] == [["200", "a"], ["200", "b"], ["1000", "a"]]


def test_rows_merge_by_the_text_that_is_shown(scorch):
    recording = small_app(Simpleperf(), {"work": 1})
    recording.library("/lib/libother.so", ["work"])
    recording.sample("work", period=2)
    recording.write()
    assert scorch("report", "--raw-period", "--sort", "symbol").rows == [["3", "work"]]
    assert len(scorch("report", "--sort", "dso,symbol").rows) == 2


def test_each_event_has_a_table_and_a_total_of_its_own(scorch):
    recording = small_app(Simpleperf(Event("cpu-cycles"), Event("page-faults"), Event("cpu-clock")))
    recording.sample("a", period=5)
    recording.sample("b", period=7, event=2)
    recording.write()
    totals = [line for line in scorch("report").lines if line.startswith("Event count")]
    assert totals == ["Event count: 5", "Event count: 0", "Event count: 7"]
    assert "Event: page-faults" not in scorch("report", "--event", "cpu-clock").out


def test_an_address_without_a_name_is_a_row_of_its_own(scorch):
    recording = small_app(Simpleperf())
    recording.mmap("/lib/libbare.so", 0x5000, 0x1000)
    for period, address in enumerate([0x5010, 0x5020, WILD_ADDRESS], 1):
        recording.sample([address], period=period)
    recording.write()
    names = [row[1] for row in scorch("report", "--sort", "symbol").rows]
    assert names == ["unknown[+999]", "libbare.so[+20]", "libbare.so[+10]"]
    assert scorch("report", "--sort", "symbol", "--no-show-ip").rows == [["100.00%", "unknown"]]


def test_the_percent_limit_hides_rows_but_not_their_weight(scorch):
    small_app(Simpleperf(), {"a": 70, "b": 20, "c": 10}).write()
    rows = scorch("report", "--sort", "symbol", "--percent-limit", 20).rows
    assert rows == [["70.00%", "a"], ["20.00%", "b"]]


def test_a_row_filter_makes_shares_relative_to_what_is_left(scorch):
    small_app(Simpleperf(), {"a": 70, "b": 20, "c": 5}).write()
    result = scorch("report", "--sort", "symbol", "--symbols", "b;c")
    assert result.rows == [["80.00%", "b"], ["20.00%", "c"]]


def test_children_with_a_row_filter_never_exceed_the_whole(scorch):
    small_app(Simpleperf(), {"main;work": 60, "main": 10, "idle": 30}).write()
    result = scorch("report", "--children", "--sort", "symbol", "--symbols", "main")
    assert result.rows == [["70.00%", "10.00%", "main"]]
    assert "Event count: 10" in result.lines


def test_callers_are_resolved_in_the_samples_own_process(scorch):
    recording = Simpleperf()
    for pid, caller in [(100, "first"), (200, "second")]:
        recording.comm(pid, "app")
        recording.library("/lib/libc.so", ["memcpy"], start=0x10000)
        recording.library(f"/bin/{caller}", [caller], start=0x20000)
        recording.sample([caller, "memcpy"], period=pid)
    recording.write()
    rows = scorch("report", "--children", "--raw-period", "--sort", "symbol").rows
    assert rows == [["300", "300", "memcpy"], ["200", "0", "second"], ["100", "0", "first"]]


def test_a_chain_ends_at_an_unmapped_caller_and_is_counted(scorch):
    recording = small_app(Simpleperf(), {"idle": 1})
    recording.sample(["main", WILD_ADDRESS, "a", "b"])
    recording.write()
    result = scorch("report", "--children", "--sort", "symbol")
    assert "Error Callchains: 1, 50.000000%" in result.lines
    assert {row[2] for row in result.rows} == {"idle", "a", "b"}
    assert "main" in scorch("report", "--children", "--no-cut-unmapped").out


def test_the_share_of_broken_chains_stays_finite_under_a_row_filter(scorch):
    recording = small_app(Simpleperf())
    recording.sample([WILD_ADDRESS, "a", "b"])
    recording.write()
    report = scorch("report", "--children", "--symbols", "a").out
    assert "inf" not in report and "nan" not in report


@pytest.mark.parametrize("name", ['x,"y"', 'say "hi"', "two\nlines", "a,b"])
def test_csv_cells_read_back_whatever_they_hold(scorch, name):
    recording = Simpleperf()
    recording.library("/lib/libapp.so", [name])
    recording.sample([name], period=3)
    recording.write()
    table = scorch("report", "--csv", "--sort", "symbol").out.split("\n\n")[1]
    assert list(csv.reader(table.splitlines(keepends=True), strict=True)) == [
        ["Overhead", "Symbol", "EventCount", "EventName"],
        ["100.00%", name, "3", "cpu-clock"],
    ]


def test_a_csv_title_that_holds_the_separator_is_quoted(scorch):
    small_app(Simpleperf(), {"a": 1}).write()
    result = scorch("report", "--csv", "--csv-separator", " ", "--sort", "dso")
    assert 'Overhead "Shared Object" EventCount EventName' in result.lines


def test_a_value_after_an_equals_sign_is_used(scorch):
    small_app(Simpleperf(), {"main;work": 1}).write()
    assert scorch("report", "--sort=dso").rows == [["100.00%", "/lib/libapp.so"]]
    assert scorch("report", "-g=callee").out == scorch("report", "-g", "callee").out


def test_each_branch_counts_as_a_sample(scorch):
    recording = small_app(Simpleperf(Event(fields=Field.PLAIN | Field.BRANCH_STACK)))
    recording.sample("main", period=5, branches=[("a", "b"), ("c", "d"), ("a", "b"), (0, "d")])
    recording.write()
    rows = scorch("report", "-b", "--raw-period", "--sort", "symbol_from,symbol_to").rows
    assert rows == [["10", "a", "b"], ["5", "c", "d"]]


def test_added_counters_count_their_increase(scorch):
    layout = dict(fields=Field.USUAL | Field.READ, read_format=ReadFormat.GROUP | ReadFormat.ID)
    counter = Event("instructions", fixed_period=2**62, **layout)
    recording = small_app(Simpleperf(Event("cpu-cycles", **layout), counter))
    recording.sample("a", period=2, counts=[10, 100])
    recording.sample("b", period=1, counts=[15, 400])
    recording.write()
    result = scorch("report", "--print-event-count", "--sort", "symbol")
    assert result.rows == [["66.67%", "10", "100", "a"], ["33.33%", "5", "300", "b"]]
    assert result.out.count("Event: ") == 1


@pytest.mark.parametrize(
    "arguments, named",
    [
        (["--sort", "colour"], "colour"),
        (["--sort", "dso_from"], "-b"),
        (["--percent-limit", "-1"], "-1"),
        (["--max-stack", "deep"], "deep"),
    ],
)
def test_a_request_that_makes_no_sense_is_a_usage_error(scorch, arguments, named):
    small_app(Simpleperf(), {"a": 1}).write()
    assert named in scorch.refuses("report", *arguments, status=2)


def test_branches_need_a_recording_that_has_them(scorch):
    small_app(Simpleperf(), {"a": 1}).write()
    assert "branch" in scorch.refuses("report", "-b")
