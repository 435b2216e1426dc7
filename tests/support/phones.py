"""Phones with no browser, and a program in this process for them to talk to. All is on loopback."""

import json
import queue
import ssl
import struct
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager
from urllib.parse import urlsplit

import numpy as np
import requests
from websockets.sync.client import connect

from assistant.conversation.inbox import Inbox, Typed
from assistant.conversation.loop import Loop
from assistant.display.serving import Options, serve
from assistant.files import folders
from tests.support.program import PATIENCE, wait_for
from tests.support.table import Table, of_type

OFF, OPEN, MUTED, UNHELD, HELD, FAILED, STOPPED = range(7)
WORN, HIDDEN = 1, 2


def hiss(count=1920):
    return np.random.default_rng(0).normal(0, 300, count).astype("<i2")


def packet(at, mode=OPEN, samples=(), rate=48000, flags=0):
    """`at` is in seconds."""
    return struct.pack("<dIHBB", 1000 * at, rate, len(samples), mode, flags) + np.asarray(samples, "<i2").tobytes()


class Served:
    """A typed game with --lan --microphones, on a thread of its own. What hearing would get is kept in `sound`."""

    def __init__(self, game, path):
        self.notes, self.sound, self.inbox, self._calls = [], [], Inbox(), queue.SimpleQueue()
        self._thread = threading.Thread(target=self._play, args=(game, path), daemon=True)
        self._thread.start()
        self.table = self.on_its_thread(lambda: self.table)
        self.address = self.notes[0].split()[-1]
        self.port, self.token = urlsplit(self.address).port, self.address.partition("token=")[2]
        self.secure_port = int(next(one for one in self.notes if "HTTPS" in one).split()[-1].rstrip("."))
        self.keeper_token = next((one.partition("token=")[2] for one in self.notes if "Keeper" in one), "")
        self.secure, self.certificate = f"https://127.0.0.1:{self.secure_port}", str(folders.certificate())
        self.earphones = self.table.clerk.narration.earphones

    def _play(self, game, path):
        self.table = Table(game, path=None if path and path.exists() else path)
        if path and self.table.path is None:
            self.table.path = path
            self.table.reopen()
        self.loop = Loop(self.table.clerk, self.inbox)
        options = Options(0, True, False, lambda *heard: self.sound.append(heard))
        with serve(self.table.clerk, self.inbox, options, self.notes.append, lambda: self.loop.is_busy) as tick:

            def on_tick(listening):
                tick(listening)
                while not self._calls.empty():
                    call, result = self._calls.get()
                    result.set_result(call())

            self.loop.on_tick = on_tick
            self.loop.play_typed()
        self.table.clerk.close()

    def on_its_thread(self, call):
        self._calls.put((call, result := Future()))
        return result.result(PATIENCE)

    def type(self, line):
        self.inbox.put(Typed(line, "the test"))

    def page(self, view, secure=True):
        path, token = ("keeper", self.keeper_token) if view == "keeper" else (f"players/{view}", self.token)
        return f"{self.secure if secure else f'http://127.0.0.1:{self.port}'}/{path}?token={token}"

    @property
    def said(self):
        return of_type(list(self.table.records), "said", "text")

    def expect(self, line):
        wait_for(lambda: line in self.said, lambda: f"{line!r} in {self.said}")

    def stop(self):
        self.loop.stopping = True
        self._thread.join(PATIENCE)


@contextmanager
def with_microphones(game="committee", path=None):
    served = Served(game, path)
    try:
        yield served
    finally:
        served.stop()


class Phone:
    """It trusts the program's own certificate alone, so every request checks that too."""

    def __init__(self, served, view, token=None):
        self._served, self.token, self.link = served, "", ""
        self._query = {"view": view, "token": token or served.token}

    def post(self, path, body, **query):
        return requests.post(
            f"{self._served.secure}/phone/{path}",
            params=self._query | {"link": self.link} | query,
            data=body,
            verify=self._served.certificate,
            timeout=PATIENCE,
        )

    def claim(self, **claim):
        answer = self.post("claim", json.dumps({"at": 1000 * time.time(), "token": self.token} | claim))
        if answer.ok:
            self.token, self.link = answer.json()["token"], answer.json()["link"]
        return answer

    def send(self, *details, **more):
        """Gives what the program had for it."""
        return self.post("sound", packet(time.time(), *details, **more)).json()

    def socket(self, path="phone/sound", **options):
        query = "&".join(f"{name}={value}" for name, value in (self._query | {"link": self.link}).items())
        trust = ssl.create_default_context(cafile=self._served.certificate)
        # This client reads on one thread and writes on another, and can hang on TLS 1.3's late session tickets.
        trust.maximum_version = ssl.TLSVersion.TLSv1_2
        address = f"wss://127.0.0.1:{self._served.secure_port}/{path}?{query}"
        return connect(address, ssl=trust, proxy=None, open_timeout=PATIENCE, max_size=None, **options)
