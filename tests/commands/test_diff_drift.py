"""`diff` on a machine whose speed varies from run to run."""

import json
from pathlib import Path

import pytest

PASSES, FAILS = 0, 3
COSTS = {"price": 3000, "checksum": 3000, "sort": 2000, "parse": 2000}
SPEEDS = {"before": [1.0, 1.2, 0.9, 1.1, 0.8], "after": [1.15, 0.85, 1.05, 0.95, 1.25]}


def runs(factors, count=5):
    """The words that compare two builds; `factors` has the functions that the later one changed."""
    words = []
    for side, speeds in SPEEDS.items():
        words.append(f"--{side}")
        for run, speed in enumerate(speeds[:count]):
            changed = factors if side == "after" else {}
            costs = {name: round(COSTS[name] * speed * changed.get(name, 1)) for name in COSTS}
            words.append(f"{side}{run}")
            Path(words[-1]).write_text("".join(f"main;{name} {costs[name]}\n" for name in costs))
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


def test_a_restless_panel_need_only_confirm_it(scorch):
    wobbles = {"before": [1.04, 0.96, 1, 1.04, 0.96], "after": [0.96, 1.04, 1, 0.96, 1.04]}

    def status(slowdown):
        for side, speeds in SPEEDS.items():
            Path(side).mkdir(exist_ok=True)
            for run, (speed, wobble) in enumerate(zip(speeds, wobbles[side])):
                price = 3000 * (slowdown if side == "after" else 1)
                costs = {"price": price, "checksum": 5500, "sort": 1500 * wobble}
                lines = (f"main;{name} {round(cost * speed)}\n" for name, cost in costs.items())
                Path(side, f"{run}.folded").write_text("".join(lines))
        sides = [word for side in SPEEDS for word in (f"--{side}", *sorted(Path(side).iterdir()))]
        return scorch("diff", *sides, "--fail-above", 1, status=None).status

    assert (status(1), status(1.08)) == (PASSES, FAILS)


@pytest.mark.parametrize(
    "factors",
    [{}, {"price": 0.9}, {"sort": 0.8}, {"price": 1.1, "parse": 0.85}],
    ids=["nothing", "the largest is faster", "another is faster", "cost that may have moved"],
)
def test_no_slowdown_is_invented(scorch, factors):
    assert scorch("diff", *runs(factors), "--fail-above", 1, status=None).status == PASSES


def test_it_takes_four_runs_a_side(scorch):
    assert "No change found" in scorch("diff", *runs({"price": 1.1}, count=3)).out
