"""What `diff` calls a regression: names that change between builds, cost that moves, and gates."""

import json
import os
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from support import FileType, Simpleperf, Symbol

PASSES, FAILS = 0, 3


def folded(name, counts):
    Path(name).write_text("".join(f"{stack} {count}\n" for stack, count in counts.items()))
    return name


def sides(before, after):
    return folded("before", before), folded("after", after)


def gate(scorch, *words, percent=2):
    return scorch("diff", *words, "--fail-above", percent, status=None).status


def rows(scorch, *words):
    return {
        row["name"]: row for row in json.loads(scorch("diff", "--json", *words).out)["functions"]
    }


def verdicts(scorch, *words):
    found = rows(scorch, *words).items()
    pairs = {name: (row["self"]["verdict"], row["total"]["verdict"]) for name, row in found}
    return {name: pair for name, pair in pairs.items() if pair != ("noise", "noise")}


def record(path, libraries, counts, chains=None):
    """A frame that is a number lies in a library without symbols."""
    recording = Simpleperf()
    recording.cmdline[2:2] = ["--call-graph", chains] if chains else []
    recording.comm(100, "app")
    for library, functions in libraries.items():
        recording.library(f"/lib/{library}", functions)
    recording.mmap("/lib/libblob.so", 0x9000_0000, 0x10000)
    for stack, count in counts.items():
        frames = [0x9000_0000 + int(name) if name.isdigit() else name for name in stack.split(";")]
        for _ in range(count):
            recording.sample(frames, period=1_000_000)
    return recording.write(path)


SAME = [
    ("pack.lto_priv.0", "pack.constprop.2.isra.0"),
    ("scan", "scan.part.0.cold"),
    ("merge.llvm.123", "merge.llvm.98765"),
    ("geo::area(int)", "geo::area(int) (.isra.0)"),
    ("geo::area(int)", "geo::area(int) [clone .constprop.0] [clone .cold]"),
    ("app::sum::h0123456789abcdef", "app::sum::hfedcba9876543210"),
    ("app::run::{closure#0}", "app::run::{closure#1}"),
    ("f()::{lambda(int)#1}::operator()", "f()::{lambda(int)#3}::operator()"),
    ("f()::'lambda'()::operator()", "f()::'lambda2'()::operator()"),
    ("f()::$_0::operator()", "f()::$_11::operator()"),
    ("main.run.func1", "main.run.func2.1"),
    ("void Shop.lambda$main$0()", "void Shop.lambda$main$7()"),
    ("Shop$$Lambda$14/0x0000000800c03000.run()", "Shop$$Lambda/0x00007f3a5c001a28.run()"),
    ("Shop$$ExternalSyntheticLambda0.run", "Shop$$ExternalSyntheticLambda12.run"),
    ("ShopKt.main$lambda$0", "ShopKt.main$lambda$3"),
    ("JS:*render /srv/v1/view.js:4:16", "JS:~render /srv/my app (2)/view.js:9:1"),
    ("JS:^get x file:///srv/a/view.mjs:4:16", "JS:*get x file:///b/view.mjs:5:16"),
    ("py::Poll.count:/ci/base/tally.py", "py::Poll.count:/ci/change/tally.py"),
    ("count (base/tally.py:12)", "count (change/tally.py:14)"),
]
DIFFERENT = [
    ("sha1", "sha256"),
    ("pass_1", "pass_2"),
    ("put(int)", "put(char const*)"),
    ("Shop$1.run", "Shop$2.run"),
    ("net/http.Get", "net/rpc.Get"),
    ("std::array<int, 3>::fill", "std::array<int, 4>::fill"),
    ("JS:*render /srv/view.js:4:16", "JS:*render /srv/page.js:4:16"),
]


@pytest.mark.parametrize("old, new", SAME + DIFFERENT)
def test_names_match_across_builds(scorch, old, new):
    files = sides({f"main;{old}": 1000}, {f"main;{new}": 1000})
    names = set(rows(scorch, *files)) - {"main"}
    assert len(names) == (1 if (old, new) in SAME else 2)
    if len(names) == 1:  # The printed name can be pasted.
        assert [sum(scorch.folded(f, "--focus", *names).values()) for f in files] == [1000, 1000]


