"""The tests give the same results whatever the user has set."""

import os
import subprocess
import sys

from support import ROOT

SETTINGS = ["PERF_BUILDID_DIR", "REMOVE_R8_SYNTHESIZED_FRAME", "CFLAGS", "NOT_YET_INVENTED"]


def test_no_setting_is_inherited(scorch):
    assert not (os.environ.keys() | scorch.env.keys()) & set(SETTINGS)
    assert scorch.env["HOME"] != os.environ.get("HOME")


def test_that_holds_for_a_user_who_has_them(scorch):
    test = f"{__file__}::test_no_setting_is_inherited"
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", test]
    env = os.environ | dict.fromkeys(SETTINGS, "1")
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout
