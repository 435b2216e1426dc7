"""A voice and earphones that only note what they would have said, and where."""

from collections import defaultdict

from assistant.speaking.earphones import Earphones
from assistant.speaking.voice import Priority, Voice


class NotingVoice(Voice):
    has_earphone = False

    def __init__(self, has_earphone=False):
        self.has_earphone, self.aloud, self.in_ear = has_earphone, [], []
        self.cuts = 0

    def say(self, speech):
        (self.in_ear if speech.priority is Priority.PRIVATE else self.aloud).append(speech.text)

    def stop(self):
        self.cuts += 1

    def drop_stale(self):
        self.cuts += 1


class NotingEarphones(Earphones):
    def __init__(self, *worn):
        self.worn, self.heard, self.stopped, self.rates = set(worn), defaultdict(list), [], {}

    def is_worn(self, seat):
        return seat in self.worn

    def say(self, seat, speech):
        self.heard[seat].append(speech.text)

    def stop(self, seat):
        self.stopped.append(seat)

    def rate_of(self, seat):
        return self.rates.get(seat, 200)

    def set_rate(self, seat, rate):
        self.rates[seat] = rate
