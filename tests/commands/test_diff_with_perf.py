"""`scorch diff` on real recordings of a program with a planted slowdown."""

import json
from pathlib import Path

from support.real_perf import build, perf_record

# Each step spins for a set CPU time, so a busy machine does not change the profile.
PROGRAM = """
#include <time.h>
static volatile long sink;
#define STEP(name, milliseconds)                                                          \\
    __attribute__((noinline)) static void name(void)                                      \\
    {                                                                                     \\
        for (clock_t end = clock() + (milliseconds) * 1000; clock() < end;)               \\
            for (long i = 0; i < 50000; i++)                                              \\
                sink += i * __LINE__;                                                     \\
    }
STEP(parse, 100)
STEP(checksum, CHECKSUM_MS)
STEP(render, 60)
int main(void)
{
    parse();
    checksum();
    render();
    return 0;
}
"""


def record(folder, checksum_ms, home):
    Path(folder).mkdir()
    app = build(PROGRAM, f"-DCHECKSUM_MS={checksum_ms}", output=f"{folder}/app")
    perf_record("-N", "-g", "-o", f"{folder}.data", app, home=home)
    return f"{folder}.data"


def test_a_planted_slowdown_is_the_first_row_and_fails_the_gate(scorch, tmp_path):
    before, after = record("old", 40, tmp_path), record("new", 160, tmp_path)

    result = scorch("diff", before, after, "--fail-above", 10, status=3)
    first_row = next(line for line in result.lines if line.startswith(("slower", "faster", "new")))
    assert first_row.split()[0] == "slower" and first_row.split()[-2:] == ["checksum", "app"]

    same = json.loads(scorch("diff", after, after, "--fail-above", 0, "--json").out)
    assert {row["verdict"] for row in same["functions"]} == {"noise"}


def test_each_side_has_its_own_binaries(scorch, tmp_path):
    for side, checksum_ms in ("old", 40), ("new", 160):
        app = build(
            PROGRAM, f"-DCHECKSUM_MS={checksum_ms}", f"-Drender={side}_render", output="app"
        )
        perf_record("-N", "-g", "-o", f"{side}.data", app, home=tmp_path)
        Path(side).mkdir()
        Path("app").rename(f"{side}/app")
    words = "old.data", "new.data", "--before-symfs", "old", "--after-symfs", "new", "--json"
    rows = {r["name"]: r for r in json.loads(scorch("diff", *words).out)["functions"]}
    old, new = rows["old_render"]["self"], rows["new_render"]["self"]
    assert old["before"] > old["after"] == 0 and new["after"] > new["before"] == 0
