"""scorch annotate: the summary, the annotated sources and the folder that holds them."""

import os
import random
import textwrap
from pathlib import Path

import pytest
from support import Event, LinuxPerf, Simpleperf
from support.lined_program import add_lined_program

SOURCE = """\
// An example.
void work(void)
{
\tspin();
 \t
}

int main(void) {
    work();
    done();
}"""
FUNCTIONS = {"work": ["/s/a.c:3", "/s/a.c:4"], "main": ["/s/a.c:8", "/s/a.c:9", "/s/a.c:10"]}
HERE = ["--source-map", "/s=."]
OUT = Path("annotated_files")


def record(functions=FUNCTIONS, samples={"main.1;work.1": 3, "main.2": 1}, recorder=Simpleperf):
    recording = recorder()
    recording.comm(100, "app")
    add_lined_program(recording, functions)
    for stack, period in samples.items():
        recording.sample(stack, period=period)
    recording.write()
    return recording


@pytest.fixture
def app():
    Path("a.c").write_text(SOURCE)
    return record()


def rows(scorch, *options):
    """Total and self by the last cell of each row of the summary."""
    lines = scorch("annotate", "--raw-period", "--summary-width=0", "-o", "-", *options).lines
    cells = [[cell.strip() for cell in line.split("|")] for line in lines if line.startswith("|")]
    return {name: (int(total), int(own)) for _, total, own, name, _ in cells if total.isdigit()}


def files_in(folder):
    return sorted(str(p.relative_to(folder)) for p in Path(folder).rglob("*") if p.is_file())


def test_todays_style(scorch, app):
    assert scorch("annotate", *HERE).err == ""
    assert (OUT / "a.c").read_text() == (
        "/* [file] Total 100.00%, Self 100.00% */// An example.\n"
        "                                        void work(void)\n"
        "/* [func] Total 75.00%, Self 75.00%   */{\n"
        "/* Total 75.00%, Self 75.00%          */\tspin();\n"
        " \t\n"
        "                                        }\n"
        "\n"
        "/* [func] Total 100.00%, Self 25.00%  */int main(void) {\n"
        "/* Total 75.00%, Self 0.00%           */    work();\n"
        "/* Total 25.00%, Self 25.00%          */    done();\n"
        "                                        }"
    )


def test_the_old_style(scorch, app):
    scorch("annotate", "--style", "old", *HERE)
    assert (OUT / "a.c").read_text() == (
        "/* [file] acc_p: 100.000000%, p: 100.000000% */// An example.\n"
        "                                               void work(void)\n"
        "/* [func] acc_p: 75.000000%, p: 75.000000%   */{\n"
        "/* acc_p: 75.000000%, p: 75.000000%          */\tspin();\n"
        " \t\n"
        "                                               }\n"
        "\n"
        "/* [func] acc_p: 100.000000%, p: 25.000000%  */int main(void) {\n"
        "/* acc_p: 75.000000%, p: 0.000000%           */    work();\n"
        "/* acc_p: 25.000000%, p: 25.000000%          */    done();\n"
        "                                               }"
    )
    assert (OUT / "summary").read_text() == (
        "total period: 4\n\n"
        "dso /app: accumulated_period: 100.000000%, period: 100.000000%\n\n"
        "file ./a.c: accumulated_period: 100.000000%, period: 100.000000%\n\n\n"
        "./a.c: accumulated_period: 100.000000%, period: 100.000000%\n"
        "\tfunction (main): line 8, accumulated_period: 100.000000%, period: 25.000000%\n"
        "\tfunction (work): line 3, accumulated_period: 75.000000%, period: 75.000000%\n\n"
        "\tline 4: accumulated_period: 75.000000%, period: 75.000000%\n"
        "\tline 9: accumulated_period: 75.000000%, period: 0.000000%\n"
        "\tline 10: accumulated_period: 25.000000%, period: 25.000000%\n"
    )


