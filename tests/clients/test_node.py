"""The lines and instructions in the jitdump of a real Node.js."""

import shutil
from pathlib import Path

import pytest
from support.real_perf import perf_record
from support.source_lines import NO_LINE, lines_of

NODE = [shutil.which("node"), "--perf-prof", "--always-sparkplug"]
SCRIPT = """function spin(a) {
  for (let i = 0; i < 2e6; i++)
    a = Math.imul(a ^ (a >>> 7), 40503) + i | 0;
  return a;
}
for (let round = 0; round < 40; round++) spin(round);
"""


@pytest.mark.parametrize("name", ["my spin.js", "spin.mjs"])
def test_the_loop_has_its_lines(scorch, tmp_path, name):
    Path(name).write_text(SCRIPT)
    perf_record("-k", 1, *NODE, name, home=tmp_path)
    found = {at: weight for (name, at), weight in lines_of(scorch).items() if "*spin " in name}
    in_loop = sum(found.get(f"{Path(name).resolve()}:{line}", 0) for line in (2, 3))
    assert in_loop > 0.9 * sum(found.values())
    assert "mul" in scorch("annotate", "--symbol", r"\*spin ", "--asm").out.replace("Math.imul", "")


def test_code_from_another_file_gets_no_line_of_this_one(scorch, tmp_path):
    Path("mix.js").write_text("\n" * 50 + "exports.mix = a => Math.imul(a, 40503) % 65521;\n")
    script = SCRIPT.replace("Math.imul(a ^ (a >>> 7), 40503)", "mix(a ^ (a >>> 7))")
    Path("app.js").write_text("const { mix } = require('./mix.js');\n" + script)
    perf_record("-k", 1, *NODE, "app.js", home=tmp_path)
    found = {at for (name, at) in lines_of(scorch) if "*spin " in name}
    own = {f"{Path('app.js').resolve()}:{line}" for line in range(2, 7)}
    assert found & own and found - own <= {NO_LINE, f"{Path('mix.js').resolve()}:51"}
