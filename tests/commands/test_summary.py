"""`scorch summary`: what it names, what it doubts, and that it fits a screen."""

import fcntl
import json
import os
import pty
import struct
import subprocess
import termios
from pathlib import Path

import pytest
from support import DEMO, Simpleperf, random_recording

MS = 1_000_000


def summary(scorch, *arguments, stdin=b""):
    return json.loads(scorch("summary", "--json", *arguments, stdin=stdin).out)


def outline(scorch, stacks):
    folded = "".join(f"{stack} {weight}\n" for stack, weight in stacks.items())
    (thread,) = summary(scorch, "-i", "-", stdin=folded.encode())["threads"]
    return [(tree["level"], tree["name"], tree["weight"]) for tree in thread["subtrees"]]


def caveats(scorch):
    return {caveat["kind"]: caveat["amount"] for caveat in summary(scorch)["caveats"]}


def app(recording=None):
    recording = recording or Simpleperf()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", ["main", "work", "ns::Queue<int>::pop(long) const"])
    recording.library("/lib/libc.so", ["pthread_cond_wait", "syscall", "memcpy"])
    return recording


def healthy_app():
    recording = app()
    for _ in range(1000):
        recording.sample("main;work", period=MS)
    return recording


def test_the_screen_of_a_small_recording(scorch):
    recording = app()
    recording.meta |= {"app_package_name": "com.example", "android_version": "14"}
    recording.meta["product_props"] = "Acme:Phone 3:phone3"
    recording.comm(100, "worker", tid=101)
    recording.sample("main;work", period=6 * MS)
    recording.sample("main;work;memcpy", period=3 * MS)
    recording.sample(
        "main;ns::Queue<int>::pop(long) const", period=MS, tid=101, time=recording.time + 10**9
    )
    recording.write()
    assert scorch("perf.data").lines == [
        "Recorded  1.0 s in perf.data",
        "Of        com.example",
        "On        Acme Phone 3, aarch64, Android 14",
        "Cost      10.0 ms of cpu-clock in 3 samples",
        "",
        " Share    ms  Threads",
        " 90.0%   9.0  app (100)",
        " 10.0%   1.0  worker (101)",
        "",
        " Share    ms  Where it goes, callees included  Library",
        "              app (100)",
        " 90.0%   9.0    work                           libapp.so",
        " 30.0%   3.0      memcpy                       libc.so",
        "              worker (101)",
        " 10.0%   1.0    ns::Queue::pop                 libapp.so",
        "",
        " Share    ms  Hottest functions, by self cost  Library",
        " 60.0%   6.0  work                             libapp.so",
        " 30.0%   3.0  memcpy                           libc.so",
        " 10.0%   1.0  ns::Queue::pop                   libapp.so",
        "",
        " Share    ms  Libraries",
        " 70.0%   7.0  libapp.so",
        " 30.0%   3.0  libc.so",
        "",
        "How far to trust this:",
        "- The threads ran for 1% of the time: the program mostly waits, which this does not show. "
        "Record where it waits:",
        "  `scorch record -o new.data --off-cpu -p com.example`.",
        "- There are few samples: a share can be off by 66 points. Record for longer:",
        "  `scorch record -o new.data -F 1800 -t 120 -p com.example`.",
    ]


def test_the_demo_leads_to_its_planted_mistake(scorch):
    subtrees = [tree for thread in summary(scorch, DEMO)["threads"] for tree in thread["subtrees"]]
    assert any(tree["via"] == "rank_lights" for tree in subtrees)


def test_frames_that_pass_their_cost_on_are_skipped(scorch):
    stacks = {
        "start;loop;next;idle;check;gc": 20,
        "start;loop;next;idle;check;count": 19,
        "start;loop;next": 1,
        "start;loop;dispatch;draw": 60,
    }
    assert outline(scorch, stacks) == [
        (0, "loop", 100),
        (1, "draw", 60),
        (1, "check", 39),
        (2, "gc", 20),
        (2, "count", 19),
    ]


def test_paths_that_meet_again_are_one_subtree(scorch):
    stacks = {"run;a;compile;parse": 35, "run;b;c;compile;link": 55, "run;other": 10}
    assert outline(scorch, stacks) == [
        (0, "compile", 90),
        (1, "link", 55),
        (1, "parse", 35),
        (0, "other", 10),
    ]


def test_recursion_is_one_subtree_at_any_depth(scorch):
    stacks = {"main;" + "walk;" * depth + leaf: 10 for depth in (1, 4000) for leaf in "ab"}
    assert outline(scorch, stacks) == [(0, "walk", 40), (1, "a", 20), (1, "b", 20)]


def test_a_thread_that_lives_in_libc_names_its_own_caller(scorch):
    recording = app()
    recording.sample("main;work;memcpy", period=MS)
    recording.write()
    (subtree,) = summary(scorch)["threads"][0]["subtrees"]
    assert (subtree["name"], subtree["via"]) == ("memcpy", "work")


