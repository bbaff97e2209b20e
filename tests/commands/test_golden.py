"""scorch against what simpleperf and perf say of the same recordings. See tests/golden."""

import re

import pytest
from golden.remake import HERE, LINUX, PERF_SCRIPT, REPORTS, SAMPLES_KEPT
from support import DEMO, parse_folded

LINUX_INPUT = ["-i", LINUX / "linux.data", "--symdir", LINUX]


def golden(name):
    return (HERE / f"{name}.txt").read_text()


@pytest.mark.parametrize("name", sorted(REPORTS.keys() - {"report-callees"}))
def test_a_report_is_simpleperfs(scorch, name):
    assert scorch(*REPORTS[name].split(), "-i", DEMO).out == golden(name)


def test_a_callee_graph_is_simpleperfs_but_for_the_shares_that_it_gets_wrong(scorch):
    def without_branch_shares(text):
        return [re.sub(r"^ [ |]*(--([\d.]+%--)? )?", " ", line) for line in text.splitlines()]

    ours = scorch(*REPORTS["report-callees"].split(), "-i", DEMO).out
    assert without_branch_shares(ours) == without_branch_shares(golden("report-callees"))


def test_the_stacks_are_simpleperfs(scorch):
    assert scorch.folded(DEMO) == parse_folded(golden("stackcollapse"))


def test_the_samples_are_simpleperfs(scorch):
    lines = []
    for sample in scorch("script", DEMO).out.split("\n\n")[:SAMPLES_KEPT]:
        head, *frames = sample.splitlines()
        fields = re.fullmatch(r"(.*)\t\d+/(\d+) \[\d+\] (\d+)\.(\d{6}): (\d+) (.*):", head).groups()
        name, tid, seconds, microseconds, period, event = fields
        places = [frame.split(maxsplit=1)[1] for frame in frames]
        lines.append("\t".join([name, tid, seconds + microseconds, period, event, *places]))
    assert lines == golden("samples").splitlines()


def test_a_script_is_perfs(scorch):
    assert scorch(*PERF_SCRIPT.split(), *LINUX_INPUT).out == golden("linux/script")


def test_the_shares_are_perfs(scorch):
    rows = [line.split() for line in golden("linux/report").splitlines() if line]
    # perf also makes a row of the word that ends the chain, which is no address.
    theirs = [row[:3] + row[4:5] for row in rows if not row[4].startswith("0x")]
    assert scorch("report", "--children", "-n", "--sort", "symbol", *LINUX_INPUT).rows == theirs
