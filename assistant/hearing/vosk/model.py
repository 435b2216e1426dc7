"""Opening a Vosk model with search settings of our own, which Vosk takes only from files in the model's folder."""

import shutil
import tempfile
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

from assistant.errors import Problem, quiet_errors
from assistant.libraries import require_libraries

_SETTINGS = {
    # A tenth of the usual paths reads as well, and far faster. The wider beam keeps an unlikely phrase scored.
    "model.conf": "--max-active=300\n--min-active=100\n--beam=13\n",
    # Kaldi's own dither is random, and would make two scores of one clip differ.
    "mfcc.conf": "--dither=0\n",
}


def open_model(folder: Path) -> Any:
    (vosk,) = require_libraries("vosk")
    if (folder / "graph" / "HCLG.fst").exists():
        raise Problem(f"The Vosk model {folder} has a fixed graph; use a small or an lgraph model.")
    vosk.SetLogLevel(-2)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            _lay_out(folder.resolve(), Path(scratch))
        except OSError:
            scratch = str(folder)  # On a full disk, the model's own settings will do.
        try:
            # From inside the folder, because Vosk can't open a path that isn't ASCII on every system.
            with chdir(scratch), quiet_errors():
                return vosk.Model(".")
        except Exception as error:  # Vosk raises the bare class.
            raise Problem(f"The Vosk model in {folder} is damaged; delete that folder and get it again.") from error


def _lay_out(folder: Path, scratch: Path) -> None:
    (scratch / "conf").mkdir()
    for name, settings in _SETTINGS.items():
        (scratch / "conf" / name).write_bytes((folder / "conf" / name).read_bytes() + f"\n{settings}".encode())
    for part in ("am", "graph", "ivector"):
        with suppress(OSError):  # Windows lets few users make links, or follow one to a network share.
            (scratch / part).symlink_to(folder / part, target_is_directory=True)
        if not (scratch / part).is_dir():
            (scratch / part).unlink(missing_ok=True)
            shutil.copytree(folder / part, scratch / part)
