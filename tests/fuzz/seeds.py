"""The inputs that each fuzz target starts from, made with the builders that the tests use."""

import gzip
from typing import Callable, Iterable

from support import Simpleperf, Symbol, elf_file
from support import jitdump as jit
from support.dex import Class, Method, dex_file
from support.encoding import pad, protobuf_field, sized, u32, varint, zstd
from support.go_table import MAGICS, go_program

from .debug_files import debug_files, frame_tables, sframe_table
from .recordings import recordings, small_library, with_tasks

COMMAND_CHOICES = 32
Seeds = Callable[[], Iterable[bytes]]
SEEDS: dict[str, Seeds] = {}


def target(function: Seeds) -> Seeds:
    SEEDS[function.__name__] = function
    return function


@target
def expression() -> Iterable[bytes]:
    breg13, deref, lit3, shl, bra, dup, plus = 0x7D, 0x06, 0x33, 0x24, 0x28, 0x12, 0x22
    for word_size in (0, 1):
        yield bytes([word_size, breg13, 8, deref, lit3, shl])
        yield bytes([word_size, lit3, dup, bra, 1, 0, plus])


@target
def exidx() -> Iterable[bytes]:
    index = u32(0, 0x8001ABB0, 0xF8, 12, 0xFF0, 12)
    yield sized(index) + u32(0x8101B108, 0xC981A8B0, 0x1234, 0x01B20197, 0x8400B0B0)


@target
def folded() -> Iterable[bytes]:
    yield b"# note\napp;main;work 7\napp;main;read_[k] 2\nrun_[j];inlined_[i] 1"
    yield "\ufeffa b;é 18446744073709551615\r\n\r\nc 1 \r\n".encode()
    yield b"a;b 0.25\n 4.\nStopped\na;c 1 2\nd 99999999999999.0000005"


@target
def script() -> Iterable[bytes]:
    chain = b"\tffffffff816d3c67 f(int)+0x17 (inlined)\n  a.c:1\n"
    chain += b"\t            1146 a[+1f] (/a (b))\n\n"
    header = b"# ========\n# arch : arm64\n# cmdline : a b\n"
    yield header + b"an app 1/2 [003] K 1.5: 9 cpu-clock:u: \n" + chain
    yield b"a 1 0.1: PERF_RECORD_COMM: a\n a -1 1.5: e:f: x=1           401136 [unknown] (/a)\n"
    yield b"a 1          9 \n" + chain
    yield chain * 2


@target
def text_file() -> Iterable[bytes]:
    text = "a;\U0001f525 1\n" * 9
    for content in (text.encode(), text.encode("utf-16")):
        yield from (content, gzip.compress(content, mtime=0) * 2, zstd(content) * 2)


@target
def trace() -> Iterable[bytes]:
    def message(number: int, *values: int | bytes) -> bytes:
        fields = (protobuf_field(n, value) for n, value in enumerate(values, 1))
        return protobuf_field(number, b"".join(fields))

    frame = protobuf_field(1, 0x40) + protobuf_field(2, 1) + protobuf_field(4, 2)
    records = [
        message(5, b"cpu-clock", b"com.example", b"debuggable", b"34", b"user", 1),
        message(1, 1000, 7, frame, 250),
        message(6, 1, 2000, 7),
        message(2, 1, 3),
        message(3, 1, b"/system/lib64/libc.so", b"work()", b"_Z4workv"),
        message(4, 7, 7, b"app"),
    ]
    yield b"SIMPLEPERF\1\0" + b"".join(map(sized, records)) + u32(0)


@target
def perf_map() -> Iterable[bytes]:
    yield b"7f0000001000 40 LazyCompile:~main a.js:1\r\n0x7f0000001040 0x10 stub\n\nbad line"


@target
def jitdump() -> Iterable[bytes]:
    records = jit.lines(0x1000, [(0x40, "a.js", 3), (0x42, b"\xff", 4), (0x44, "é.js", 1)])
    records += jit.unwinding(bytes(24), bytes(20)) + jit.load(5, 0x1000, "run", bytes(0x48))
    records += jit.move(6, 0x2000, 0x48) + jit.record(3, 7, b"")
    yield jit.header() + records
    yield jit.header(jit.V8_PADDING) + records


