"""The operating system's side of pyttsx3's drivers for Windows and macOS, as modules. pyttsx3 itself is real.

Each voice "speaks" by writing what it was asked for into the file.
"""

import json
from collections import deque
from pathlib import Path
from types import SimpleNamespace


class ComError(Exception):
    pass


class Token:
    def __init__(self, name, **attributes):
        self.Id, self.name, self._attributes = f"HKEY_LOCAL_MACHINE\\Tokens\\{name}", name, attributes

    def GetDescription(self):
        return self.name

    def GetAttribute(self, name):
        if name not in self._attributes:
            raise ComError(name)
        return self._attributes[name]


def windows():
    """Speaking to a file is synchronous, and its end is an event that waits for the message pump."""
    adult = {"Gender": "Female", "Age": "Adult"}
    tokens = [
        Token("Hedda", Language="407", **adult),
        Token("Zira", Language="409", **adult),
        Token("Anna", Language="409;9", **adult),
        Token("Broken", Language="809"),
        Token("Bare"),
    ]
    events, sinks = deque(), []

    class SpVoice:
        Voice, Rate, AudioOutputStream = tokens[0], 0, None

        def GetVoices(self):
            return tokens

        def Speak(self, text, flags=0):
            if self.Voice.name == "Broken":
                raise ComError("Class not registered")
            self.AudioOutputStream.said = [text, self.Voice.name, self.Rate]
            events.append(lambda: sinks[0]._ISpeechVoiceEvents_EndStream(1, 0))

    class SpFileStream:
        def Open(self, name, mode):
            self.path = Path(name)

        def close(self):
            self.path.write_text(json.dumps(self.said))

    def pump():
        while events:
            events.popleft()()

    client = SimpleNamespace(
        CreateObject=lambda name: {"sapi.spvoice": SpVoice, "sapi.spfilestream": SpFileStream}[name.lower()](),
        GetEvents=lambda source, sink: sinks.append(sink),
    )
    return {
        "comtypes": SimpleNamespace(client=client),
        "comtypes.client": client,
        "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
        "pythoncom": SimpleNamespace(PumpWaitingMessages=pump),
    }


class NSObject:
    @classmethod
    def alloc(cls):
        return cls.__new__(cls)

    def init(self):
        return self


def mac():
    """Speaking to a file takes some turns of the run loop, and stopping it leaves none."""
    languages = {"Albert": "en_US", "Amélie": "fr_CA", "Samantha": "en_US", "Tessa": "en_ZA"}
    timers, stoppers = deque(), []

    class Synthesizer(NSObject):
        availableVoices = staticmethod(lambda: list(languages))
        attributesForVoice_ = staticmethod(
            lambda name: {"VoiceIdentifier": name, "VoiceName": name, "VoiceLocaleIdentifier": languages[name]}
        )

        def initWithVoice_(self, voice):
            self.settings, self.speech = {"voice": "Siri", "rate": 175, "volume": 1.0}, None
            return self

        def __getattr__(self, name):
            if name.startswith("set"):
                return lambda value: self.settings.update({name[3:-1].lower(): value})
            return lambda: self.settings[name]

        def startSpeakingString_toURL_(self, text, path):
            speech = self.speech = [text, self.settings["voice"], self.settings["rate"]]

            def finish():
                if self.speech is speech:
                    Path(path).write_text(json.dumps(speech))
                    self.settings["delegate"].speechSynthesizer_didFinishSpeaking_(self, True)

            timers.append(lambda: timers.append(finish))

        def stopSpeaking(self):
            self.speech = None

    class Stopper(NSObject):
        shouldStop = False
        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, loop: stoppers.append(stopper))
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda loop: stoppers.pop())

        def shouldRun(self):
            return not self.shouldStop

    def turn(mode, until):
        assert timers, "the run loop would wait for ever"
        timers.popleft()()
        return True

    def schedule(interval, target, selector, info, repeats):
        timers.append(lambda: getattr(target, selector.replace(":", "_"))(None))

    loop = SimpleNamespace(limitDateForMode_=lambda mode: None, runMode_beforeDate_=turn)
    helper = SimpleNamespace(
        PyObjCAppHelperRunLoopStopper=Stopper, stopEventLoop=lambda: timers.extend(one.stop for one in stoppers)
    )
    return {
        "objc": SimpleNamespace(python_method=lambda method: method, super=super),
        "AppKit": SimpleNamespace(NSSpeechSynthesizer=Synthesizer),
        "Foundation": SimpleNamespace(
            NSObject=NSObject,
            NSURL=SimpleNamespace(fileURLWithPath_=str),
            NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
            NSDefaultRunLoopMode="default",
            NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
            NSTimer=SimpleNamespace(scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule),
        ),
        "PyObjCTools": SimpleNamespace(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }
