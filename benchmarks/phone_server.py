"""What eight phones cost the display's thread: `python -m benchmarks.phone_server`.

The phones are threads of this process that send hiss at 48 kHz over loopback, and hearing is left out.
"""

import json
import os
import ssl
import struct
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPSConnection
from typing import Any

import numpy as np
import psutil
from websockets.sync.client import connect

from assistant.conversation.clerk import Clerk
from assistant.conversation.inbox import Inbox
from assistant.conversation.set_up import set_table
from assistant.display.serving import Options, serve
from assistant.files import folders
from assistant.files.preferences import Preferences
from assistant.files.table_file import Fields
from assistant.games import game_named
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.voice import Voice

NAMES = ["Alice", "Ben", "Clara", "Dmitri", "Erin", "Farouk", "Greta", "Hugo"]
SECONDS, PACKET_SECONDS, RATE = 20, 0.04, 48_000
HISS = np.random.default_rng(0).normal(0, 300, round(PACKET_SECONDS * RATE)).astype("<i2")


def phone(port: int, query: str, by_post: bool) -> None:
    trust = ssl.create_default_context(cafile=folders.certificate())
    with ExitStack() as stack:
        requests = HTTPSConnection("127.0.0.1", port, context=trust)
        stack.callback(requests.close)

        def post(path: str, body: bytes) -> Any:
            requests.request("POST", path, body)
            return json.load(requests.getresponse())

        link = post(f"/phone/claim?{query}", json.dumps({"at": 1000 * time.time()}).encode())["link"]
        path = f"/phone/sound?{query}&link={link}"
        address = f"wss://127.0.0.1:{port}{path}"
        socket = None if by_post else stack.enter_context(connect(address, ssl=trust, proxy=None, max_queue=None))
        began, waiting = time.time(), list[bytes]()
        for number in range(1, round(SECONDS / PACKET_SECONDS) + 1):
            at = began + number * PACKET_SECONDS
            time.sleep(max(0, at - time.time()))
            waiting.append(struct.pack("<dIHBB", 1000 * at, RATE, len(HISS), 1, 0) + HISS.tobytes())
            if socket:
                socket.send(waiting.pop())
            elif len(waiting) == 2:
                post(path, waiting.pop(0) + waiting.pop(0))


def measure(phones: int, by_post: bool) -> str:
    game, notes, packets = game_named("committee"), list[str](), Counter[str]()
    ledger = Ledger(game, SaveFile(None), set_table(game, Fields({"players": NAMES}, "the table")))
    options = Options(0, True, False, lambda seat, *sound: packets.update([seat]))
    with serve(Clerk(ledger, Preferences(), Voice()), Inbox(), options, notes.append, bool):
        token = notes[0].partition("token=")[2]
        port = int(next(one for one in notes if "HTTPS" in one).split()[-1].rstrip("."))
        thread = next(one.native_id for one in threading.enumerate() if one.name == "display")

        def used() -> float:
            return sum(one.user_time + one.system_time for one in psutil.Process().threads() if one.id == thread)

        time.sleep(1)
        before = used()
        with ThreadPoolExecutor(len(NAMES)) as pool:
            sending = [pool.submit(phone, port, f"view={one + 1}&token={token}", by_post) for one in range(phones)]
            time.sleep(SECONDS)
            for one in sending:
                one.result()
        return f"{(used() - before) / SECONDS:.3f} of a core, {packets.total()} packets passed on"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLE_NARRATOR_HOME"] = home
        for label, phones, by_post in (
            ("No phone", 0, False),
            ("Eight by socket", 8, False),
            ("Eight by POST", 8, True),
        ):
            print(f"{label}: {measure(phones, by_post)}")


if __name__ == "__main__":
    main()
