"""A voice that only notes what it would have said, and where."""

from assistant.speaking.voice import Priority, Voice


class NotingVoice(Voice):
    has_earphone = False

    def __init__(self, has_earphone=False):
        self.has_earphone, self.aloud, self.in_ear = has_earphone, [], []

    def say(self, speech):
        (self.in_ear if speech.priority is Priority.PRIVATE else self.aloud).append(speech.text)
