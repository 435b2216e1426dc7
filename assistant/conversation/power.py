"""Nobody touches the laptop during play: keep it awake, and speak up about its battery."""

import logging
import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psutil

from assistant.conversation.inbox import Inbox, Notice
from assistant.files import fault_log

_LOW_PERCENTS = (15, 5)
_CHECK_EVERY_SECONDS = 30


@contextmanager
def kept_awake(screen_too: bool) -> Iterator[bool]:
    """Gives False if the system offers no way. A screen that can't be kept on still leaves the computer awake."""
    with ExitStack() as stack:
        is_kept = False
        try:
            from wakepy import keep

            logging.getLogger("wakepy").setLevel(logging.CRITICAL)
            modes = [keep.presenting, keep.running] if screen_too else [keep.running]
            is_kept = any(stack.enter_context(mode(on_fail="pass")).active for mode in modes)
        except Exception:  # It goes through D-Bus, a DLL or another program.
            fault_log.note_exception("Keeping awake")
        yield is_kept


class BatteryWatch:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._checked_at = -math.inf
        self._marks_passed = 0
        self._has_failed = False

    def check(self, now: float) -> None:
        if now - self._checked_at < _CHECK_EVERY_SECONDS:
            return
        self._checked_at = now
        try:
            battery = psutil.sensors_battery()
        except (OSError, ValueError, AttributeError):  # Not every system can tell.
            if not self._has_failed:
                fault_log.note_exception("Reading the battery")
            self._has_failed = True
            return
        if battery is None or battery.power_plugged:
            self._marks_passed = 0
        elif (passed := sum(battery.percent <= mark for mark in _LOW_PERCENTS)) > self._marks_passed:
            self._marks_passed = passed
            self._inbox.put(Notice("battery_low", {"percent": round(battery.percent)}))
