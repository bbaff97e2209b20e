"""The lines and instructions in the jitdump of a real Node.js."""

import shutil
from pathlib import Path

from support.real_perf import perf_record
from support.source_lines import lines_of

SCRIPT = """function spin(a) {
  for (let i = 0; i < 2e6; i++)
    a = Math.imul(a ^ (a >>> 7), 40503) + i | 0;
  return a;
}
for (let round = 0; round < 40; round++) spin(round);
"""


def test_the_loop_has_its_lines(scorch, tmp_path):
    Path("spin.js").write_text(SCRIPT)
    load = "vm.runInThisContext(fs.readFileSync('spin.js', 'utf8'), 'spin.js')"
    flags = ["--perf-prof", "--no-turbo-inlining", "-e", load]
    perf_record("-k", 1, shutil.which("node"), *flags, home=tmp_path)
    found = {at: weight for (name, at), weight in lines_of(scorch).items() if "*spin " in name}
    assert found["spin.js:3"] + found.get("spin.js:2", 0) > 0.9 * sum(found.values())
    assert "mul" in scorch("annotate", "--symbol", r"\*spin ", "--asm").out.replace("Math.imul", "")
