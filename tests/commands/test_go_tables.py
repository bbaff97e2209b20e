"""Names, lines and inlined calls from the table in a stripped Go binary."""

from pathlib import Path

import pytest
from support import LinuxPerf
from support.go_table import TEXT, go_program
from support.source_lines import lines_of


@pytest.mark.parametrize("release, data_word", [(16, 40), (18, 38), (20, 40), (20, 43)])
def test_each_version_of_the_table(scorch, release, data_word):
    Path("binary_cache").mkdir()
    Path("binary_cache/app").write_bytes(go_program(release, data_word))
    recording = LinuxPerf()
    recording.comm(100, "app")
    recording.mmap("/app", 0x7000, 0x1000)
    for weight, offset in ((1, 15), (10, 16), (100, 32)):
        recording.sample([0x7000 + TEXT + offset], period=weight)
    recording.write()
    assert scorch.folded() == {"app;main.run": 11, "app;unknown": 100}
    found = lines_of(scorch, "--inline", weight="total")
    assert found["main.run", "/app/main.go:10"] == 11 and found["main.mix", "/app/mix.go:5"] == 10
    annotated = scorch("annotate")
    assert "mix.go:5 in main.mix" in annotated.out and "no line tables" not in annotated.err
