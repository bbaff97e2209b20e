"""How `scorch record` gets root on a device, and gives it back."""

import os
from pathlib import Path

import pytest
from support.device import APP
from support.device_fixtures import BUILD_ID, DEFAULTS, LIBRARY, cached_files, failure, recording_of


def test_root_is_borrowed_and_gives_the_kernel_symbols(run, device):
    device.allow_root()
    run("record", "--system_wide")
    assert device.get("recorded_as") == "root"
    assert device.recorder_options() == f"{DEFAULTS} -a"
    assert "_text" in Path("binary_cache/kallsyms").read_text()
    assert "echo 0 > /proc/sys/kernel/kptr_restrict" in device.get("log")
    assert device.adb_commands("root", "unroot") == ["root", "unroot"]


@pytest.mark.parametrize("target", [["-p", APP], ["--pid", "7"], ["-cmd", "ls"]])
def test_adbd_is_restarted_only_for_root(run, device, target):
    device.allow_root()
    run("record", *target)
    assert device.get("recorded_as") == "shell" and not device.adb_commands("root", "unroot")
    assert "restarted adbd as root" in run("record", *target, "--as-root").err
    assert device.get("recorded_as") == "root"


@pytest.mark.parametrize("su", ["magisk", "aosp"])
def test_su_gives_root_without_a_restart(run, device, su):
    if su == "aosp":
        device.allow_root()
    device.put("su", su)
    device.put("private", f"{device.folder}/root{LIBRARY}\n")
    run("record", "--system-wide", "-e", "it's")
    assert device.get("recorded_as") == "root" and "-e it's" in device.recorder_options()
    assert not device.adb_commands("root", "unroot")
    assert Path("perf.data").read_bytes() == recording_of(LIBRARY)
    assert {f"{BUILD_ID.hex()}/libapp.so", "kallsyms"} <= set(cached_files())


def test_su_fetches_what_the_shell_may_not_read(run, device):
    device.put("private", f"{device.folder}/root{LIBRARY}\n")
    assert "Permission denied" in run("record", "-p", APP).err
    device.put("su", "magisk")
    assert "warning" not in run("record", "-p", APP).err
    assert device.get("recorded_as") == "shell"
    assert f"{BUILD_ID.hex()}/libapp.so" in cached_files()


def test_a_su_that_is_denied_is_asked_once(run, device):
    device.put("su", "denied")
    assert "gives no root" in failure(run, "-p", APP, "--as-root")
    assert device.get("log").count("shell su ") == 1


def test_root_can_be_declined(run, device):
    device.allow_root()
    device.put("user", "root\n")
    run("record", "-p", APP, "--disable_adb_root", "-nb")
    assert device.get("recorded_as") == "shell"
    assert os.listdir() == ["perf.data"]


def test_a_refused_root_is_not_taken_for_root(run, device):
    device.put("properties/ro.build.type", "userdebug\n")
    assert "needs a rooted device" in failure(run, "--system_wide")