def test_a_java_method_is_noted_on_the_line_before_its_code(scorch):
    Path("A.java").write_text("class A {\nvoid f() {\nx();\ny();\n")
    record({"f": ["/s/A.java:3", "/s/A.java:4"]}, {"f.0": 1, "f.1": 123456789012})
    scorch("annotate", "--raw-period", *HERE)
    assert (OUT / "A.java").read_text() == (
        "/* [file] Total 123456789013, Self 123456789013 */class A {\n"
        "/* [func] Total 123456789013, Self 123456789013 */void f() {\n"
        "/* Total 1, Self 1                              */x();\n"
        "/* Total 123456789012, Self 123456789012        */y();\n"
    )
    assert rows(scorch)["line 4"] == (123456789012, 123456789012)


def test_the_function_touched_later_has_a_shared_line(scorch):
    Path("a.c").write_text("\nf(){} g(){}\n")
    record({"f": ["/s/a.c:2"], "g": ["/s/a.c:2"]}, {"g.0": 1, "f.0": 5})
    scorch("annotate", "--raw-period", *HERE)
    assert (OUT / "a.c").read_text().endswith("/* [func] Total 5, Self 5 */f(){} g(){}\n")


def test_sources_pass_through_byte_for_byte(scorch):
    Path("a.c").write_bytes(b"// caf\xe9\r\n\r\n\x00\xff\rx\r\n")
    record({"f": ["/s/a.c:1", "/s/a.c:4"]}, {"f.1": 1})
    scorch("annotate", "--raw-period", *HERE)
    assert (OUT / "a.c").read_bytes() == (
        b"/* [file] Total 1, Self 1 */// caf\xe9\r\n\r\n"
        b"                            \x00\xff\r"
        b"/* Total 1, Self 1        */x\r\n"
    )


def test_the_summary_wraps_at_80_columns(scorch):
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library(f"/data/app/com.example.{'long' * 8}-build/lib/{'x' * 70}.so", ["f"])
    recording.sample("f")
    recording.write()
    scorch("annotate")
    assert (OUT / "summary").read_text() == (
        "total period: 1\n\n"
        "+---------+---------+----------------------------------------------------------+\n"
        "| Total   | Self    | DSO                                                      |\n"
        "+---------+---------+----------------------------------------------------------+\n"
        "| 100.00% | 100.00% | /data/app/com.example.longlonglonglonglonglonglonglong-b |\n"
        "|         |         | uild/lib/xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx |\n"
        "|         |         | xxxxxxxxxxxxxxxxxxxxxxx.so                               |\n"
        "+---------+---------+----------------------------------------------------------+\n\n"
        "+-------+------+-------------+\n"
        "| Total | Self | Source File |\n"
        "+-------+------+-------------+\n\n"
    )


@pytest.mark.parametrize("width", [4, 9, 20])
def test_cells_wrap_as_textwrap_does(scorch, width):
    draw = random.Random(width)
    pieces = ["a", "bc", "é", "1", "-", "--", " ", "/", ".", "longer_word"]
    names = sorted({f"/{''.join(draw.choices(pieces, k=14))}x" for _ in range(300)})
    recording = Simpleperf()
    recording.comm(100, "app")
    for name in names:
        recording.library(name, ["f"])
        recording.sample("f")
    recording.write()
    table_width = 10 + min(width, 5) + min(width, 4) + width
    summary = scorch("annotate", "--raw-period", "--summary-width", table_width, "-o", "-").out
    table = summary.split("\n\n")[1]
    found = [
        [line.split("|")[3].strip() for line in row.splitlines()[:-1]]
        for row in table.split("+\n")[2:]
    ]
    assert found == [[line.strip() for line in textwrap.wrap(name, width)] for name in names]


def test_recursion_counts_once(scorch):
    record(samples={"main.1;work.1;main.1;work.1": 2})
    found = rows(scorch)
    assert (found["line 4"], found["line 9"], found["work (line 3)"]) == ((2, 2), (2, 0), (2, 2))


