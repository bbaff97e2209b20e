"""What the tests keep of the user's environment. All else is dropped, whatever its name."""

import os
from fnmatch import fnmatchcase

# What any program needs to start, scorch included.
TO_RUN = ["PATH", "TMPDIR", "LD_LIBRARY_PATH", "*SAN_OPTIONS", "*SAN_SYMBOLIZER_PATH", "WINE*"]
# What the tests themselves read, and what their tools need to find or download things.
FOR_TOOLS = """
    SCORCH SCORCH_* PYTEST_* PYTHON* HOME XDG_RUNTIME_DIR PKG_CONFIG_* JAVA_HOME GOCACHE
    NEW_PYTHON CONDA* MAMBA_* *_proxy *_PROXY SSL_CERT_* *_CA_BUNDLE NODE_EXTRA_CA_CERTS
    npm_config_* NPM_CONFIG_*
""".split()


def allowed(patterns: list[str]) -> dict[str, str]:
    names = [name for name in os.environ if any(fnmatchcase(name, p) for p in patterns)]
    return {name: os.environ[name] for name in names} | {"LANG": "C.UTF-8"}


def forget_the_rest() -> None:
    kept = allowed(TO_RUN + FOR_TOOLS)
    os.environ.clear()
    os.environ.update(kept)
