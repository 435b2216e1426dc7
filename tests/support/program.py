"""The program as a user runs it, in a process of its own."""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "assistant"]
PATIENCE = 60
# On Windows a pipe has the old code page.
UTF_8 = {"PYTHONIOENCODING": "utf-8"} if sys.platform == "win32" else {}


def run(*arguments, lines=(), env=None, before=()):
    return subprocess.run(
        [*before, *COMMAND, *map(str, arguments)],
        input="\n".join(lines),
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        env=os.environ | UTF_8 | (env or {}),
        timeout=300,
    )


def records_of(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def play(*arguments, lines=(), **options):
    return records_of(run("play", "--text", "-", "--json", "--silent", *arguments, lines=lines, **options))


def assert_one_sentence(result, *words):
    assert result.returncode == 2, result.stdout + result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert all(word in result.stderr for word in words), result.stderr


def wait_for(condition, what="it"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what() if callable(what) else what}"
        time.sleep(0.02)
    return result


class Running:
    """`play --json`, kept running while a test talks to it."""

    def __init__(self, *arguments, env=None, before=()):
        pipe = subprocess.PIPE
        command = [*before, *COMMAND, "play", "--json", *map(str, arguments)]
        self.process = subprocess.Popen(
            command,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            cwd=ROOT,
            env=os.environ | UTF_8 | (env or {}),
            encoding="utf-8",
        )
        self.records, self._seen = [], 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.records.append(json.loads(line))

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def expect(self, words, kind="said"):
        """Wait for the next record with these words in it."""

        def found():
            later = range(self._seen, len(self.records))
            return [at + 1 for at in later if self.records[at]["type"] == kind and words in self.records[at]["text"]]

        self._seen = wait_for(found, lambda: f"{words!r} in {self.records[self._seen :]}")[0]
        return self.records[self._seen - 1]

    def stop(self, signal=15):
        # Windows has no signal that lets a program finish, but typed play also ends with its input.
        self.process.stdin.close() if sys.platform == "win32" else self.process.send_signal(signal)
        self.process.wait(PATIENCE)
        self._reader.join()
        return self.records[-1]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
