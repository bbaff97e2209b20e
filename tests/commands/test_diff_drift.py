"""`diff` on a machine whose speed varies from run to run."""

import json
from pathlib import Path

import pytest
from support import Simpleperf

PASSES, FAILS = 0, 3
COSTS = {"price": 3000, "checksum": 3000, "sort": 2000, "parse": 2000}
LOPSIDED = {"price": 3000, "checksum": 5500, "sort": 1500}
SPEEDS = {"before": [1.0, 1.2, 0.9, 1.1, 0.8], "after": [1.15, 0.85, 1.05, 0.95, 1.25]}


def runs(factors, count=5, costs=COSTS, wobbles=None):
    """The words that compare two builds; `factors` has the functions that the later one changed.

    `wobbles` has the factors of `sort`, by side and run.
    """
    words = []
    for side, speeds in SPEEDS.items():
        words.append(f"--{side}")
        for run, speed in enumerate(speeds[:count]):
            changed = factors if side == "after" else {}
            changed = changed | ({"sort": wobbles[side][run]} if wobbles else {})
            own = {name: round(costs[name] * speed * changed.get(name, 1)) for name in costs}
            words.append(f"{side}{run}")
            Path(words[-1]).write_text("".join(f"main;{name} {own[name]}\n" for name in own))
    return words


def test_a_slowdown_is_judged_against_the_other_functions(scorch):
    words = runs({"price": 1.1})
    text = scorch("diff", *words, "--fail-above", 2, status=FAILS).out
    assert "at equal speed" in " ".join(text.split())
    first, *others = json.loads(scorch("diff", *words, "--json").out)["functions"]
    assert (first["name"], first["verdict"]) == ("price", "slower")
    own = first["self"]
    assert own["change"] == pytest.approx(own["after"] - own["before"])
    assert own["change"] - own["drift"] == pytest.approx(300, rel=0.05)
    assert {(row["verdict"], row["self"]["drift"]) for row in others} == {("noise", 0)}


@pytest.mark.parametrize("slowdown, status", [(1, PASSES), (1.08, FAILS)])
def test_a_restless_panel_need_only_confirm_it(scorch, slowdown, status):
    wobbles = {"before": [1.04, 0.96, 1, 1.04, 0.96], "after": [0.96, 1.04, 1, 0.96, 1.04]}
    words = runs({"price": slowdown}, costs=LOPSIDED, wobbles=wobbles)
    assert scorch("diff", *words, "--fail-above", 1, status=None).status == status


def test_the_echo_of_a_slowdown_does_not_cancel_it(scorch):
    # On a machine that is 7% faster, `checksum` seems to fall: against `sort`, only just.
    wobbles = {"before": [1.02, 0.98, 1, 1.02, 0.98], "after": [0.94, 0.98, 0.96, 0.94, 0.98]}
    words = runs({"price": 1.04, "checksum": 0.93}, costs=LOPSIDED, wobbles=wobbles)
    rows = json.loads(scorch("diff", *words, "--json").out)["functions"]
    assert {row["name"]: row["verdict"] for row in rows if row["verdict"] != "noise"} == {
        "price": "slower"
    }


@pytest.mark.parametrize("slowdown, status", [(1, PASSES), (1.06, FAILS)])
def test_a_restless_compiler_does_not_hide_it(scorch, slowdown, status):
    """As in a JVM: compiling costs what it likes, and inlining moves cost between two methods."""
    compiling, inlined = [3000, 500, 2800, 900, 1900], [200, 0, 100, 300, 150]
    words = []
    for side, speeds in SPEEDS.items():
        words.append(f"--{side}")
        for run, speed in enumerate(speeds):
            recording = Simpleperf()
            recording.comm(1, "java")
            recording.library("/app.so", list(COSTS))
            recording.library("/libjvm.so", ["compile"])
            costs = COSTS | {"sort": 2000 - inlined[run], "parse": 2000 + inlined[run]}
            costs["price"] *= slowdown if side == "after" else 1
            for name, cost in (costs | {"compile": compiling[run] / speed}).items():
                for _ in range(round(cost * speed / 5)):
                    recording.sample(name, period=1000)
            words.append(recording.write(f"{side}{run}.data"))
    assert scorch("diff", *words, "--fail-above", 1, status=None).status == status


@pytest.mark.parametrize(
    "factors",
    [{}, {"price": 0.9}, {"sort": 0.8}, {"price": 1.1, "parse": 0.85}],
    ids=["nothing", "the largest is faster", "another is faster", "cost that may have moved"],
)
def test_no_slowdown_is_invented(scorch, factors):
    assert scorch("diff", *runs(factors), "--fail-above", 1, status=None).status == PASSES


def test_it_takes_four_runs_a_side(scorch):
    assert "No change found" in scorch("diff", *runs({"price": 1.1}, count=3)).out