def test_a_pool_of_threads_is_one_row(scorch):
    recording = app()
    for tid in range(101, 109):
        recording.comm(100, "pool", tid=tid)
        recording.sample("main;work", period=MS, tid=tid)
    recording.sample("main", period=2 * MS)
    recording.write()
    threads = [(t["name"], t["count"], t["weight"]) for t in summary(scorch)["threads"]]
    assert threads == [("pool", 8, 8 * MS), ("app", 1, 2 * MS)]
    assert "pool (8 threads)" in scorch("summary").out


def test_a_wait_is_charged_to_the_caller_above_the_system_call(scorch):
    recording = app(Simpleperf.off_cpu())
    recording.kernel(["futex_wait", "schedule"])
    recording.sample("main;memcpy", period=2 * MS)
    recording.sample("main;work;pthread_cond_wait;syscall;futex_wait;schedule", event=1)
    recording.switch(out=False, time=recording.time + 30 * MS)
    recording.write()
    result = summary(scorch)
    assert (result["weight"], result["threads"][0]["off_cpu_weight"]) == (32 * MS, 30 * MS)
    assert [(w["name"], w["call"], w["weight"]) for w in result["waits"]] == [
        ("work", "pthread_cond_wait", 30 * MS)
    ]
    assert [function["name"] for function in result["functions"]] == ["memcpy"]
    assert "(2.000 on the CPU, 30.000 off)" in scorch("summary").out


def test_a_sound_recording_has_no_caveat(scorch):
    healthy_app().write()
    assert caveats(scorch) == {}
    assert "No reason to doubt" in scorch("summary").out


@pytest.mark.parametrize(
    "spoil, kind, amount",
    [
        (lambda r: r.lost(250), "lost_samples", 0.2),
        (
            lambda r: [r.sample(["main", 0x7000_0010], period=MS) for _ in range(250)],
            "unnamed",
            0.2,
        ),
        (lambda r: [r.sample("work;memcpy", period=MS) for _ in range(250)], "cut_off_stacks", 0.2),
        (lambda r: r.sample("main;work", period=1000 * MS), "uneven_weights", 3.996),
    ],
)
def test_each_flaw_gets_its_caveat_and_no_other(scorch, spoil, kind, amount):
    recording = healthy_app()
    spoil(recording)
    recording.write()
    assert caveats(scorch) == {kind: pytest.approx(amount, rel=1e-3)}
    (caveat,) = summary(scorch)["caveats"]
    words = " ".join(scorch("summary").out.split())
    assert f"{caveat['problem']} {caveat['fix']}" in words


def test_a_short_recording_without_call_chains(scorch):
    recording = app()
    for _ in range(100):
        recording.sample("work", period=MS)
    recording.write()
    assert caveats(scorch) == {"no_call_chains": 1, "few_samples": pytest.approx(0.098)}


def test_damage_is_a_caveat(scorch):
    Path("perf.data").write_bytes(healthy_app().to_bytes()[:30_000])
    assert "damaged" in caveats(scorch)


def test_filters_that_leave_nothing(scorch):
    healthy_app().write()
    assert "0 samples, of 1,000 recorded" in scorch("summary", "--focus", "absent").out
    assert summary(scorch, "--focus", "absent")["weight"] == 0


def on_terminal(scorch, columns, *arguments):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    with subprocess.Popen([scorch.path, *arguments], stdout=theirs, env=scorch.env):
        os.close(theirs)
        output = b""
        with open(ours, "rb", buffering=0) as terminal, pytest.raises(OSError):
            while True:
                output += terminal.read(4096)
    return output.decode().splitlines()


@pytest.mark.parametrize("columns", [20, 60, 80, None])
def test_a_crowded_summary_fits_the_screen(scorch, columns):
    recording = random_recording(1, 600, Simpleperf.off_cpu())
    hostile = "line\nbreak\x1b[31m" + "\u00e9" * 300
    recording.library("/lib/" + "long" * 50 + ".so", [hostile])
    recording.sample(["lib0_fn0", hostile], period=50 * MS)
    recording.lost(5)
    recording.write()
    lines = on_terminal(scorch, columns, "summary") if columns else scorch("summary").lines
    assert 40 <= len(lines) <= 50
    assert max(map(len, lines)) <= (columns or 120)
    assert "\x1b" not in "".join(lines)
    assert any("lost" in line for line in lines)


def test_script_tells_of_uneven_weights(scorch):
    recording = healthy_app()
    assert scorch("script", recording.write()).err == ""
    recording.sample("main;work", period=1000 * MS)
    (line,) = scorch("script", recording.write()).err.splitlines()
    assert "A few samples hold most of the weight" in line