def test_a_return_address_of_linux_perf_is_charged_to_its_call(scorch):
    record(samples={"main.2;work.1": 1}, recorder=LinuxPerf)
    assert [name for name in rows(scorch) if name.startswith("line")] == ["line 4", "line 9"]


def test_dso_skips_frames_and_samples(scorch, app):
    app.library("/libc.so", ["read"])
    app.sample("main.2;read", period=10)
    app.sample("read", period=100)
    app.write()
    assert rows(scorch, "--dso", "/app")["line 10"] == (11, 1)
    assert scorch("annotate", "--dso", "/app", "-o", "-").lines[0] == "total period: 14"
    assert "no sample is in a binary that --dso names" in scorch("annotate", "--dso", "app").err


def test_inputs_add_up_and_events_do_not(scorch):
    recording = Simpleperf(Event("cpu-clock"), Event("page-faults"))
    recording.comm(100, "app")
    add_lined_program(recording, FUNCTIONS)
    recording.sample("work.1", period=5)
    recording.sample("work.1", period=70, event=1)
    recording.write()
    recording.write("again.data")
    assert rows(scorch, "-i", "perf.data", "again.data")["line 4"] == (10, 10)
    assert rows(scorch, "--event", "page-faults")["line 4"] == (70, 70)


def test_comm_is_exact_in_the_old_style(scorch, app):
    def total(*options):
        return scorch("annotate", "-o", "-", *options).lines[0]

    assert total("--comm", "ap") == total("--style=old", "--comm", "app") == "total period: 4"
    assert total("--style=old", "--comm", "ap") == "total period: 0"


def test_the_source_with_the_most_alike_folder_is_taken(scorch, tmp_path):
    for path in ["tree/other/a.c", "tree/s/a.c"]:
        Path(path).parent.mkdir(parents=True)
        Path(path).write_text(SOURCE)
    record()
    assert str(tmp_path / "tree/s/a.c") in rows(scorch, "-s", "tree")
    assert "missing: cannot search for sources" in scorch.refuses("annotate", "-s", "missing")


def test_an_annotated_copy_is_not_taken_for_the_source(scorch):
    Path("src").mkdir()
    Path("src/a.c").write_text(SOURCE)
    record()
    scorch("annotate", "-s", ".")
    first = (OUT / "summary").read_text()
    scorch("annotate", "-s", ".")
    assert (OUT / "summary").read_text() == first


def test_the_longest_source_map_applies_to_whole_names(scorch):
    record({"f": ["/s/t/a.c:1", "/s/tt/b.c:1"]}, {"f.0": 1, "f.1": 1})
    assert {"/x/a.c", "/y/tt/b.c"} <= set(
        rows(scorch, "--source-map=/s/t/=/x", "--source-map=/s=/y")
    )
    assert "OLD=NEW" in scorch.refuses("annotate", "--source-map", "/s", status=2)


def test_only_its_own_files_are_replaced_or_removed(scorch, app):
    scorch("annotate", *HERE)
    (OUT / "notes").write_text("mine")
    scorch("annotate")
    assert files_in(OUT) == [".scorch-manifest", "notes", "summary"]

    (OUT / "a.c").write_text("mine")
    summary = (OUT / "summary").read_text()
    assert "a.c: something that scorch did not write" in scorch.refuses("annotate", *HERE)
    assert ((OUT / "a.c").read_text(), (OUT / "summary").read_text()) == ("mine", summary)
    scorch.refuses("annotate", "-o", ".", *HERE)
    assert Path("a.c").read_text() == SOURCE


def test_a_recorded_path_cannot_leave_the_folder(scorch, tmp_path):
    Path("a.c").write_text(SOURCE)
    record({"f": [f"/s/../{tmp_path.name}/a.c:3"]}, {"f.0": 1})
    scorch("annotate", "-o", "out", *HERE)
    assert files_in("out") == [".scorch-manifest", f"__/{tmp_path.name}/a.c", "summary"]


