"""Writes pages, and has the tests in web/tests check them in Node.js, Chromium and Firefox."""

import os
import random
import re
import subprocess
from pathlib import Path

import pytest
from support import ROOT, Event, Simpleperf, random_recording, small_app

MS = 1_000_000
DRAW = "ui::View<int>::draw(Canvas&) const"
MARKUP = "</script><img src=x onerror=alert(1)>&amp;\"'{{data}}"
AWKWARD_NAMES = [
    "operator new(unsigned long)",
    "os.AsyncTask$2.call",
    "A::operator[]",
    "A::operator|",
    "(*Conn).Read",
]
HOST = """<!doctype html><meta charset="utf-8"><title>Host</title><link rel="icon" href="data:,">
<button onclick="flamegraph_id.style.display = 'block'; flamegraphInit()">Show</button>"""


def drive(name, **variables):
    done = subprocess.run(
        ["node", ROOT / "web" / "tests" / f"{name}.test.js"],
        capture_output=True,
        text=True,
        env=os.environ | variables,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def known(scorch):
    recording = Simpleperf()
    recording.kernel(["sys_write"])
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", "parse", DRAW, "copy", "loop"])
    recording.comm(100, "render", tid=101)
    for tid, stack, milliseconds in [
        (100, "main;parse;copy", 40),
        (100, "main;parse", 20),
        (100, f"main;{DRAW};copy", 30),
        (100, "main", 10),
        (101, "loop;sys_write", 70),
        (101, "loop;copy", 50),
    ]:
        recording.sample(stack, tid=tid, period=milliseconds * MS, time=recording.time + 100 * MS)
    recording.write("known.data")
    scorch("flamegraph", "known.data", "-o", "known.html")
    return "known.data"


def test_graphs(scorch, known):
    scorch("flamegraph", known, "-o", "old.html", "--style", "old")
    limits = ["--max_callchain_depth", 2, "--min_callchain_percentage", 35]
    scorch("flamegraph", known, "-o", "limited.html", *limits)
    for scheme in ("kind", "hot", "dso", "legacy"):
        scorch("flamegraph", known, "-o", f"{scheme}.svg", "-c", scheme)
    scorch(
        "flamegraph",
        "-i",
        "-",
        "-o",
        "deep.html",
        stdin=b"a;%b;" % (b"b" * 9000) + b"a;c;" * 2000 + b"leaf 1\n",
    )
    wide = "".join(f"main;f{n} 1\n" for n in range(25_000))
    scorch("flamegraph", "-i", "-", "-o", "wide.html", stdin=wide.encode())
    scorch("flamegraph", known, "-o", "later.html", "--time", "0.15-")

    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", AWKWARD_NAMES)
    recording.mmap("/lib/libblob.so", 0x9000_0000, 0x10000)
    for frame in [*AWKWARD_NAMES, 0x9000_2040, 0x9000_3080]:
        recording.sample([frame])
    scorch("flamegraph", recording.write("names.data"), "-o", "names.html")
    drive("graph")


def test_firefox(known):
    drive("firefox")


def random_waits(seed):
    dice = random.Random(seed)
    recording = Simpleperf.off_cpu()
    recording.comm(100, "app")
    recording.comm(100, "render", tid=101)
    functions = [f"fn{n}" for n in range(4)]
    recording.library("/lib/libapp.so", functions)
    for _ in range(60):
        tid, stack = dice.choice([100, 101]), dice.choices(functions, k=dice.randint(1, 5))
        recording.sample(stack, tid=tid, period=250_000, time=recording.time + dice.randint(1, MS))
        recording.sample(stack[::-1], tid=tid, event=1)
        recording.switch(out=True, tid=tid, preempted=dice.random() < 0.3)
        recording.switch(out=False, tid=tid, time=recording.time + dice.randint(1, 9 * MS))
    return recording


def test_arithmetic_equals_the_models(scorch):
    for seed in range(3):
        events = Event("cpu-cycles"), Event("instructions")
        random_recording(seed, 200, Simpleperf(*events)).write(f"random{seed}.data")
        random_waits(seed).write(f"waits{seed}.data")
    for path in list(Path().glob("*.data")):
        scorch("flamegraph", path, "-o", path.with_suffix(".html"))
    drive("model", SCORCH=str(scorch.path), PRINT_CALL_TREE=str(scorch.helper("print_call_tree")))


def write_pools():
    recording = Simpleperf(Event("cpu-cycles"), Event("instructions"))
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main"])
    recording.sample("main")
    for n in range(1, 6):
        recording.comm(100, f"worker-{n}", tid=100 + n)
        recording.sample("main", tid=100 + n)
    recording.fork(100, 200)
    recording.comm(200, "other")
    recording.sample("main", pid=200, period=2)
    for pid in 100, 200:
        recording.sample("main", pid=pid, tid=pid, period=7, event=1)
    return recording.write("pools.data")


def write_waits():
    recording = Simpleperf.off_cpu()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", "work", "sleep"])
    recording.sample("main;work", period=5 * MS)
    recording.sample("main;sleep", event=1, time=recording.time + 5 * MS)
    recording.switch(out=True)
    recording.switch(out=False, time=recording.time + 500 * MS)
    recording.sample("main;work", period=7 * MS)
    recording.sample("main;work", event=1, time=recording.time + 7 * MS)
    recording.switch(out=True, preempted=True)
    recording.switch(out=False, time=recording.time + 300 * MS)
    recording.sample("main;work", period=MS)
    return recording.write("waits.data")


def test_numbers(scorch, known):
    def fold(name, *arguments):
        scorch("stackcollapse", *arguments, "-o", f"{name}.folded")

    few = random_recording(1, 25, Simpleperf(Event("cpu-cycles"))).write("few.data")
    scorch("flamegraph", few, "-o", "few.html", "--min_callchain_percentage", 0)
    fold("few", few)

    events = Event("cpu-cycles"), Event("instructions")
    many = random_recording(2, 600, Simpleperf(*events)).write("random.data")
    scorch("flamegraph", many, "-o", "random.html")
    fold("instructions", many, "--event", "instructions")
    fold("cycles", many, "--event", "cpu-cycles")
    fold("two-threads", many, "--event", "cpu-cycles", "--include-tid", 101, 200)
    fold("range", many, "--event", "cpu-cycles", "--time", "0.01-0.04")

    waits = write_waits()
    scorch("flamegraph", waits, "-o", "waits.html")
    for mode in ("mixed-on-off-cpu", "on-cpu", "off-cpu"):
        fold(mode, waits, "--trace-offcpu", mode)

    scorch("flamegraph", known, "-o", "empty.html", "--tid", 999)
    scorch("flamegraph", known, "-o", "filtered.html", "--tid", 101)
    scorch("flamegraph", write_pools(), "-o", "pools.html")
    large = "".join(f"main;f{n}_{'x' * 200} {n + 1}\n" for n in range(12_000))
    scorch("flamegraph", "-i", "-", "-o", "large.html", stdin=large.encode())
    drive("numbers")


def test_safety(scorch):
    recording = Simpleperf()
    recording.cmdline.append(MARKUP)
    recording.comm(100, MARKUP)
    recording.library(f"/{MARKUP}", [MARKUP, "bad\udcffbyte"])
    recording.sample([MARKUP, "bad\udcffbyte"])
    recording.write()
    for name in ("markup.html", "markup.svg"):
        scorch("flamegraph", "--title", MARKUP, "-o", name)
    fragment = scorch("flamegraph", "--embedded_flamegraph", "-o", "-").out
    Path("host.html").write_text(HOST + fragment)
    drive("safety")


def write_run(path, **samples_by_function):
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library(
        "/lib/libapp.so", ["main", "parse", *sorted(samples_by_function.keys() - {"parse"})]
    )
    for function, samples in samples_by_function.items():
        for _ in range(samples):
            recording.sample(["main", *["parse"] * (function == "lex"), function], period=MS)
    return recording.write(path)


def test_diff(scorch):
    before = [
        write_run(f"before{run}.data", slower=1000, steady=1000, faster=1000, vanished=400)
        for run in range(3)
    ]
    after = [
        write_run(f"after{run}.data", slower=2000, steady=1010, faster=500, appeared=300)
        for run in range(4)
    ]
    scorch("diff", "--before", *before, "--after", *after, "-o", "diff.html")
    scorch("diff", "--before", *before, "--after", *after, "--normalize", "-o", "normalized.html")
    sides = write_run("a.data", parse=300, lex=2000), write_run("b.data", parse=900)
    scorch("diff", *sides, "-o", "split.html")
    scorch("diff", *sides, "--json", "-o", "split.json")
    drive("diff")


def test_a_slower_whole_with_no_slower_function_is_explained(scorch):
    def side(name, weight):
        stacks = [
            [f"main;f{n} {weight + (n + run) % 5 * 30}\n" for n in range(50)] for run in range(5)
        ]
        for run, lines in enumerate(stacks):
            Path(f"{name}{run}.folded").write_text("".join(lines))
        return sorted(Path().glob(f"{name}?.folded"))

    sides = "--before", *side("a", 1000), "--after", *side("b", 1053)
    scorch("diff", *sides, "--remove-method", "main", "-o", "diff.html")
    assert "Slower: the whole is slower by 5.0%, but no function" in Path("diff.html").read_text()


def test_a_comparison_has_the_caveats_of_its_sides(scorch):
    whole = small_app(Simpleperf(), {"main;work;a": 900}).write("whole.data")
    cut = small_app(Simpleperf(), {"main;work;a": 600, "a": 300}).write("cut.data")
    assert "cut off" in scorch("diff", whole, cut, "-o", "diff.html").err
    caveats = re.findall('<li class="caveat">([^<]*)', Path("diff.html").read_text())
    assert caveats == ["After: 33% of the cost is in stacks cut off before their root."]


def test_source(scorch):
    Path("app.c").write_text(
        'int work(void) { return *"</script><b>"; }\nint main(void) { return work(); }\n'
    )
    subprocess.run(
        ["gcc", "-g", "-no-pie", "-Wl,--build-id=0x1234abcd", "app.c", "-o", "app"], check=True
    )
    symbols = subprocess.check_output(["nm", "--defined-only", "app"], text=True)
    inside = {name: int(at, 16) + 6 for at, _, name in map(str.split, symbols.splitlines())}
    recording = Simpleperf(arch="x86_64")
    recording.comm(100, "app")
    path = str(Path("app").absolute())
    recording.mmap(path, 0x400000, 0x10000)
    recording.build_ids[path] = bytes.fromhex("1234abcd")
    recording.sample([inside["main"], inside["work"]], period=3)
    recording.sample([inside["main"]])
    recording.write()
    Path("moved").mkdir()
    Path("app.c").rename("moved/app.c")
    assert "no hot function's source" in scorch("flamegraph", "--source").err
    assert scorch("flamegraph", "--source", "-s", "moved", "-o", "source.html").err == ""
    os.utime("moved/app.c", (2**32, 2**32))
    assert "newer than" in scorch("flamegraph", "--source", "-s", "moved", "-o", "edited.html").err
    drive("source")
