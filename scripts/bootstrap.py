"""Set a clone up and run it: `bootstrap.py play [arguments]` or `bootstrap.py test [pytest arguments]`.

It needs only the standard library, and its syntax suits an old Python, so that it can say what is wrong.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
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
STATIC_CHECKS = {
    "ruff check": ["-m", "ruff", "check"],
    "ruff format": ["-m", "ruff", "format", "--check"],
    "mypy": ["-m", "mypy", "--platform", "linux"],
    # It can't be run with -m.
    "import-linter": ["-c", "from importlinter.cli import lint_imports_command as run; run()", "--no-cache"],
}
THIS_PYTHON = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
# In order, since pip also says "no matching distribution" when it has no connection.
CAUSES = [
    ("No space left|not enough space|quota exceeded", "the disk is full; make room, and run this again"),
    (
        "Permission denied|Access is denied|Read-only file",
        f"I may not write in {ROOT}; move it to a folder of your own",
    ),
    ("Long Path", f"the path {ROOT} is too long for Windows; move it to a shorter one"),
    ("ensurepip is not|No module named .?(venv|ensurepip)", "install your system's python3-venv package"),
    ("CERTIFICATE_VERIFY_FAILED", "the server's certificate was not trusted; check the clock, and any proxy"),
    (
        "ConnectionError|ProxyError|timed out|Could not fetch URL|Connection (broken|reset)",
        "the packages could not be fetched; check the connection, and run this again",
    ),
    (
        "No matching distribution|Failed (building|to build)|ResolutionImpossible|subprocess-exited-with-error",
        f"one of them is not made for {THIS_PYTHON}; install Python 3.13, delete .venv, and run this again",
    ),
]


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


def obstacle(build: str, is_64_bit: bool, system: str, release: str) -> str:
    """Why no install can work here, and what to do. `build` names the platform that Python was built for."""
    if not is_64_bit:
        return "Table Narrator's libraries are not made for a 32-bit Python; use a 64-bit system and Python 3.13."
    if "win-arm64" in build:
        return "Vosk is not made for Arm's Python on Windows; install the x64 Python 3.13 from python.org, and use it."
    if "musl" in build:
        return "Vosk is not made for a Linux with musl, such as Alpine; use one with glibc, such as Debian."
    if system == "Darwin" and int(release.partition(".")[0]) < 20:
        return "Table Narrator's libraries need macOS 11 or later; update macOS."
    return ""


def best_python(version: tuple[int, int], system: str) -> list[str]:
    """This one, unless some libraries have no wheel for it and an older one is installed. See docs/systems.md."""
    newest = 13 if system == "Darwin" else 14
    if version > (3, newest):
        for minor in range(newest, OLDEST_PYTHON[1] - 1, -1):
            command = ["py", f"-3.{minor}"] if system == "Windows" else [f"python3.{minor}"]
            if shutil.which(command[0]) and succeeds(*command, "-c", "import ensurepip", quiet=True):
                return command
    return [sys.executable]


def make_environment(extra: str) -> None:
    stamp = ENVIRONMENT / f"installed{extra.strip('[]')}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    build = f"{sysconfig.get_platform()} {sysconfig.get_config_var('HOST_GNU_TYPE')}"
    if trouble := obstacle(build, sys.maxsize > 2**32, platform.system(), platform.release()):
        tell(trouble)
        sys.exit(2)
    tell("Installing Table Narrator's Python packages. This takes a minute or two, once.")
    if not (PYTHON.exists() and succeeds(PYTHON, "-m", "pip", "--version", quiet=True)):
        python = best_python(sys.version_info[:2], platform.system())
        if python == [sys.executable] and not importlib.util.find_spec("ensurepip"):
            install_system_packages(["python{}.{}-venv".format(*sys.version_info)])
        run_step("make a Python environment", *python, "-m", "venv", "--clear", ENVIRONMENT)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    run_step("install the Python packages", *pip, "--editable", f"{ROOT}{extra}")
    stamp.write_text(wanted)


def run_step(purpose: str, *command: str | Path) -> None:
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if result.returncode:
        tell("\n".join((result.stderr.strip() or result.stdout).splitlines()[-8:]))
        tell(f"I could not {purpose}: {cause_in(result.stdout + result.stderr)}.")
        sys.exit(2)


def cause_in(output: str) -> str:
    causes = (cause for signs, cause in CAUSES if re.search(signs, output, re.IGNORECASE))
    return next(causes, "the lines above say why")


def needs_microphone(arguments: list[str]) -> bool:
    others = {"hear", "why", "demo", "check", "models", "devices", "saves", "chronicle", "table", "new"}
    options = {word.partition("=")[0] for word in arguments}
    return not (others.intersection(arguments[:1]) or options & {"--text", "--audio", "-h", "--help", "--microphone"})


def demo_for(arguments: list[str]) -> list[str]:
    """The demo, with those of the arguments that it takes too."""
    kept = [word for word in arguments[:2] if word in ("committee", "public-access", "custom")]
    for at, word in enumerate(arguments):
        if word.partition("=")[0] in ("--model", "--engine", "--whisper", "--json"):
            kept += arguments[at : at + (1 if "=" in word or word == "--json" else 2)]
    return ["demo", *kept]


def microphone_trouble() -> str:
    """If the probe itself fails, the game is started all the same, and says why."""
    probe = "from assistant.audio.devices import microphone_trouble; print(microphone_trouble())"
    command = [str(PYTHON), "-P", "-c", probe]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout.strip()


def play(arguments: list[str]) -> int:
    install_system_packages(PLAY_PACKAGES)
    make_environment("")
    if needs_microphone(arguments) and (trouble := microphone_trouble()):
        tell(f"{trouble} Meanwhile, this is the demo.")
        arguments = demo_for(arguments)
    command = [str(PYTHON), "-P", "-m", "assistant", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # So that Ctrl-C and a closed terminal reach the game itself.
    signal.signal(signal.SIGINT, lambda *_: None)  # Or Ctrl-C would kill the game before its last write.
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    """Downloads run beside each other, the static checks and the first tests, because most of their time is waiting."""
    with ThreadPoolExecutor() as pool:
        has_packages = pool.submit(install_system_packages, PLAY_PACKAGES + TEST_PACKAGES)
        if os.name == "nt" or os.geteuid() != 0 or not importlib.util.find_spec("ensurepip"):
            has_packages.result()  # It may ask a question, or the environment may need apt too.
        make_environment("[test]")
        if sys.platform == "linux":
            pool.submit(subprocess.call, [PYTHON, "-m", "tests.support.models"], cwd=ROOT, stdout=subprocess.DEVNULL)
        failed = [name for name, check in STATIC_CHECKS.items() if subprocess.call([PYTHON, *check], cwd=ROOT)]
        # The tests start the program hundreds of times, and many CI machines tell Python to keep no bytecode.
        succeeds(PYTHON, "-m", "compileall", "-q", ROOT / "assistant", ROOT / "state_machine")
        if not has_packages.result():
            return 1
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
