"""What comes from another system, or meets a file system that ignores case."""

from pathlib import Path

import pytest
from support.lined_program import record_sources
from support.systems import IGNORES_CASE


def annotated():
    files = [path for path in Path("annotated_files").rglob("*.c*") if path.is_file()]
    return {path.name: path.read_text().rsplit("*/")[-1] for path in files}


def put(path):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(path)


@pytest.mark.parametrize(
    "option",
    ["--source_dirs=src", "--source-map=C:\\Work\\app\\=src", "--source-map=c:/work/app=src"],
)
def test_the_sources_of_a_windows_build_are_found(scorch, option):
    put("src/audio/util.c")
    put("src/video/util.c")
    record_sources("C:\\Work\\app/video\\util.c")
    scorch("annotate", option)
    assert annotated() == {"util.c": "src/video/util.c"}


def test_sources_that_differ_only_in_case_keep_a_file_each(scorch):
    put("mark.c")
    put("MARK.c")
    record_sources("/s/mark.c", "/s/MARK.c")
    if Path("mark.c").samefile("MARK.c"):
        pytest.skip("this file system cannot hold both sources")
    for _ in range(2):
        scorch("annotate", "--source-map=/s=.")
        found = annotated()
        assert sorted(found.values()) == ["MARK.c", "mark.c"]
        assert len({name.lower() for name in found}) == (2 if IGNORES_CASE else 1)
