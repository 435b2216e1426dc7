"""Starting one of this package's modules as a child process, with a pipe each way."""

import os
import subprocess
import sys
from pathlib import Path


def start_helper(module: str, *arguments: str) -> "subprocess.Popen[bytes]":
    # -P keeps the user's folder off the path. This package is found even when it is run without being installed.
    paths = filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[1])])
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"},
    )
