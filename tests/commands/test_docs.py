"""The docs stay true: their examples run, print what they show, and their links lead somewhere."""

import re
import shutil

import pytest
from support import DEMO, ROOT
from support.examples import run_examples

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
# The guides record programs, and are run in tests/clients.
WITH_EXAMPLES = [p for p in PAGES if "```sh\n" in p.read_text() and p.parent.name != "guides"]
LINK = re.compile(r"\]\((?!\w+:)([^)#]+)")
CODE = re.compile(r"^```.*?^```|`[^`]*`", re.M | re.S)


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name_of)
def test_the_examples_run_in_order_and_print_what_is_shown(scorch, page):
    """A line that is shown with "..." has been shortened, and is not looked for."""
    shutil.copy(DEMO, "perf.data")
    for shown, output in run_examples(scorch, page):
        printed = {line.rstrip() for line in output.splitlines()}
        for line in shown:
            assert re.search(r"\.\.\.|…|^$", line) or line.rstrip() in printed, output


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files(page):
    targets = LINK.findall(CODE.sub("", page.read_text()))
    assert [target for target in targets if not (page.parent / target).exists()] == []