@pytest.mark.parametrize(
    "old, new, shown",
    [
        ("libz.so.1.2.3", "libz.so.1.3", "libz.so"),
        ("libsum-1.9.so", "libsum-1.10.so", "libsum.so"),
        ("bench-0123456789abcdef", "bench-fedcba9876543210", "bench"),
        ("libc.so.6", "libc.so.6", "libc.so.6"),
    ],
)
def test_libraries_match_across_versions(scorch, old, new, shown):
    files = record("a", {old: ["work"]}, {"work": 9}), record("b", {new: ["work"]}, {"work": 9})
    (row,) = json.loads(scorch("diff", "--json", *files).out)["functions"]
    assert row["library"] == shown


def random_program(dice):
    """Stacks of a call graph without recursion."""
    counts = Counter()
    for _ in range(40):
        stack = ["main", *(f"f{n}" for n in sorted(dice.sample(range(12), dice.randint(1, 5))))]
        counts[";".join(stack)] += dice.randint(200, 2000)
    return counts


def rewritten(counts, rewrite):
    result = Counter()
    for stack, count in counts.items():
        result[";".join(rewrite(stack.split(";")))] += count
    return result


@pytest.mark.parametrize("seed", range(15))
def test_inlining_and_cut_stacks_pass_either_way_and_hide_no_regression(scorch, seed):
    dice = random.Random(seed)
    whole = random_program(dice)
    inlined = {f"f{n}" for n in dice.sample(range(12), dice.randint(1, 3))}
    kept = dice.randint(2, 4)
    for rewrite in (lambda s: [f for f in s if f not in inlined]), (lambda s: s[-kept:]):
        other = rewritten(whole, rewrite)
        for before, after in (whole, other), (other, whole):
            assert gate(scorch, *sides(before, after)) == PASSES
            slower = after + Counter({dice.choice(list(after)): after.total() // 5})
            assert gate(scorch, *sides(before, slower), percent=10) == FAILS


def test_inlining_is_shown_as_moved(scorch):
    apart, inlined = {"main;draw": 2000, "main;draw;blend": 5000}, {"main;draw": 7000}
    for files in sides(apart, inlined), ("after", "before"):
        assert verdicts(scorch, *files) == {"draw": ("moved", "noise"), "blend": ("moved", "moved")}
        assert "Only moved" in scorch("diff", *files).out


@pytest.mark.parametrize("callee", ["", ";fill"])
def test_a_small_function_that_is_no_longer_inlined_in_a_large_one(scorch, callee):
    before = {f"main;draw{callee}": 1000}
    for left, verdict in (940, "moved"), (1000, "new"):
        after = {f"main;draw{callee}": left, f"main;draw;blend{callee}": 60}
        assert verdicts(scorch, *sides(before, after))["blend"][1] == verdict


def test_an_outlined_function_is_not_blamed_when_its_sibling_gets_faster(scorch):
    before = {"main;draw": 7000, "main;draw;fill": 9000}
    after = {"main;draw": 2000, "main;draw;blend": 5000, "main;draw;fill": 1000}
    found = verdicts(scorch, *sides(before, after))
    assert (found["blend"], found["fill"]) == (("moved", "moved"), ("faster", "faster"))


@pytest.mark.parametrize("callee, verdict", [(6000, "moved"), (3000, "slower")])
def test_a_callee_that_is_still_called_explains_only_a_like_amount(scorch, callee, verdict):
    before = {"main;draw": 1000, "main;draw;blend": 8000}
    after = {"main;draw": 3000, "main;draw;blend": callee}
    assert verdicts(scorch, *sides(before, after))["draw"][0] == verdict


def test_a_shared_callee_moves_no_cost_between_unrelated_callers(scorch):
    before = {"main;load;memcpy": 4000, "main;draw;memcpy": 6000}
    after = {"main;load;memcpy": 6000, "main;draw;memcpy": 4000}
    assert verdicts(scorch, *sides(before, after))["load"] == ("noise", "slower")


def test_unlike_truncation_is_stated(scorch):
    files = sides({"main;draw;blend": 600, "draw;blend": 400}, {"main;draw;blend": 1000})
    text = " ".join(scorch("diff", *files).lines)
    assert "cut off in 40% of the cost before and 0% after" in text
    assert "40% of the cost is" in scorch(*re.search("`scorch ([^`]+)`", text)[1].split()).out


@pytest.mark.parametrize("chains", [None, "fp", "dwarf"])
def test_lost_names_pass_and_slower_unnamed_code_fails(scorch, chains):
    app = {"libapp.so": ["main", "parse", "blend"]}
    named = record("named", app, {"main;parse": 800, "main;blend": 1200}, chains)
    lost = record("lost", app, {"main;parse": 800, "main;64": 1200}, chains)
    slower = record("slower", app, {"main;parse": 200, "main;64": 1800}, chains)
    assert [gate(scorch, *pair) for pair in [(named, lost), (lost, named)]] == [PASSES, PASSES]
    assert [gate(scorch, before, slower) for before in (named, lost)] == [FAILS, FAILS]
    both = record("both", app, {"main;parse": 2000, "main;64": 1200}, chains)
    assert gate(scorch, named, both) == FAILS


def recorded(path, counts, chains="fp"):
    names = sorted({name for stack in counts for name in stack.split(";") if not name.isdigit()})
    return record(path, {"app": names}, counts, chains)


# Stacks as frame pointers give them: lex, emit and whatever else calls nothing lack their caller.
# Truly, main calls parse and emit, and parse calls lex.
APART = {"start;main;lex": 500, "start;main;parse": 100, "start;emit": 300}
SKIPPED = {
    "the caller loses its frame": (APART, {"start;parse": 600, "start;emit": 300}),
    "the caller keeps its frame": (APART, {"start;main;parse": 600, "start;emit": 300}),
    "the caller was never sampled": (
        {"start;main;lex": 600, "start;emit": 300},
        {"start;parse": 600, "start;emit": 300},
    ),
    "the start has no name": (
        {"64;main;lex": 500, "64;main;parse": 100, "64;emit": 300},
        {"64;parse": 600, "64;emit": 300},
    ),
    "into two callers": (
        {"start;main;lex": 500, "start;main;parse": 50, "start;main;check": 50, "start;emit": 300},
        {"start;parse": 350, "start;check": 250, "start;emit": 300},
    ),
    "into one of two callers": (
        {"start;main;lex": 500, "start;main;parse": 50, "start;main;check": 50, "start;emit": 300},
        {"start;parse": 350, "start;main;lex": 200, "start;main;check": 50, "start;emit": 300},
    ),
    "a tail call": (
        {"start;main;lex": 400, "start;main;lex;mix": 200, "start;parse": 200, "start;emit": 300},
        {"start;main;parse": 600, "start;main;parse;mix": 200, "start;emit": 300},
    ),
    "the caller's caller is inlined too": (
        {"start;main;run;lex": 600, "start;emit": 300},
        {"start;parse": 600, "start;emit": 300},
    ),
}


@pytest.mark.parametrize("case", SKIPPED)
def test_inlining_into_a_skipped_caller_only_moves_cost(scorch, case):
    for before, after in SKIPPED[case], reversed(SKIPPED[case]):
        files = recorded("before", before), recorded("after", after)
        found = verdicts(scorch, *files)
        assert found["lex"] == found["parse"] == ("moved", "moved")
        assert {word for pair in found.values() for word in pair} <= {"moved", "noise"}
        for name in "emit", "lex" if "lex" in str(after) else "parse":
            slower = {s: n + 400 * s.endswith(name) for s, n in after.items()}
            found = verdicts(scorch, files[0], recorded("slower", slower))
            assert found[name][0] in ("slower", "new")
            assert gate(scorch, files[0], "slower", "--gate", "self", percent=15) == FAILS


def test_a_slower_sibling_is_not_taken_for_the_skipped_caller(scorch):
    before = {"start;main;lex": 500, "start;main;parse": 100, "start;main;draw": 300}
    for parse in "start;parse", "start;main;parse":
        after = {parse: 600, "start;main;draw": 600}
        found = verdicts(scorch, recorded("before", before), recorded("after", after))
        assert (found["parse"][0], found["draw"][0]) == ("moved", "slower")


@pytest.mark.parametrize(
    "before, after",
    [
        ({"main;lex": 800, "main;parse": 400}, {"main;lex": 400, "main;parse": 800}),
        ({"main;lex": 800, "main;parse": 400}, {"main;lex": 50, "main;parse": 1150}),
        (
            {"start;parse": 700, "start;emit": 300},
            {"start;main;parse": 20, "start;main;lex": 280, "start;emit": 700},
        ),
        ({"main;a;lex": 600, "main;b;draw": 400}, {"main;b;draw": 1000}),
        ({"start;main;lex": 600, "start;emit": 400}, {"start;emit": 1000}),
        ({"main;lex": 500, "main;parse": 400}, {"main": 500, "main;parse": 800}),
    ],
)
def test_a_gain_pays_for_no_loss_that_it_cannot_have_moved_to(scorch, before, after):
    files = recorded("before", before), recorded("after", after)
    assert gate(scorch, *files, "--gate", "self", percent=20) == FAILS


@pytest.mark.parametrize(
    "chains, parse, status", [("dwarf", 900, PASSES), ("dwarf", 500, FAILS), (None, 900, FAILS)]
)
def test_an_inlined_tail_call_moves_a_like_amount(scorch, chains, parse, status):
    before = recorded("before", {"main;parse": 200, "main;lex": 700, "main;lex;mix": 300}, chains)
    after = recorded("after", {"main;parse": parse, "main;parse;mix": 300}, chains)
    assert [gate(scorch, before, after), gate(scorch, after, before)] == [status, status]


@pytest.mark.parametrize("outer, status", [(500, PASSES), (900, FAILS)])
def test_each_build_may_inline_another_of_two_nested_calls(scorch, outer, status):
    before = {"main": 300, "main;inner": 400, "main;inner;memcpy": 300}
    after = {"main": 200, "main;outer": outer, "main;outer;memcpy": 300}
    files = recorded("before", before, "dwarf"), recorded("after", after, "dwarf")
    assert (gate(scorch, *files), gate(scorch, *reversed(files))) == (status, PASSES)


def by_frame_pointers(counts):
    callers = {name for stack in counts for name in stack.split(";")[:-1]}
    return rewritten(counts, lambda s: s if s[-1] in callers else [*s[:-2], s[-1]])


def random_tree(dice):
    """Each function has one caller, and cost of its own."""
    stacks = ["start;main"]
    for number in range(dice.randint(3, 10)):
        stacks.append(f"{dice.choice(stacks)};f{number}")
    return Counter({stack: dice.randint(20, 300) for stack in stacks})


@pytest.mark.parametrize("seed", range(12))
def test_inlining_passes_with_frame_pointers_and_hides_no_regression(scorch, seed):
    dice = random.Random(seed)
    apart = random_tree(dice)
    inlined = {f"f{n}" for n in dice.sample(range(len(apart) - 1), dice.randint(1, 3))}
    builds = apart, rewritten(apart, lambda s: [f for f in s if f not in inlined])
    for before, after in builds, reversed(builds):
        old, new = by_frame_pointers(before), by_frame_pointers(after)
        assert gate(scorch, recorded("old", old), recorded("new", new)) == PASSES
        new[dice.choice(list(new))] += new.total() // 2
        assert gate(scorch, "old", recorded("slower", new), percent=20) == FAILS


@pytest.mark.parametrize("strays", [0, 1, 3])
def test_a_stray_sample_in_a_skipped_caller_hides_no_regression(scorch, strays):
    apart = {"start;emit": 140, "start;main": strays, "start;main;lex": 270, "start;main;parse": 15}
    inlined = {"start;emit": 660, "start;parse": 307}
    files = recorded("old", +Counter(apart)), recorded("new", inlined)
    assert gate(scorch, *files, "--normalize", percent=15) == FAILS


@pytest.mark.parametrize("own", [0, 13, 19])
@pytest.mark.parametrize("flags", [[], ["--normalize"]])
def test_a_function_that_is_still_called_was_not_inlined_into_its_sibling(scorch, own, flags):
    inlined = {"main;emit": 129, "main;parse": 293}
    apart = {"main;emit": 673, "main;parse": own, "main;parse;lex": 277}
    files = recorded("old", inlined), recorded("new", +Counter(apart))
    assert gate(scorch, *files, *flags, percent=15) == FAILS
    rows = json.loads(scorch("diff", "--json", *files, *flags).out)["functions"]
    assert [row["verdict"] for row in rows if row["name"] == "emit"] == ["slower"]


@pytest.mark.parametrize("runs, status", [(2, PASSES), (5, FAILS)])
def test_with_enough_repeats_their_spread_decides(scorch, runs, status):
    def side(name, least):
        return [folded(f"{name}{n}", {"parse": least + n, "emit": 250}) for n in range(runs)]

    words = "--before", *side("old", 90), "--after", *side("new", 100)
    assert gate(scorch, *words, percent=1) == status


def test_no_change_says_what_it_could_have_missed(scorch):
    def missed(count):
        text = " ".join(scorch("diff", *sides({"main": count}, {"main": count})).lines)
        return float(re.search(r"up to ([\d.]+)% of the whole", text)[1])

    assert missed(400) == pytest.approx(15.8, abs=0.1)  # 2.24 errors of sqrt(800), in 400.
    assert missed(40_000) == pytest.approx(1.6, abs=0.1)


def test_each_gate_judges_its_own_cost(scorch):
    before = {f"main;check;rule_{n}": 1000 for n in range(20)} | {"main;parse": 20_000}
    spread = dict.fromkeys(before, 1200) | {"main;parse": 20_000}
    offset = dict.fromkeys(before, 500) | {"main;parse": 30_000}
    for after, expected in (spread, [FAILS, PASSES, FAILS]), (offset, [FAILS, FAILS, PASSES]):
        kinds = "functions", "self", "whole"
        assert [gate(scorch, *sides(before, after), "--gate", k) for k in kinds] == expected
    scorch.refuses("diff", "before", "after", "--gate", "self", status=2)


def test_the_verdict_opens_the_markdown_and_survives_a_closed_pipe(scorch):
    files = sides({r"App\Kernel::run": 3000}, {r"App\Kernel::run": 4000})
    text = scorch("diff", *files, "--markdown", "--fail-above", 5, status=FAILS).out
    assert text.startswith(r"**Fails the gate:** `App\Kernel::run` is slower by 33.3%")
    assert scorch("diff", *files, "--markdown", "--fail-above", 50).out.startswith("**Passes")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = [scorch.path, "diff", *files, "--fail-above", "5"]
        assert subprocess.run(command, stdout=pipe, env=scorch.env).returncode == FAILS


def test_each_side_has_its_own_mapping(scorch):
    for side, names in ("old", "ab"), ("new", "ba"):
        recording = Simpleperf()
        recording.comm(100, "app")
        methods = [Symbol(0x100 * n, 0x100, f"k9.{name}") for n, name in enumerate(names)]
        recording.store_symbols("/app/base.vdex", methods, FileType.DEX)
        recording.mmap("/app/base.vdex", 0x9000_0000, 0x1000)
        for address in [0x9000_0010] * 900 + [0x9000_0110] * 300:
            recording.sample([address], period=1000)
        recording.write(side)
        Path(f"{side}.txt").write_text(
            f"app.Feed -> k9:\n    void load() -> {names[0]}\n    void save() -> {names[1]}\n"
        )
    words = "old", "new", "--before-mapping", "old.txt", "--after-mapping", "new.txt"
    changes = {name: row["self"]["change"] for name, row in rows(scorch, *words).items()}
    assert changes == {"app.Feed.load": 0, "app.Feed.save": 0}
    Path("other.txt").write_text("app.Other -> z1:\n    void run() -> a\n")
    assert "other.txt" in scorch("diff", "old", "new", "--after-mapping", "other.txt").err