def test_a_folder_of_sources_may_be_called_summary(scorch):
    Path("summary").mkdir()
    for name in "ab":
        Path(f"summary/{name}.c").write_text(SOURCE)
    record({"f": ["summary/a.c:3", "summary/b.c:3"]}, {"f.0": 1, "f.1": 1})
    for _ in range(2):
        scorch("annotate", "--source-map", f"{Path.cwd()}=")
        assert files_in(OUT) == [".scorch-manifest", "summary", "summary~/a.c", "summary~/b.c"]


def test_links_and_a_forged_manifest_do_not_lead_out(scorch, app, tmp_path):
    scorch("annotate")
    (OUT / "link").symlink_to(tmp_path)
    with (OUT / ".scorch-manifest").open("a") as manifest:
        manifest.write(f"../a.c\nlink/a.c\n{tmp_path}/a.c\na.c\n")
    (OUT / "a.c").symlink_to("../a.c")
    scorch.refuses("annotate", *HERE)
    scorch("annotate")
    assert Path("a.c").read_text() == SOURCE


def test_missing_and_newer_sources_are_pointed_out(scorch, app):
    assert "/s/a.c: source not found" in scorch("annotate").err
    os.utime("binary_cache/app", (0, 0))
    assert "./a.c: newer than the binary" in scorch("annotate", *HERE).err
    assert "./a.c: newer than the binary" in scorch("annotate", "--symbol", "work", *HERE).err


@pytest.mark.parametrize("source", ["/proc/self/status", "huge.c"])
def test_what_cannot_be_a_source_is_not_read(scorch, source):
    with open("huge.c", "wb") as huge:
        huge.truncate((64 << 20) + 1)
    record({"f": [f"{source}:1"]}, {"f.0": 1})
    assert f"{source}: source not found" in scorch("annotate").err
    assert files_in(OUT) == [".scorch-manifest", "summary"]


def test_an_unreadable_binary_is_named_and_the_rest_is_finished(scorch, app):
    add_lined_program(app, {"other": ["/s/b.c:1"]}, "broken").write_bytes(b"\x7fELF cut short")
    app.sample("main.2;other.0")
    app.write()
    assert "/broken: skipped" in scorch("annotate", *HERE).err
    assert (OUT / "a.c").exists()


def test_it_ends_with_the_hottest_lines(scorch, app):
    assert scorch("annotate", *HERE).out == (
        "Wrote the summary and 1 annotated source to annotated_files\n\n"
        "   Self    Total  Hottest lines\n"
        " 75.00%   75.00%  a.c:4 in work   spin();\n"
        " 25.00%   25.00%  a.c:10 in main  done();\n"
        "          75.00%  a.c:9 in main   work();\n"
    )


def test_the_hottest_lines_align_whatever_their_files_are_called(scorch):
    for name in ("a.c", "é.c"):
        Path(name).write_text(SOURCE)
    record({"f": ["/s/a.c:4", "/s/é.c:4"]}, {"f.0": 2, "f.1": 1})
    assert [line[18:] for line in scorch("annotate", *HERE).lines[-2:]] == [
        "a.c:4 in f  spin();",
        "é.c:4 in f  spin();",
    ]


@pytest.mark.parametrize("style", ["new", "old"])
def test_the_summary_spells_out_control_characters(scorch, style):
    record({"f": [r"/s/\033[2J.c:1"]}, {"f.0": 1})
    summary = scorch("annotate", "-o", "-", "--style", style).out
    assert r"/s/\x1b[2J.c" in summary and "\x1b" not in summary


def test_a_table_cannot_be_too_narrow(scorch, app):
    assert "at least 13" in scorch.refuses("annotate", "--summary-width", 12, status=2)
    lines = scorch("annotate", "--summary-width", 13, "-o", "-").lines
    assert {len(line) for line in lines[1:]} == {0, 13}
