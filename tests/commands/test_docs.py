"""The docs stay true: their examples run, print what they show, and their links lead somewhere."""

import re
import shutil
import subprocess

import pytest
from support import DEMO, ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
# An example, and the output that is shown directly after it.
EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\s*^```text\n(.*?)^```\n)?", re.M | re.S)
LINK = re.compile(r"\]\((?!\w+:)([^)#]+)")
CODE = re.compile(r"^```.*?^```|`[^`]*`", re.M | re.S)


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [p for p in PAGES if "```sh\n" in p.read_text()], ids=name_of)
def test_the_examples_run_in_order_and_print_what_is_shown(scorch, page):
    """A line that is shown with "..." has been shortened, and is not looked for."""
    shutil.copy(DEMO, "perf.data")
    env = scorch.env | {"PATH": f"{scorch.path.parent}:{scorch.env['PATH']}"}
    for script, shown in EXAMPLE.findall(page.read_text()):
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            env=env,
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == 0, script + done.stdout
        printed = {line.rstrip() for line in done.stdout.splitlines()}
        for line in shown.splitlines():
            assert re.search(r"\.\.\.|…|^$", line) or line.rstrip() in printed, script + done.stdout


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files(page):
    targets = LINK.findall(CODE.sub("", page.read_text()))
    assert [target for target in targets if not (page.parent / target).exists()] == []
