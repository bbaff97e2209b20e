"""`scorch flamegraph` without a browser: its picture, heading and files."""

import html
import os
import pty
import re
import subprocess
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import DEMO, Event, Simpleperf, random_recording

SVG = "{http://www.w3.org/2000/svg}"
TOOLTIP = re.compile(r"(.*?)(?: \| .*)? \(([\d,]+) \w+: [\d.]+%\)", re.DOTALL)


def draw(scorch, *arguments, stdin=b""):
    scorch("flamegraph", *arguments, "-o", "graph.svg", stdin=stdin)
    return ElementTree.parse("graph.svg").getroot()


def tooltips(picture):
    return [title.text for title in picture.iter(f"{SVG}title")]


def weights_by_path(picture):
    """Each box's place among its callers comes from the geometry alone."""
    weights, callers = Counter(), []
    for group in picture.iterfind(f"{SVG}g[{SVG}rect]"):
        x, y, width = (float(group.find(f"{SVG}rect").get(key)) for key in ("x", "y", "width"))
        if not (tooltip := TOOLTIP.fullmatch(group.findtext(f"{SVG}title"))):
            callers = []
            continue
        callers = [caller for caller in callers if caller[1] > y]
        if callers:
            assert callers[-1][2] - 0.02 <= x and x + width <= callers[-1][3] + 1.02
        callers.append((tooltip[1], y, x, x + width))
        weights[tuple(caller[0] for caller in callers)] += int(tooltip[2].replace(",", ""))
    return weights


def facts(page):
    pairs = re.findall("<div><dt>(.*?)</dt><dd>(.*?)</dd>", page)
    return {label: html.unescape(value) for label, value in pairs}


@pytest.fixture
def app():
    recording = Simpleperf(Event("cpu-cycles"))
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", "work", "rare"])
    recording.comm(100, "starting", tid=101)
    recording.sample("main;work", period=990)
    recording.sample("main;rare", period=10)
    recording.sample("work", period=2000, tid=101)
    recording.comm(100, "worker", tid=101)
    recording.sample("work", period=3000, tid=101, time=recording.time + 2_000_000)
    recording.write()
    return recording


@pytest.mark.parametrize("grouping", [[], ["--one-flamegraph"]])
@pytest.mark.parametrize("seed", range(3))
def test_every_box_weighs_what_stackcollapse_says(scorch, seed, grouping):
    random_recording(seed, 80, Simpleperf(Event("cpu-cycles"))).write()
    expected = Counter()
    for stack, weight in scorch.folded().items():
        frames = stack.split(";")[1:]
        expected.update({tuple(frames[: n + 1]): weight for n in range(len(frames))})
    picture = draw(scorch, *grouping, "-w", 100_000, "--min_callchain_percentage", 0)
    assert weights_by_path(picture) == expected


def test_the_heaviest_thread_comes_first_under_its_last_name(scorch, app):
    assert tooltips(draw(scorch)) == [
        "Thread 101 (worker): 5,000 events",
        "work | /lib/libapp.so (5,000 events: 100.00%)",
        "Thread 100 (app): 1,000 events",
        "main | /lib/libapp.so (1,000 events: 100.00%)",
        "work | /lib/libapp.so (990 events: 99.00%)",
        "rare | /lib/libapp.so (10 events: 1.00%)",
    ]


def test_the_old_style_leads_with_the_main_thread_and_counts_samples(scorch, app):
    for _ in range(3):
        app.sample("work", tid=101)
    app.write()
    threads = [text for text in tooltips(draw(scorch, "--style", "old")) if "Thread" in text]
    assert threads == ["Thread 100 (app): 2 samples", "Thread 101 (worker): 5 samples"]


def test_limits_hide_boxes_but_their_callers_keep_their_weight(scorch, app):
    pruned = weights_by_path(draw(scorch, "--min_callchain_percentage", 2))
    assert pruned == {("work",): 5000, ("main",): 1000, ("main", "work"): 990}
    assert weights_by_path(draw(scorch, "--max_callchain_depth", 1)).keys() == {
        ("work",),
        ("main",),
    }
    assert len(tooltips(draw(scorch, "--min_callchain_percentage", 100))) == 4


