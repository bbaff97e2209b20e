"""The call graphs of `scorch report -g`."""

import itertools
import json
import re
from textwrap import dedent

import pytest
from support import Simpleperf, small_app

FORKED = {"c;a;b;a": 10, "c;a;b": 30, "c;a;d": 20, "c;a": 40}


def graph_of(scorch, function, *arguments):
    """The lines below the function's row, less their margin."""
    report = scorch("report", "--sort", "symbol", *arguments).out
    return dedent(re.search(rf"%  +{function}\n((?: .*\n)*)", report)[1])


def test_the_drawing_is_simpleperfs(scorch):
    small_app(Simpleperf(), FORKED).write()
    assert graph_of(scorch, "c", "-g").splitlines() == [
        "|",
        "-- c",
        "   |",
        "    -- a",
        "        |--40.00%-- [hit in function]",
        "        |",
        "        |--40.00%-- b",
        "        |    |--75.00%-- [hit in function]",
        "        |    |",
        "        |     --25.00%-- a",
        "        |",
        "         --20.00%-- d",
    ]


def test_the_only_caller_of_a_leaf_has_all_of_it(scorch):
    small_app(Simpleperf(), {"main;work": 10}).write()
    assert graph_of(scorch, "work", "-g", "callee") == "|\n-- work\n   |\n    -- main\n"


def test_recursion_is_counted_once(scorch):
    small_app(Simpleperf(), {"a;b;a": 30, "a": 10}).write()
    assert "--75.00%-- b" in graph_of(scorch, "a", "-g")


def test_a_function_with_one_caller_is_drawn_only_in_full_mode(scorch):
    small_app(Simpleperf(), FORKED).write()
    assert graph_of(scorch, "a", "-g") == "[skipped in brief callgraph mode]\n"
    assert "--20.00%-- d" in graph_of(scorch, "a", "-g", "--full-callgraph")


def test_equal_siblings_keep_the_order_in_which_they_were_first_seen(scorch):
    names = [f"f{number * 17 % 40}" for number in range(40)]
    recording = small_app(Simpleperf())
    recording.library("/lib/libwide.so", sorted(names))
    for name in names:
        recording.sample(["main", name])
    recording.write()
    assert re.findall(r"f\d+", graph_of(scorch, "main", "-g")) == names


@pytest.mark.parametrize("keys", ["symbol", "vaddr_in_file,symbol"])
def test_limits_hold_whatever_the_keys(scorch, keys):
    small_app(Simpleperf(), FORKED).write()

    def drawn(*limit):
        return re.findall(r"-- (\w)\b", graph_of_first_row(scorch, "--sort", keys, *limit))

    assert drawn() == ["c", "a", "b", "a", "d"]
    assert drawn("--max-stack", 2) == ["c", "a", "b", "d"]
    assert drawn("--max-stack", 0) == ["c"]
    assert drawn("--percent-limit", 22) == ["c", "a", "b", "a"]


def graph_of_first_row(scorch, *arguments):
    return re.search(r"(?m)(^ .*\n)+", scorch("report", "-g", *arguments).out)[0]


def test_without_the_symbol_key_there_are_no_graphs(scorch):
    small_app(Simpleperf(), FORKED).write()
    assert scorch("report", "-g", "--sort", "dso").lines[-1] == "100.00%   100.00%  /lib/libapp.so"


def test_a_run_of_steps_of_any_length_ends_where_its_paths_part(scorch):
    runs = range(1, 20)
    depths = list(itertools.accumulate(runs))
    stacks = {";".join(["main"] + ["a"] * depth): 1 for depth in reversed(depths)}
    small_app(Simpleperf(), stacks).write()
    result = scorch("report", "-g", "--symbols", "main", "--json")
    graph = json.loads(result.out)["events"][0]["rows"][0]["graph"]
    assert [(len(node["symbols"]), node["hits"]) for node in graph] == [(run, 1) for run in runs]