@target
def go_table() -> Iterable[bytes]:
    return map(go_program, MAGICS)


@target
def proguard() -> Iterable[bytes]:
    yield b"""a.a.a a.a.b a.b.c a.a.missing
# {"id":"com.android.tools.r8.mapping","version":"2.2"}
# pg_map_id: 12ab
com.example.Main -> a.a:
# {"id":"sourceFile","fileName":"Main.kt"}
    int count -> a
    1:3:void inlined(int):10:12 -> a
    1:3:void com.example.Other.run(int):20 -> a
    4:4:void overload():30:30 -> a
    5:5:void overload():0 -> a
      # {"id":"com.android.tools.r8.outlineCallsite","positions":{"1":4,"2":2}}
    void lambda$0() -> b
      # {"id":"com.android.tools.r8.synthesized"}
com.example.Main$$Outline0 -> a.b:
# {"id":"com.android.tools.r8.synthesized"}
    1:2:int outline():0:1 -> c
      # {"id":"com.android.tools.r8.outline"}
"""


@target
def kallsyms() -> Iterable[bytes]:
    yield b"ffffffff81000000 T _stext\nffffffff81000040 t read\r\nffffffff82000000 D data\n"
    yield b"0000000000000000 T hidden\nffffffffc0000000 t probe\t[driver]\nbad\n10 W $x"


@target
def elf() -> Iterable[bytes]:
    yield elf_file([Symbol(0x1000, 0x20, "main"), Symbol(0x1010, 0, "label")], bytes(range(20)))
    yield small_library()
    yield small_library("-fno-asynchronous-unwind-tables")
    yield small_library("-fno-asynchronous-unwind-tables", "-gz")


@target
def dwarf() -> Iterable[bytes]:
    return debug_files()


@target
def cfi() -> Iterable[bytes]:
    return frame_tables()


@target
def sframe() -> Iterable[bytes]:
    return [sframe_table(version, is_arm64) for version in (1, 2) for is_arm64 in (False, True)]


@target
def dex() -> Iterable[bytes]:
    """One class, a.B, with a field and the method run()."""
    strings, types, members, classes, data = 112, 120, 124, 132, 164
    tables = u32(2, strings, 1, types, 0, 0, 1, members, 1, members, 1, classes, 0, 0)
    ids = u32(data, data + 8) + u32(0) + u32(0, 1) + u32(0, 0, 0, 0, 0, 0, data + 16, 0)
    names = pad(b"\5La/B;", 8) + pad(b"\3run", 8)
    class_data = pad(bytes([1, 0, 1, 0, 0, 1, 0, 1]) + varint(data + 32), 16)
    code = u32(2 << 21, 0, 0, 2) + bytes(4)
    for magic in (b"dex\n035\0", b"cdex001\0"):
        header = magic.ljust(36, b"\0") + u32(strings) + bytes(16) + tables
        yield header + ids + names + class_data + code
    methods = [Method("run", [(0, 3), (2, 90), (3, 4)], units=4)]
    source_map = "*S KotlinDebug\n*L\n3#1:90,2\n4#1,2:92\n*E"
    yield dex_file([Class("a.B", "B.kt", methods, source_map)], '~~R8{"backend":"dex"}').image


@target
def recording() -> Iterable[bytes]:
    for number, content in enumerate([*recordings(), *trace(), *folded(), *script(), *text_file()]):
        for command in range(number % 4, COMMAND_CHOICES, 4):
            yield content + bytes([command])


@target
def excerpt() -> Iterable[bytes]:
    whole = with_tasks(Simpleperf())
    whole.fork(100, 300)
    whole.comm(300, "child", exec=True)
    whole.fork(300, 301)
    for pid in 300, 100, 301:
        whole.sample("main", pid=pid)
    yield whole.to_bytes()
    yield from recordings()


@target
def filter() -> Iterable[bytes]:
    yield b"0.5-90%\n0-3,7\nCLOCK monotonic\nGLOBAL_BEGIN 100\r\nGLOBAL_END 70000\nGLOBAL_BEGIN 5"
    yield b"-2\n3\nlog: PROCESS_BEGIN 1 10\nPROCESS_END 1 300\nTHREAD_BEGIN 2 1\nTHREAD_END 2 900\n"
