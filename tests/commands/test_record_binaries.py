"""What `scorch record` pushes to a device, and fetches for binary_cache."""

import os
from pathlib import Path

from support import Simpleperf, elf_file
from support.device import APP, SHELF, ndk_simpleperf
from support.device_fixtures import (
    BUILD_ID,
    DEFAULTS,
    LIBRARY,
    SYMBOLS,
    cached_files,
    failure,
    recording_of,
)


def test_where_simpleperf_comes_from(run, device):
    device.own_simpleperf.unlink()
    assert "--simpleperf PATH" in failure(run, "-p", APP)
    in_ndk = ndk_simpleperf("sdk/ndk/27")
    device.env["ANDROID_HOME"] = "sdk"
    assert "leave out -sb" in run("record", "-p", APP, "-sb", status=1).err
    for flags in [], ["--ndk_path", "sdk/ndk/27"], ["--simpleperf", in_ndk], ["-sb"]:
        run("record", "-nb", "-p", APP, *flags)
        assert device.recorder_line()[0] == "/data/local/tmp/scorch/bin/simpleperf"
    assert len(device.adb_commands("push")) == 1


def test_an_ndk_that_is_too_new_for_the_device(run, device):
    device.own_simpleperf.unlink()
    device.put("properties/ro.build.version.release", "9\n")
    ndk_simpleperf("sdk/ndk/29", needs_android=120)
    device.env["ANDROID_HOME"] = "sdk"
    assert "older NDK" in run("record", "-p", APP, status=1).err
    ndk_simpleperf("sdk/ndk/21", built_for=100)
    run("record", "-nb", "-p", APP)
    assert device.recorder_options() == f"{DEFAULTS} --app {APP}"
    device.adb_commands()
    run("record", "-nb", "-p", APP)
    assert not device.adb_commands("push")


def test_own_libraries_go_to_the_device_and_into_the_cache(run, device):
    rich, other_id = elf_file(SYMBOLS, BUILD_ID), b"\7" * 20
    files = {
        "a/libapp.so": rich.replace(b".symtab", b".unused"),
        "b/libapp.so": rich,
        "c/libapp.so": elf_file(SYMBOLS, other_id),
        "c/libarm.so": rich[:18] + b"\xb7" + elf_file(SYMBOLS)[19:],
        "c/notes.so": b"text",
    }
    for name, content in files.items():
        Path("libs", name).parent.mkdir(parents=True, exist_ok=True)
        Path("libs", name).write_bytes(content)
    Path("libs/c/cycle").symlink_to("..")
    run("record", "-p", APP, "-lib", "libs")
    assert "--symfs /data/local/tmp/scorch/libs " in device.recorder_options()
    pushed = device.folder / SHELF / "libs"
    assert device.get(f"{SHELF}/libs/build_id_list").split() == [
        f"0x{BUILD_ID.hex()}=libapp.so",
        f"0x{other_id.hex()}=libapp.so_1",
    ]
    assert (pushed / "libapp.so").read_bytes() == rich
    assert Path(f"binary_cache/{BUILD_ID.hex()}/libapp.so").read_bytes() == rich
    assert f"pull {LIBRARY}" not in device.get("log")
    assert len(device.adb_commands("push")) == 2

    run("record", "-p", APP, "-lib", "libs")
    assert not device.adb_commands("push")
    Path("libs/c/libapp.so").unlink()
    Path("libs/b/libapp.so").write_bytes(rich + b"rebuilt")
    run("record", "-p", APP, "-lib", "libs")
    assert len(device.adb_commands("push")) == 1
    assert sorted(path.read_bytes() for path in pushed.glob("lib*")) == [b"", rich + b"rebuilt"]


def test_the_apks_are_fetched_and_nothing_is_pulled_twice(run, device):
    apks = [f"/data/app/{name}.apk" for name in ("base", "split_maps", "split_config.xxhdpi")]
    vdex = "/data/app/oat/base.vdex"
    device.put("recording", recording_of(LIBRARY, vdex))
    device.put(f"apks/{APP}", "\n".join([*apks, "/data/../../escape.apk"]))
    for path in *apks, vdex:
        device.put("root" + path, "first")

    def pulled():
        run("record", "-p", APP)
        paths = [line.split()[1] for line in device.adb_commands("pull")]
        return [path for path in paths if not path.endswith("perf.data")]

    assert pulled() == [LIBRARY, vdex, *apks[:2]]
    assert pulled() == []
    for path in apks[0], vdex:
        device.put("root" + path, "other")
    assert pulled() == [vdex, apks[0]]
    assert Path("binary_cache" + apks[0]).read_text() == "other"


def test_binaries_only(run, device):
    apk, guarded, missing = "/data/app/base.apk", "/system/lib/guarded.so", "/system/lib/gone.so"
    hostile = ["/data/../../../escape.so", "//anon", "/dev/ashmem", "/data/TemporaryFile-1"]
    paths = [LIBRARY, f"{apk}!/lib/a.so", f"{apk}!/lib/b.so", guarded, missing, *hostile]
    Path("perf.data").write_bytes(recording_of(*paths))
    device.put("root" + apk, "zip")
    device.put("root" + guarded, elf_file(SYMBOLS))
    device.put("root" + LIBRARY, elf_file(SYMBOLS, b"rebuilt"))
    device.put("unpullable", guarded)
    Path("binary_cache").mkdir()
    Path("binary_cache/kallsyms").write_text("kept")
    warnings = run("record", "--binaries-only").err.splitlines()
    assert len(warnings) == 2 and "has changed" in warnings[0] and missing in warnings[1]
    assert cached_files() == ["build_id_list", apk[1:], "kallsyms", "pulled.md5", guarded[1:]]
    assert device.get("log").count(f"pull {apk}") == 1 and "escape" not in device.get("log")
    assert not device.has("arguments")


def test_binaries_from_lib_alone_name_the_frames(run, scorch, device):
    recording = Simpleperf()
    recording.comm(1, "app")
    recording.mmap(LIBRARY, 0x10000, 0x2000)
    recording.build_ids[LIBRARY] = BUILD_ID
    recording.sample([0x11010, 0x11110])
    os.mkdir("out")
    recording.write("out/app.data")
    os.mkdir("libs")
    Path("libs/renamed").write_bytes(elf_file(SYMBOLS, BUILD_ID))
    device.put("attached", "")
    run("record", "--binaries-only", "-i", "out/app.data", "-lib", "libs")
    assert list(scorch.folded("out/app.data")) == ["app;main;work"]