def test_unlike_events_are_never_added(scorch):
    recording = Simpleperf(Event("cpu-clock"), Event("page-faults"))
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main"])
    recording.sample("main", period=1_500_000)
    recording.sample("main", period=7, event=1)
    recording.write()
    assert "page-faults" in scorch("flamegraph", "-o", "graph.svg").err
    assert tooltips(draw(scorch))[0] == "Thread 100 (app): 1.500 ms"
    assert tooltips(draw(scorch, "--event", "page-faults"))[0] == "Thread 100 (app): 7 events"


def test_folded_stacks_are_an_input(scorch):
    picture = draw(scorch, "-i", "-", stdin=b"a;b 3\r\na;c_[k] 1\n")
    assert weights_by_path(picture) == {("a",): 4, ("a", "b"): 3, ("a", "c"): 1}
    assert "Kernel" in picture.itertext()


def test_a_picture_is_valid_whatever_the_names(scorch):
    name = b'<script>&"\x01\xff\xef\xbf\xbe' + "é".encode() * 200
    picture = draw(scorch, "-i", "-", "--title", "a<b", stdin=name + b";x 1\n")
    assert ('<script>&"' + "\ufffd" * 3 + "é" * 200,) in weights_by_path(picture)
    assert picture.findtext(f"{SVG}text") == "a<b"
    assert any(text.endswith("é..") for text in picture.itertext())


def test_the_heading(scorch, app):
    app.meta |= {"product_props": "Acme:Phone: 9:codename", "timestamp": "86400"}
    app.cmdline += ["two words"]
    app.write()
    scorch("flamegraph", env={"TZ": "UTC"})
    assert facts(Path("report.html").read_text()) == {
        "Process": "app (100)",
        "Date": "1970-01-02 (Friday) 00:00:00",
        "Threads": "2",
        "Samples": "4",
        "Event": "cpu-cycles",
        "Event count": "6,000",
        "Duration": "2.003 ms",
        "Machine": "Phone: 9 (codename) by Acme",
        "Capture": 'simpleperf record ./app "two words"',
    }


@pytest.mark.parametrize("product", ["::", "no colons"])
def test_a_machine_without_a_model_goes_by_its_architecture(scorch, app, product):
    app.meta["product_props"] = product
    app.write()
    assert facts(scorch("flamegraph", "-o", "-").out)["Machine"] == "aarch64"


def test_infernos_command_line(scorch, app):
    os.rename("perf.data", "other.data")
    flags = "-sc --record_file other.data -c dso -w 900 --no_browser --report_path a.html --tid 101"
    scorch("flamegraph", *flags.split())
    assert facts(Path("a.html").read_text())["Event count"] == "5,000"


def test_the_page_is_the_same_for_any_number_of_jobs(scorch):
    one, four = (scorch("flamegraph", DEMO, "-o", "-", "--jobs", jobs).out for jobs in (1, 4))
    assert one == four


def test_an_embedded_page_is_one_hidden_element(scorch, app):
    fragment = scorch("flamegraph", "--embedded_flamegraph", "-o", "-").out
    assert fragment.startswith('<div id="flamegraph_id" style="display: none">')
    assert "<html" not in fragment and "<body" not in fragment
    assert "picture" in scorch.refuses(
        "flamegraph", "--embedded_flamegraph", "-o", "a.svg", status=2
    )


def test_it_refuses_to_replace_its_input(scorch, app):
    assert scorch("flamegraph", "-o", "perf.data", status=None).status != 0
    assert Path("perf.data").read_bytes() == app.to_bytes()


def test_with_nothing_to_read_it_says_how_to_record(scorch):
    assert "scorch " in scorch.refuses("flamegraph")
    assert os.listdir() == []


