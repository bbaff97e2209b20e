"""Whole outputs for the demo recording. UPDATE_GOLDEN=1 rewrites them; then read the diff."""

import os

import pytest
from support import DEMO, ROOT

CASES = {
    "report": "report",
    "report-children": "report --children -n --sort dso,symbol",
    "report-csv": "report --csv --sort comm,dso",
    "report-callers": "report -g --sort symbol --percent-limit 10",
    "report-callees": "report -g callee --sort symbol --percent-limit 10 --max-stack 2",
    "stackcollapse": "stackcollapse",
    "script": "script --header --time 0-1%",
}


@pytest.mark.parametrize("name", CASES)
def test_output_is_unchanged(scorch, name):
    golden = ROOT / "tests" / "golden" / f"{name}.txt"
    output = scorch(*CASES[name].split(), "-i", DEMO).out
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(output)
    assert output == golden.read_text()
