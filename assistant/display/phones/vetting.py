"""Whether the packets of one connection are worth hearing: not too many, not late, in time, and from a microphone."""

import math

import numpy as np

from assistant.display.phones.packets import Misconduct, Packet

_LATE_SECONDS = 1.5
# Far more than two quartz clocks differ by, so that an evening's difference is never taken for lateness.
_CLOCK_CREEP = 0.001
# 44.1 kHz for 48 is 8% off. A phone hands sound over in bursts, so one window proves nothing.
_DRIFT, _DRIFT_WINDOW_SECONDS, _GAP_SECONDS = 0.06, 2.0, 0.5
# Mean power, of full scale. A shout reaches it only for moments.
_DIN = 0.2
_JUNK_HEARD_SECONDS, _JUNK_SECONDS, _SILENT_SECONDS = 0.3, 3.0, 5.0


class Allowance:
    """So much a second, with room for a burst."""

    def __init__(self, each_second: float, most: float) -> None:
        self._each_second, self._most, self._left, self._at = each_second, most, most, -math.inf

    def covers(self, amount: float, now: float) -> bool:
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._each_second), now
        if amount > self._left:
            return False
        self._left -= amount
        return True


class Vetting:
    def __init__(self, phones_time: float, now: float) -> None:
        # Our clock less the phone's, by the quickest packet so far.
        self._offset, self._offset_at = now - phones_time, now
        # A page gives a connection up after five seconds, so no honest burst is longer.
        self._packets, self._seconds = Allowance(100, 400), Allowance(4, 12)
        self._window_from, self._window_sound, self._last_at = 0.0, 0.0, -math.inf
        self._last_error = self._junk = self._silence = 0.0
        self.is_drifting = False

    @property
    def is_silent(self) -> bool:
        """Nothing but zeros, which is what a system gives while a call has the microphone."""
        return self._silence > _SILENT_SECONDS

    def count(self, now: float, seconds: float) -> None:
        if not (self._packets.covers(1, now) and self._seconds.covers(seconds, now)):
            raise Misconduct("too_much")

    def is_late(self, packet: Packet, now: float) -> bool:
        offset = now - packet.at
        self._offset, self._offset_at = min(offset, self._offset + (now - self._offset_at) * _CLOCK_CREEP), now
        return offset - self._offset > _LATE_SECONDS

    def is_worth_hearing(self, packet: Packet) -> bool:
        samples = packet.samples
        is_constant = bool(samples.min() == samples.max())
        is_zero = is_constant and not samples[0]
        is_junk = (is_constant and not is_zero) or float(np.square(samples).mean()) > _DIN
        self._silence = self._silence + packet.seconds if is_zero else 0
        self._junk = self._junk + packet.seconds if is_junk else 0
        if self._junk > _JUNK_SECONDS:
            raise Misconduct("nonsense")
        self._time(packet)
        return self._junk <= _JUNK_HEARD_SECONDS and not self.is_drifting

    def pause(self) -> None:
        """The phone sends no sound for now, and means not to."""
        self._last_at, self._last_error, self._silence, self.is_drifting = -math.inf, 0, 0, False

    def _time(self, packet: Packet) -> None:
        is_unbroken, self._last_at = abs(packet.at - self._last_at) < _GAP_SECONDS, packet.at
        self._window_sound += packet.seconds
        passed = packet.at - self._window_from
        if is_unbroken:
            if max(passed, self._window_sound) < _DRIFT_WINDOW_SECONDS:
                return
            error = (self._window_sound - passed) / max(passed, self._window_sound)
            error = error if abs(error) > _DRIFT else 0
            self.is_drifting, self._last_error = error * self._last_error > 0, error
        self._window_from, self._window_sound = packet.at, 0
