"""The lines of interpreted Java and Kotlin, from an APK and an R8 mapping."""

import base64
import gzip
import random
import re
import zlib
from pathlib import Path

import pytest
from support import ROOT, FileType, Simpleperf, Symbol
from support.dex import Class, Method, dex_file, write_zip
from support.real_perf import run
from support.simpleperf import PROT_JIT
from support.source_lines import NO_LINE, lines_of

APK, BASE, COMPILED = "/data/app/shop/base.apk", 0x100000, 0x5008
CART = Class(
    "com.shop.Cart", "Cart.java", [Method("add", [(0, 3), (4, 5), (9, 4)]), Method("bare")]
)
ADD, CART_FILE = "com.shop.Cart.add", "com/shop/Cart.java"
SOURCE = "package com.shop;\nclass Cart {\n  void add() {\n    second();\n    first();\n  }\n}\n"


def record(dex, *stacks, path=APK + "!/classes.dex", offset=0):
    """A frame is a name, or a method's number and a unit. The stacks weigh 1, 10, 100..."""
    symbols = [symbol._replace(vaddr=symbol.vaddr + offset) for symbol in dex.symbols]
    recording = Simpleperf()
    recording.comm(100, "app")
    recording.library("/apex/lib64/libart.so", ["nterp_helper", "ExecuteSwitchImplAsm"])
    recording.mmap(path, BASE, 0x100000)
    recording.store_symbols(path, symbols, FileType.DEX, offset=offset)
    cache = "/data/perf.data_jit_app_cache:0-512"
    recording.mmap(cache, 0x5000, 0x200, prot=PROT_JIT | 5)
    recording.store_symbols(cache, [Symbol(0x5000, 0x100, symbols[0].name)])
    for number, stack in enumerate(stacks):
        frames = [
            BASE + symbols[frame[0]].vaddr + 2 * frame[1] if isinstance(frame, tuple) else frame
            for frame in stack
        ]
        recording.sample(frames, period=10**number)
    recording.write()


def install(dex, path="binary_cache" + APK):
    write_zip(path, {"classes.dex": dex.image})


def lines(scorch, *flags, weight="self"):
    return lines_of(scorch, "--no-show-art-frames", "--merge-jit", *flags, weight=weight)


def test_each_unit_has_the_last_line_at_or_before_it(scorch):
    choice = random.Random(5)
    table = [(unit, choice.randrange(1, 40)) for unit in sorted(choice.sample(range(2, 200), 25))]
    dex = dex_file([Class("a.B", "B.kt", [Method("run", table, units=200)])])
    units = [1, *choice.sample(range(200), 14)]
    record(dex, *([(0, unit), "nterp_helper"] for unit in units))
    install(dex)
    expected = {}
    for number, unit in enumerate(units):
        earlier = [f"a/B.kt:{line}" for at, line in table if at <= unit]
        key = ("a.B.run", earlier[-1] if earlier else NO_LINE)
        expected[key] = expected.get(key, 0) + 10**number
    assert lines(scorch) == expected


@pytest.mark.parametrize(
    "place, flags",
    [
        ("binary_cache" + APK, []),
        ("root" + APK, ["--symfs", "root"]),
        ("project/app/build/outputs/apk/debug/app-debug.apk", ["--symdir", "project"]),
    ],
)
@pytest.mark.parametrize(
    "path, offset",
    [(APK + "!/classes.dex", 0), (APK, 0x2000), ("/data/app/shop/oat/arm64/base.vdex", 0x40)],
)
def test_the_apk_is_found(scorch, place, flags, path, offset):
    dex = dex_file([CART])
    record(dex, [(0, 4)], path=path, offset=offset)
    install(dex, place)
    assert lines(scorch, *flags) == {(ADD, f"{CART_FILE}:5"): 1}


def test_a_vdex_with_ordinary_dex(scorch):
    dex = dex_file([CART])
    record(dex, [(0, 9)], path="/base.vdex", offset=0x40)
    Path("binary_cache").mkdir()
    Path("binary_cache/base.vdex").write_bytes(b"vdex".ljust(0x40, b"\0") + dex.image)
    assert lines(scorch) == {(ADD, f"{CART_FILE}:4"): 1}


@pytest.mark.parametrize(
    "methods",
    [
        [CART.methods[0]._replace(units=18), CART.methods[1]],
        [CART.methods[0], Method("bart")],
        [CART.methods[0], Method("bare", units=15)],
    ],
    ids=["moved", "renamed", "resized"],
)
def test_another_build_gives_no_line(scorch, methods):
    record(dex_file([CART]), [(0, 4)])
    install(dex_file([CART._replace(methods=methods)]))
    assert lines(scorch) == {(ADD, NO_LINE): 1}
    assert "the APK that ran was not found" in scorch("annotate", "--symbol", "add").out


