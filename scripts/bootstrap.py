"""Set a clone up and run it: `bootstrap.py play [arguments]` or `bootstrap.py test [pytest arguments]`.

It needs only the standard library, and its syntax suits an old Python, so that it can say what is wrong.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
PLAY_PACKAGES = ["libportaudio2", "espeak-ng"]
TEST_PACKAGES = [
    *("pulseaudio", "pulseaudio-utils", "jackd2", "libasound2-plugins", "flite"),
    *("chromium", "fonts-dejavu-core", "iproute2", "locales", "git"),
]
STATIC_CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]
NO_MICROPHONE = "There is no microphone here, so this is the demo. To play by typing: scripts/play play --text -"


def tell(text: str) -> None:
    # Standard output may be carrying JSON.
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    words = [str(word) for word in command]
    return subprocess.call(words, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0


def is_installed(package: str) -> bool:
    query = subprocess.run(["dpkg-query", "-W", "-f=${Status}", package], capture_output=True, text=True)
    return "ok installed" in query.stdout


def install_system_packages(packages: list[str]) -> bool:
    """macOS and Windows need none: PortAudio comes in the wheel there, and the voice with the system."""
    if not shutil.which("apt-get") or not shutil.which("dpkg-query"):
        return True
    missing = [package for package in packages if not is_installed(package)]
    if not missing:
        return True
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo:
        tell(f"These system packages are missing: {', '.join(missing)}. Install them with sudo? Type y or n.")
        if not (shutil.which("sudo") and sys.stdin.isatty() and input().strip().lower() in ("y", "yes")):
            tell(f"Left alone. To install them yourself: sudo apt-get install {' '.join(missing)}")
            return False
    tell(f"Installing {', '.join(missing)}.")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]
    succeeds(*apt, "update", quiet=not sudo)
    if succeeds(*apt, "--no-install-recommends", "install", *missing, quiet=not sudo):
        return True
    tell(f"That failed. To see why, run: apt-get install {' '.join(missing)}")
    return False


def make_environment(extra: str) -> None:
    stamp = ENVIRONMENT / f"installed{extra.strip('[]')}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    tell("Installing Table Narrator's Python packages. This takes a minute or two, once.")
    if not (PYTHON.exists() and succeeds(PYTHON, "-m", "pip", "--version", quiet=True)):
        create = (sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT))
        if not (succeeds(*create, quiet=True) or (install_system_packages(["python3-venv"]) and succeeds(*create))):
            sys.exit("I could not make a Python environment; install your system's python3-venv package.")
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--editable", f"{ROOT}{extra}"]
    result = subprocess.run(pip, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if result.returncode:
        tell("\n".join(result.stderr.splitlines()[-8:]))
        sys.exit("I could not install the Python packages; check the connection, and run this again.")
    stamp.write_text(wanted)


def needs_microphone(arguments: list[str]) -> bool:
    others = {"hear", "demo", "check", "models", "devices", "saves", "chronicle", "table"}
    options = {word.partition("=")[0] for word in arguments}
    return not (others.intersection(arguments[:1]) or options & {"--text", "--audio", "-h", "--help"})


def demo_for(arguments: list[str]) -> list[str]:
    """The demo, with those of the arguments that it takes too."""
    kept = [word for word in arguments[:2] if word in ("committee", "public-access")]
    for at, word in enumerate(arguments):
        if word.partition("=")[0] in ("--model", "--engine", "--whisper", "--json"):
            kept += arguments[at : at + (1 if "=" in word or word == "--json" else 2)]
    return ["demo", *kept]


def play(arguments: list[str]) -> int:
    install_system_packages(PLAY_PACKAGES)
    make_environment("")
    probe = "from assistant.audio.devices import has_microphone; raise SystemExit(not has_microphone())"
    if needs_microphone(arguments) and not succeeds(PYTHON, "-P", "-c", probe, quiet=True):
        tell(NO_MICROPHONE)
        arguments = demo_for(arguments)
    command = [str(PYTHON), "-P", "-m", "assistant", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # So that Ctrl-C and a closed terminal reach the game itself.
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    """Downloads run side by side, and beside the static checks, because most of their time is waiting."""
    with ThreadPoolExecutor() as pool:
        has_packages = pool.submit(install_system_packages, PLAY_PACKAGES + TEST_PACKAGES)
        if os.name == "nt" or os.geteuid() != 0 or not importlib.util.find_spec("ensurepip"):
            has_packages.result()  # It may ask a question, or the environment may need apt too.
        make_environment("[test]")
        pool.submit(subprocess.call, [PYTHON, "-m", "tests.support.models"], cwd=ROOT, stdout=subprocess.DEVNULL)
        failed = [check[0] for check in STATIC_CHECKS if subprocess.call([PYTHON, "-m", *check], cwd=ROOT)]
    if not has_packages.result():
        return 1
    # The tests start the program hundreds of times, and many CI machines tell Python to keep no bytecode.
    succeeds(PYTHON, "-m", "compileall", "-q", ROOT / "assistant", ROOT / "state_machine")
    failed += ["pytest"] * bool(subprocess.call([PYTHON, "-m", "pytest", *arguments], cwd=ROOT))
    if failed:
        tell(f"Failed: {', '.join(failed)}")
    return int(bool(failed))


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Table Narrator needs Python 3.11 or later; install it from python.org.")
    try:
        sys.exit({"play": play, "test": test}[sys.argv[1]](sys.argv[2:]))
    except KeyboardInterrupt:
        sys.exit(130)