@pytest.mark.parametrize(
    "on_terminal, flags, opens",
    [(True, [], True), (True, ["--no_browser"], False), (False, [], False)],
)
def test_a_browser_opens_only_from_a_terminal(scorch, app, on_terminal, flags, opens):
    # The browser inherits a pipe, so that reading it to the end waits for any that was started.
    reader, writer = os.pipe()
    browser = Path("browser").absolute()
    browser.write_text(f'#!/bin/sh\necho "$1" >/dev/fd/{writer}\n')
    browser.chmod(0o755)
    terminal = pty.openpty()
    subprocess.run(
        [scorch.path, "flamegraph", *flags],
        stdout=terminal[1] if on_terminal else subprocess.DEVNULL,
        env=scorch.env | {"BROWSER": str(browser)},
        pass_fds=[writer],
        check=True,
    )
    for descriptor in (writer, *terminal):
        os.close(descriptor)
    with open(reader) as opened:
        assert opened.read() == (f"{Path('report.html').resolve()}\n" if opens else "")


def texts(picture):
    return [text.text for text in picture.iter(f"{SVG}text")]


def test_folded_sums_of_periods_are_not_called_samples(scorch):
    assert tooltips(draw(scorch, "-i", "-", stdin=b"a 3\nb 1\n"))[0] == "All threads: 4 samples"
    periods = draw(scorch, "-i", "-", stdin=b"a 750000\nb 250000\n")
    assert tooltips(periods)[0] == "All threads: 1,000,000 events"


def test_labels_keep_the_function_and_give_its_share(scorch):
    stacks = f"main;{'outer::' * 9}Parser::parse 15\nmain;{'漢' * 40} 25\nmain;rest 60\n"
    labels = texts(draw(scorch, "-i", "-", "-w", 1024, stdin=stacks.encode()))
    assert {"Parser::parse", "15%", "漢" * 15 + "..", "25%"} <= set(labels)


def test_a_picture_is_bounded(scorch):
    spike = ";".join(f"s{level}" for level in range(500))
    stacks = f"main;work 99\nmain;{spike} 1\n"
    picture = draw(scorch, "-i", "-", stdin=stacks.encode())
    assert int(picture.get("height")) < 250
    assert "Too narrow or deep to draw" in texts(picture)

    name = "n" * 2000
    stacks = "".join(f"{name}{n};{f'{name};' * 20}end 1\n" for n in range(400))
    draw(scorch, "-i", "-", stdin=stacks.encode())
    assert Path("graph.svg").stat().st_size < 2_000_000


def test_light_threads_share_a_graph(scorch, app):
    for tid in range(110, 130):
        app.comm(100, "helper", tid=tid)
        app.sample("work", period=10, tid=tid)
    app.write()
    roots = [text for text in tooltips(draw(scorch)) if "|" not in text]
    assert roots[2:] == ["20 lighter threads: 200 events"]
    assert len(tooltips(draw(scorch, "--min_callchain_percentage", 0))) == 6 + 2 * 20


def test_a_picture_marks_waits(scorch):
    recording = Simpleperf.off_cpu()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", "sleep"])
    recording.sample("main", period=1_000_000)
    recording.sample("main;sleep", event=1, time=recording.time + 1_000_000)
    recording.switch(out=True, time=recording.time)
    recording.switch(out=False, time=recording.time + 3_000_000)
    recording.write()
    picture = draw(scorch)
    assert [text.split(", ")[-1] for text in tooltips(picture)] == [
        f"{share}% of it off-CPU" for share in (75.0, 75.0, 100.0)
    ]
    assert "Off-CPU: waiting, not running" in texts(picture)


def test_the_heading_invents_nothing(scorch, app):
    def heading(*arguments, stdin=b""):
        return facts(scorch("flamegraph", *arguments, "-o", "-", stdin=stdin).out)

    assert heading("-i", "-", stdin=b"a;b 131250000\n") == {"Total weight": "131,250,000"}
    app.meta.pop("timestamp", None)
    app.write()
    assert "Date" not in heading()
    app.write("again.data")
    assert heading("perf.data", "again.data")["Duration"] == "2.003 ms, the longest"
    shaped = heading(
        "perf.data", "--tid", 100, "--root", "work", "rare", "--no-inline", "--no-demangle"
    )
    assert shaped["Filters"] == "--include-tid 100 --no-inline --root work rare"