def record_mixed():
    dex = dex_file([CART])
    switched = [(0, 0), "ExecuteSwitchImplAsm", "nterp_helper"]
    record(dex, [(0, 0), "nterp_helper"], switched, [COMPILED], [(0, 4)])
    install(dex)
    Path("src/other").mkdir(parents=True)
    Path("src/Cart.java").write_text(SOURCE)
    Path("src/other/Cart.java").write_text(SOURCE.replace("com.shop", "other").upper())


def test_frames_that_only_name_their_method_have_no_line(scorch):
    record_mixed()
    placed = {(ADD, f"{CART_FILE}:3"): 1, (ADD, f"{CART_FILE}:5"): 1000}
    assert lines(scorch) == placed | {(ADD, NO_LINE): 110}
    assert scorch.folded("--inline") == {f"app;{ADD}": 1111}


def test_compiled_code_is_not_charged_to_the_line_that_entered_it(scorch):
    dex = dex_file([CART])
    record(dex, [(0, 4), "nterp_helper", COMPILED], [(0, 4), "nterp_helper"])
    install(dex)
    assert lines(scorch, weight="total") == {(ADD, NO_LINE): 1, (ADD, f"{CART_FILE}:5"): 10}
    assert scorch.folded("--inline") == {f"app;{ADD}": 11}


def test_the_listing_says_how_much_has_no_line_and_why(scorch):
    record_mixed()
    listing = scorch("annotate", "--symbol", ADD, "-s", "src", "--raw-period").lines
    rows = [" ".join(line.split()) for line in listing]
    reasons = [
        "100 100 No line: ART compiled it, and the recording has no lines for that.",
        "10 10 No line: ART's switch interpreter shows only the start of a method.",
    ]
    assert rows[1].startswith(f"1111 1111 {ADD}") and rows[2:4] == reasons
    assert "1 1 3 void add() {" in rows and "1000 1000 5 first();" in rows
    ranked = [" ".join(line.split()) for line in scorch("annotate", "--raw-period").lines]
    assert set(reasons) < set(ranked)


def test_a_namesake_in_another_package_is_not_the_source(scorch):
    record_mixed()
    listing = scorch("annotate", "--symbol", ADD, "-s", "src/other").out
    assert "not found" in listing and "FIRST" not in listing


def test_the_page_and_pprof_have_the_lines(scorch):
    record_mixed()
    scorch("flamegraph", "--source", "-s", "src", "--no-browser", "-o", "page.html")
    packed = max(re.findall(r"[\w+/=]+(?=\s*</script>)", Path("page.html").read_text()), key=len)
    data = zlib.decompress(base64.b64decode(packed))
    assert b'[5,"    first();",1000,1000]' in data
    assert (
        b'"unplaced":[["ART compiled it, and the recording has no lines for that",100,100],' in data
    )
    scorch("export", "--format", "pprof", "-o", "out.pb.gz")
    assert CART_FILE.encode() in gzip.decompress(Path("out.pb.gz").read_bytes())


def test_the_library_has_the_lines(scorch):
    if scorch.is_sanitized:
        pytest.skip("the program is built without sanitizers")
    record_mixed()
    source, built = Path(__file__).parent / "library" / "lines.c", scorch.path.parent
    flags = [f"-I{ROOT}/include", f"-L{built}", f"-Wl,-rpath,{built}", "-lscorch"]
    run("cc", source, *flags, "-o", "lines")
    expected = [f"1 {CART_FILE}:3", f"10 {NO_LINE}", f"100 {NO_LINE}", f"1000 {CART_FILE}:5"]
    assert run("./lines").decode().splitlines() == expected


@pytest.mark.parametrize("row", ["7#1:101,3", "7#1,3:101"])
def test_a_kotlin_inline_function_is_charged_to_its_call(scorch, row):
    source_map = f"SMAP\nA.kt\n*S Kotlin\n*L\n1#1,100:1\n50#2,3:101\n*S KotlinDebug\n*L\n{row}\n*E"
    dex = dex_file([Class("A", "A.kt", [Method("f", [(0, 6), (2, 103)])], source_map)])
    record(dex, [(0, 0)], [(0, 2)])
    install(dex)
    assert lines(scorch) == {("A.f", "A.kt:6"): 1, ("A.f", "A.kt:7"): 10}


