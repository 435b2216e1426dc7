"""Hosts of the test's own, each in a network namespace. The machine's real network is out of their reach."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest


class Host:
    def __init__(self, pid):
        self.pid = pid
        # Put before a command, this runs it on the host.
        self.inside = ["nsenter", f"--target={pid}", "--user", "--net", "--preserve-credentials"]

    def ip(self, *commands):
        subprocess.run([*self.inside, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def join(self, adapter, address):
        self.ip(f"address add {address} dev {adapter}", f"link set dev {adapter} up")


@contextmanager
def _host(*unshare):
    # The namespace lasts as long as `cat` does, and that ends with its input even if the test is killed.
    command = [*unshare, "sh", "-c", "ip link set dev lo up && echo up && exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        assert holder.stdout.readline() == "up\n"
        yield Host(holder.pid)


def _skip_without_namespaces():
    if missing := [name for name in ("unshare", "nsenter", "ip") if not shutil.which(name)]:
        pytest.skip(f"needs {', '.join(missing)}")
    trial = subprocess.run(["unshare", "-rn", "ip", "link", "add", "type", "veth"], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"needs network namespaces and veth pairs ({trial.stderr.strip()})")


@contextmanager
def two_hosts():
    """With nothing between them yet. They share a user namespace, so that one can hand the other an adapter."""
    _skip_without_namespaces()
    with _host("unshare", "-rn") as first, _host(*first.inside, "unshare", "-n") as second:
        yield first, second