BY_PC = [(unit, unit + 1) for unit in range(16)]
MARKER = '~~R8{"backend":"dex","compilation-mode":"release","pg-map-id":"1a2b"}'
SHRUNK = [
    Class("a.a", "SourceFile", [Method("a", [(0, 1), (8, 2)]), Method("a", [(0, 3), (8, 4)])]),
    Class("a.b", "SourceFile", [Method("b", BY_PC), Method("c", [(0, 1)])]),
    Class("a.c", "SourceFile", [Method("a", [(0, 1), (8, 2)])]),
]
MAPPING = """\
# pg_map_id: 1a2b
app.Disk -> a.a:
    1:2:void load():20:21 -> a
    3:4:void save(int):40:41 -> a
app.Sum$Part -> a.b:
# {"id":"sourceFile","fileName":"Sums.kt"}
    1:6:void total():60:60 -> b
    7:12:long lib.Tax.round(long):15:15 -> b
    7:12:long tax(long):9 -> b
    7:12:void total():62 -> b
    1:1:void show():0:0 -> c
      # {"id":"com.android.tools.r8.outlineCallsite","positions":{"1":2,"2":3}}
    2:2:void show():81:81 -> c
    3:3:void lib.Tax.name():30:30 -> c
    3:3:void show():84 -> c
app.Sum$$Outline0 -> a.c:
# {"id":"sourceFile","fileName":"R8$$SyntheticClass"}
    1:2:void m():0:1 -> a
      # {"id":"com.android.tools.r8.outline"}
lib.Tax -> R8$$REMOVED$$CLASS$$0:
# {"id":"sourceFile","fileName":"Money.kt"}
"""
MAPPED = ["--proguard-mapping-file", "mapping.txt"]


def record_shrunk(*stacks, mapping=MAPPING):
    dex = dex_file(SHRUNK, MARKER)
    record(dex, *stacks)
    install(dex)
    Path("mapping.txt").write_text(mapping)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_line_picks_the_method(scorch, ending):
    switched = [(1, 0), "ExecuteSwitchImplAsm"]
    record_shrunk([(0, 8)], [(1, 0)], switched, [COMPILED], mapping=MAPPING.replace("\n", ending))
    assert lines(scorch, *MAPPED) == {
        ("app.Disk.load", "app/Disk.java:21"): 1,
        ("app.Disk.save", "app/Disk.java:40"): 10,
        ("app.Disk.save", NO_LINE): 100,
        ("app.Disk.load|save", NO_LINE): 1000,
    }
    assert scorch.folded(*MAPPED)["app;app.Disk.save"] == 110


def test_what_r8_inlined_comes_back(scorch):
    record_shrunk([(2, 5)], [(2, 6)], [(2, 13)])
    assert lines(scorch, *MAPPED, "--inline", weight="total") == {
        ("app.Sum$Part.total", "app/Sums.kt:60"): 1,
        ("app.Sum$Part.total", "app/Sums.kt:62"): 10,
        ("app.Sum$Part.tax", "app/Sums.kt:9"): 10,
        ("lib.Tax.round", "lib/Money.kt:15"): 10,
        ("app.Sum$Part.total", NO_LINE): 100,
    }
    assert scorch.folded(*MAPPED) == {"app;app.Sum$Part.total": 111}


def test_an_outline_is_charged_to_the_line_that_it_came_from(scorch):
    call = [(3, 0), "nterp_helper"]
    record_shrunk([*call, (4, 0)], [*call, (4, 8)], [*call, (4, 0), "ExecuteSwitchImplAsm"])
    assert lines(scorch, *MAPPED, "--inline", weight="total") == {
        ("app.Sum$Part.show", "app/Sums.kt:81"): 1,
        ("app.Sum$Part.show", "app/Sums.kt:84"): 10,
        ("lib.Tax.name", "lib/Money.kt:30"): 10,
        ("app.Sum$Part.show", NO_LINE): 100,
        ("app.Sum$$Outline0.m", NO_LINE): 111,
    }
    listing = scorch("annotate", *MAPPED, "--symbol", "show", "--raw-period").lines
    assert ["10", "84"] in [line.split()[-2:] for line in listing]


def test_renumbered_lines_need_the_mapping_of_their_build(scorch):
    record_shrunk([(0, 8)], mapping=MAPPING.replace("1a2b", "ffff"))
    assert lines(scorch) == {("a.a.a", NO_LINE): 1}
    assert "give --proguard-mapping-file" in scorch("annotate").out
    assert lines(scorch, *MAPPED) == {("app.Disk.load|save", NO_LINE): 1}
    assert "from another build" in scorch("annotate", *MAPPED).out


def test_a_mapping_without_ranges_keeps_the_lines(scorch):
    dex = dex_file([Class("a.a", "SourceFile", [Method("a", [(0, 33)]), Method("b", [(0, 44)])])])
    record(dex, [(0, 1)], [(1, 1)])
    install(dex)
    Path("mapping.txt").write_text("x.Y -> a.a:\n void f() -> a\n void g() -> b\n int h() -> b\n")
    assert lines(scorch, *MAPPED) == {("x.Y.f", "x/Y.java:33"): 1, ("x.Y.g|h", NO_LINE): 10}
